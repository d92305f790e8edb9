"""How the apps above learn of a game's start, a daily game's turns, and a game's end.

Each signal is sent inside its transaction. A receiver's writes commit with the game's or not at
all, and its refusal undoes them, so never use `send_robust`.
"""

from django.dispatch import Signal

# Sent with the `game` and its locked `players` by id.
game_started = Signal()

# Sent with a daily `game` and its `state`, at its start and whenever it becomes someone's move.
turn_began = Signal()

# Sent with a daily `game` and its `state`, when a draw is offered or declined.
draw_offer_changed = Signal()

# Sent with the `game`, its `ending` event and its locked `players` by id.
game_finished = Signal()

"""How the apps above learn of a game's end."""

from django.dispatch import Signal

# Sent inside the ending's transaction, with `game`, its `ending` event and its locked `players` by
# id. A receiver's writes commit with the result or not at all, so never use `send_robust`.
game_finished = Signal()

# Sent to async receivers, with `process`, `game` and `aborted`, by each process that has just
# told its sockets of the end.
ending_announced = Signal()

"""How real players score, for the admin's pages to draw a player among them.

The figures are from the Lichess4545 community's rapid league, whose games Lichess has put in the
public domain. `python -m tests.fair_play.rates` prints them.
"""

BAR_WIDTH = 2
# How many of the players with ten games or more have a score from each of these up to the next.
PLAYERS_BY_SCORE = {
    44: 1,
    48: 1,
    52: 4,
    54: 4,
    56: 6,
    58: 7,
    60: 14,
    62: 6,
    64: 9,
    66: 6,
    68: 3,
    70: 1,
}
# Nine in ten of their single games have a score in this range.
USUAL_GAME = (40, 80)
AGREEMENT, CHANCES_LOST, SCORE = 0.45, 3.0, 61

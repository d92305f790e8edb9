"""How real players score, for the admin's pages to draw a player among them.

The figures are from the Lichess4545 community's rapid league, whose games Lichess has put in the
public domain. `python -m tests.fair_play.rates` prints them.
"""

BAR_WIDTH = 2
# How many of the players with ten games or more have a score from each of these up to the next.
PLAYERS_BY_SCORE = dict(
    zip(
        range(42, 72, BAR_WIDTH), (1, 0, 0, 4, 3, 13, 11, 18, 23, 26, 16, 11, 13, 6, 1), strict=True
    )
)
# Nine in ten of their single games have a score in this range.
USUAL_GAME = (40, 78)
AGREEMENT, CHANCES_LOST, SCORE = 0.45, 3.2, 60

"""Stores puzzles and their themes. Nothing here is about a player."""

from django.db import models

from games.practice import themes

HIGHEST_RATING = 4000


class Puzzle(models.Model):
    """A position, with the opponent's move that sets the puzzle and the moves that solve it."""

    # A digest of the position and moves. Lichess's id will not do: a spreadsheet makes 00008 an 8.
    key = models.BigIntegerField(unique=True)
    fen = models.CharField(max_length=100)
    moves = models.TextField()  # in UCI; the first is the opponent's
    rating = models.PositiveSmallIntegerField()
    themes = models.CharField(max_length=500)  # each with a space on both sides
    source = models.URLField(blank=True)

    class Meta:
        # The index includes the themes, so that a search for a rare one reads nothing else.
        indexes = [models.Index(fields=["rating", "key", "themes"], name="puzzles_by_rating")]

    def __str__(self) -> str:
        return self.fen


class Theme(models.Model):
    """A theme that some puzzle has. It is stored so that listing themes reads no puzzles."""

    name = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return str(themes.in_words(self.name))

import chess
from django.db import models


class Player(models.Model):
    rating = models.IntegerField(default=1200)

    def __str__(self):
        return str(self.id)


class Game(models.Model):
    white = models.ForeignKey(Player, models.CASCADE, related_name="+")
    black = models.ForeignKey(Player, models.CASCADE, related_name="+", null=True)
    fen = models.TextField(default=chess.STARTING_FEN)
    moves = models.TextField(default="")
    white_left = models.FloatField(default=3600)
    black_left = models.FloatField(default=3600)
    moved_at = models.FloatField(default=0)
    result = models.CharField(max_length=7, default="")

    def __str__(self):
        return str(self.id)

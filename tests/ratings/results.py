"""Results that go straight to the ledger, for tests that need many and no board."""

import io

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from chessdada.players.models import Player
from games.models import Game
from lobby.models import new_table_id
from ratings import ledger
from ratings.corrections import Grounds, Opening

GROUNDS = Grounds("admin", "For a test")


def member(name, rating=None, games=0):
    player = Player.objects.create_user(name)
    if rating:
        Opening(player, rating, games).apply(GROUNDS)
    return fresh(player)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def start(white, black, **terms):
    white, black = fresh(white), fresh(black)
    return Game.objects.create(
        **{"id": new_table_id(), "room": "main", "rated": True, "initial": 300, "increment": 0}
        | terms,
        white=white,
        black=black,
        white_rating=white.rating,
        black_rating=black.rating,
        white_games=white.games,
        black_games=black.games,
    )


@transaction.atomic
def finish(game, result, at=None):
    game.result, game.reason, game.ended_at = result, "resignation", at or timezone.now()
    game.save()
    ledger.rate_game(game, Player.objects.lock(game.white_id, game.black_id))
    return game


def play(white, black, result="1-0", at=None, **terms):
    return finish(start(white, black, **terms), result, at)


def standing(player):
    player = fresh(player)
    return player.rating, player.peak, player.games


def command(*arguments):
    call_command(*arguments, stdout=(said := io.StringIO()))
    return said.getvalue()

"""Results that go straight to the ledger, for tests that need many and no board."""

import io

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from chessdada.live.process.heartbeat import Moment
from chessdada.players.models import Player
from games import lifecycle
from games.models import Game, Schedule
from games.rules.events import Ended
from games.rules.terms import DaysAMove, TimeControl
from games.signals import game_finished
from lobby.models import Room
from ratings.corrections import Grounds, Opening

GROUNDS = Grounds("admin", "For a test")


def member(name, rating=None, games=0):
    player = Player.objects.create_user(name)
    if rating:
        Opening(player, rating, games).apply(GROUNDS)
    return fresh(player)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def start(white, black, room="main", rated=True, initial=300, increment=0, started_at=None, days=0):
    Room.objects.get_or_create(slug=room)
    control = DaysAMove(days) if days else TimeControl(initial, increment)
    moment = Moment(now=0, outage=0)
    return lifecycle.start(
        white.id, black.id, control, room=room, rated=rated, moment=moment, at=started_at
    )


@transaction.atomic
def finish(game, result, at=None):
    game.result, game.reason, game.ended_at = result, "resignation", at or timezone.now()
    game.save()
    players = Player.objects.lock(game.white_id, game.black_id)
    Schedule.objects.filter(game=game).delete()
    game_finished.send(Game, game=game, ending=Ended(0, result, game.reason), players=players)
    return game


@transaction.atomic
def play(white, black, result="1-0", at=None, **terms):
    """In one transaction, since a running site would abort a game that began so long ago."""
    return finish(start(white, black, **terms), result, at)


def standing(player):
    player = fresh(player)
    return player.rating, player.peak, player.games


def command(*arguments):
    call_command(*arguments, stdout=(said := io.StringIO()))
    return said.getvalue()

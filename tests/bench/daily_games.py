"""Gives a site daily games in progress, ten for each player, as copies of one that is played."""

import copy
import os
import sys

import django

MOVES = ("e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6")
AT_ONCE = 5000


def add(count):
    from django.db import transaction

    from chessdada.live.process.clock import Clock
    from chessdada.live.process.heartbeat import Moment
    from chessdada.players.models import Player
    from games import lifecycle, log, rules
    from games.models import Event, Game, Schedule, new_game_id
    from games.rules import commands
    from games.rules.terms import DaysAMove
    from lobby.daily.models import Turn

    players, now = list(Player.objects.values_list("id", flat=True)), Clock().now()
    terms = {"room": "main", "rated": True, "moment": Moment(now, outage=0)}
    game = lifecycle.start(*players[:2], DaysAMove(3), **terms)
    for uci in MOVES:
        state = log.state_of(game.id)
        move = commands.Move(state.turn, None, None, uci)
        lifecycle.advance(game, rules.decide(state, move, now).steps)
    originals = {model: list(model.objects.all()) for model in (Game, Event, Schedule, Turn)}
    for first in range(1, count, AT_ONCE):
        copies = {model: [] for model in originals}
        for number in range(first, min(count, first + AT_ONCE)):
            white, black = (players[(2 * number + side) % len(players)] for side in (0, 1))
            id = new_game_id()
            changes = {
                Game: {"id": id, "white_id": white, "black_id": black},
                Turn: {"game_id": id, "mover_id": white, "waiter_id": black},
            }
            for model, rows in originals.items():
                for row in map(copy.copy, rows):
                    vars(row).update(changes.get(model, {"game_id": id}))
                    copies[model].append(row)
        with transaction.atomic():
            for model, rows in copies.items():
                model.objects.bulk_create(rows)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    django.setup()
    add(int(sys.argv[1]))

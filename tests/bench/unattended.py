"""Gives a site games in progress that nobody is connected to, between its last players."""

import os
import sys

import django


def add(count):
    from django.db import transaction

    from chessdada.live.process.clock import Clock
    from chessdada.live.process.heartbeat import Moment
    from chessdada.players.models import Player
    from games import lifecycle, log, rules, schedule
    from games.rules import commands
    from games.rules.terms import TimeControl

    ids = list(Player.objects.order_by("-id").values_list("id", flat=True)[: 2 * count])
    now, control = Clock().now(), TimeControl(3 * 60 * 60, 0)
    with transaction.atomic():
        for white, black in zip(ids[::2], ids[1::2], strict=True):
            terms = {"room": "main", "rated": True, "moment": Moment(now, outage=0)}
            game = lifecycle.start(white, black, control, **terms).id
            state = log.state_of(game)
            for uci in ("e2e4", "e7e5"):
                steps, _ = rules.decide(state, commands.Move(state.turn, None, None, uci), now)
                log.append([log.rows(game, steps)])
                state = steps[-1].state
            schedule.update([schedule.entry(game, state, now)])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    django.setup()
    add(int(sys.argv[1]))

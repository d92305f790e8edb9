"""The `chessdada` command with one fault put in: it announces a move, and only then stores it."""

import os

import django

from chessdada.cli import main


def announce_before_storing():
    from games import log
    from games.live.referee import Referee

    store = Referee._store

    async def hasty(self, game, steps):
        if steps[-1].state.ending:
            return await store(self, game, steps)
        self._decisions.submit((log.rows(game.id, steps), None)).add_done_callback(
            lambda it: it.exception()
        )
        return True

    Referee._store = hasty


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    django.setup()
    announce_before_storing()
    main()

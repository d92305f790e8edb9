"""The `chessdada` command without one half of its change feed, as `WITHOUT` says."""

import os

import django

from chessdada.cli import main


async def do_nothing(*_):
    pass


def remove(half):
    from channels_redis.pubsub import RedisPubSubLoopLayer

    from chessdada.live.feed.change_feed import ChangeFeed
    from games.live import game_notices
    from games.live.synchronizer import GameSynchronizer

    ChangeFeed.check_for_missed_changes = do_nothing
    if half == "polling":
        ChangeFeed.poll = GameSynchronizer.every_second = do_nothing
        game_notices.SECONDS_FOR_ANSWERS = 0
    else:
        RedisPubSubLoopLayer.group_send = do_nothing


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    django.setup()
    remove(os.environ["WITHOUT"])
    main()

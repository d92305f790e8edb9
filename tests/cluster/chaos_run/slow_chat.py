"""The `chessdada` command with every line of chat held up, as it is behind a busy database."""

import asyncio
import os

import django

from chessdada.cli import main

DELAY_SECONDS = 1.5


def delay_chat():
    from lobby.chat.broadcaster import ChatBroadcaster

    say = ChatBroadcaster.say

    async def say_slowly(self, speech):
        await asyncio.sleep(DELAY_SECONDS)
        await say(self, speech)

    ChatBroadcaster.say = say_slowly


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    django.setup()
    delay_chat()
    main()

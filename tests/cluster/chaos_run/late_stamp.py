"""The `slow_chat` build with one fault put in: it times a move only when the move's turn comes."""

import os

import django

from chessdada.cli import main
from tests.cluster.chaos_run.slow_chat import delay_chat


def handle_one_message_at_a_time():
    from chessdada.live.sockets.consumer import SocketConsumer

    receive = SocketConsumer.receive

    async def receive_and_finish(self, text_data, arrived):
        await receive(self, text_data, self.process.clock.now())
        await self._lanes.finish()

    SocketConsumer.receive = receive_and_finish


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    django.setup()
    delay_chat()
    handle_one_message_at_a_time()
    main()

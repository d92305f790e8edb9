"""Sends the queue's emails, on a thread of its own, so that a mail server holds up nothing.

Any process may claim an email. It can arrive twice only if the mail server's acceptance was lost,
and then it has the same `Message-ID`.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from chessdada.emails import links, outbox, subscriptions
from chessdada.emails.models import Email
from chessdada.live.process.serving import Process, Service

logger = logging.getLogger(__name__)


class EmailSender(Service):
    """Every process sends. A claim in the database lets only one of them make each attempt."""

    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._thread = ThreadPoolExecutor(1, "email")
        self._unreported: dict[Email, Exception | None] = {}

    async def stop(self) -> None:
        self._thread.shutdown(wait=False)

    async def every_second(self) -> None:
        if not settings.SENDS_EMAIL:
            return
        database, clock = self.process.database, self.process.clock
        await self._report()
        for player in await database.read(subscriptions.with_new_address, clock.now()):
            await database.write(subscriptions.follow_new_address, player, clock.now())
        while not self.process.retired:
            if (email := await database.read(outbox.first_due, clock.now())) is None:
                return
            if await database.write(outbox.claim, email, clock.now()):
                sending = asyncio.get_running_loop().run_in_executor(self._thread, _send, email)
                self._unreported[email] = await sending
                await self._report()

    async def _report(self) -> None:
        """Store the last attempt's outcome. If the database is away, it waits for the next call."""
        for email, error in list(self._unreported.items()):
            await self.process.database.write(outbox.report, email, error, self.process.clock.now())
            self._unreported.pop(email, None)


def _send(email: Email) -> Exception | None:
    """Make one attempt, and return its error if it failed."""
    headers = {"Message-ID": email.message_id, "Auto-Submitted": "auto-generated"}
    if email.about != outbox.CONFIRMATION:
        headers["List-Unsubscribe"] = f"<{links.to_turn_off(email.player_id)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message = EmailMessage(email.subject, email.body, to=[email.address], headers=headers)
    try:
        smtp.EmailBackend().send_messages([message])
    except (OSError, ValueError) as error:  # Django raises the second for an unusable address.
        logger.warning("Email %d could not be sent: %s", email.id, type(error).__name__)
        return error
    return None

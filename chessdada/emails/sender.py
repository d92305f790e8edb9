"""Sends the queue's emails, on a thread of its own, so that a mail server holds up nothing.

Any process may claim an email. It can arrive twice only if the mail server's acceptance was lost,
and then it has the same `Message-ID`.

If the mail server refuses the site's settings, such as its password, the queue waits, because
repeated failed logins can lock the account. It goes on when an admin saves the mail server, when
the site is restarted, or when a test or a password's reset link gets through.
"""

import asyncio
import logging
import threading
from concurrent.futures import Future

from django.conf import settings
from django.core.mail import EmailMessage

from chessdada.emails import links, outbox, subscriptions
from chessdada.emails.models import Email
from chessdada.live.process.serving import Process, Service
from chessdada.players import mail, smtp

logger = logging.getLogger(__name__)


class EmailSender(Service):
    """Every process sends. A claim in the database lets only one of them make each attempt."""

    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._settings_refused = False
        self._unreported: dict[Email, Exception | None] = {}

    async def every_second(self) -> None:
        if not settings.SENDS_EMAIL:
            return
        database, clock = self.process.database, self.process.clock
        await self._report()
        for player in await database.read(subscriptions.with_new_address, clock.now()):
            await database.write(subscriptions.follow_new_address, player, clock.now())
        if self._settings_refused:
            self._settings_refused = await database.read(mail.is_failing)
        while not (self.process.retired or self._settings_refused):
            if (email := await database.read(outbox.first_due, clock.now())) is None:
                return
            if await database.write(outbox.claim, email, clock.now()):
                self._unreported[email] = error = await _send_on_a_thread(email)
                self._settings_refused = mail.refuses_the_settings(error)
                await self._report()

    async def _report(self) -> None:
        """Store the last attempt's outcome. If the database is away, it waits for the next call."""
        for email, error in list(self._unreported.items()):
            await self.process.database.write(outbox.report, email, error, self.process.clock.now())
            self._unreported.pop(email, None)


async def _send_on_a_thread(email: Email) -> Exception | None:
    """Run `_send` on a daemon thread. A pool's thread would hold up the site's stop for minutes."""
    outcome: Future[Exception | None] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(_send(email))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="email", daemon=True).start()
    return await asyncio.wrap_future(outcome)


def _send(email: Email) -> Exception | None:
    """Make one attempt, and return its error if it failed."""
    headers = {"Message-ID": email.message_id, "Auto-Submitted": "auto-generated"}
    if email.about != outbox.CONFIRMATION:
        headers["List-Unsubscribe"] = f"<{links.to_turn_off(email.player_id)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message = EmailMessage(email.subject, email.body, to=[email.address], headers=headers)
    try:
        smtp.Backend(acceptance_timeout=outbox.ACCEPTANCE_SECONDS).send_messages([message])
    except (OSError, ValueError) as error:  # Django raises the second for an unusable address.
        logger.warning("Email %d could not be sent: %s", email.id, type(error).__name__)
        return error
    return None

"""A real SMTP server on loopback, which needs TLS and a login, and does as a test says."""

import asyncio
import email
import email.policy
import re
import ssl
import threading

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.harness.served import free_port


class MailServer:
    """`script` has what it does with the next attempts, after which it accepts them all.

    It can `refuse` for now, `reject` a message for good, or say that its recipient is `unknown`.
    It can also accept a message and then `lose` its answer, or `hold` it until `answer` is set.
    """

    def __init__(self, folder, without_logins=()):
        self.script, self.attempts, self.accepted = [], [], []
        self.user, self.password, self.failed_logins = "club", "open-sesame", 0
        self.answer = threading.Event()
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.certificate = folder / "authority.pem"
        authority.cert_pem.write_to_path(self.certificate)
        self.port = free_port()
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            tls_context=context,
            require_starttls=True,
            authenticator=self._log_in,
            auth_required=True,
            auth_exclude_mechanism=without_logins,
        )

    @property
    def url(self):
        return f"smtp+tls://{self.user}:{self.password}@127.0.0.1:{self.port}"

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self.answer.set()
        self._controller.stop()

    def _log_in(self, server, session, envelope, mechanism, given):
        is_right = (given.login.decode(), given.password.decode()) == (self.user, self.password)
        self.failed_logins += not is_right
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.script[:1] == ["unknown"]:
            self.attempts.append((self.script.pop(0), None))
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients = envelope.rcpt_tos
        action = self.script.pop(0) if self.script else "accept"
        self.attempts.append((action, message["Message-ID"]))
        if action == "refuse":
            return "451 Try again later"
        if action == "reject":
            return "550 Rejected as spam"
        self.accepted.append(message)
        if action == "hold":
            await asyncio.to_thread(self.answer.wait)
        if action == "lose":
            server.transport.abort()
        return "250 OK"


def link_in(message, part):
    """The path of the link that has `part` in it."""
    return re.search(rf"https?://[^/\s]+(\S*{part}\S*)", message.get_content())[1]

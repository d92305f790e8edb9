"""A real SMTP server on loopback, which needs TLS and treats each attempt as a test says."""

import asyncio
import email
import email.policy
import re
import ssl

import trustme
from aiosmtpd.controller import Controller

from tests.harness.served import free_port


class MailServer:
    """`script` has what it does with the next attempts, after which it accepts them all.

    It can `refuse`, `hang`, or `lose` its answer to a message that it has accepted.
    """

    def __init__(self, folder):
        self.script, self.attempts, self.accepted = [], [], []
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.certificate = folder / "authority.pem"
        authority.cert_pem.write_to_path(self.certificate)
        self.port = free_port()
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, tls_context=context, require_starttls=True
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients = envelope.rcpt_tos
        action = self.script.pop(0) if self.script else "accept"
        self.attempts.append((action, message["Message-ID"]))
        if action == "refuse":
            return "451 Try again later"
        if action == "hang":
            await asyncio.sleep(60)
        self.accepted.append(message)
        if action == "lose":
            server.transport.abort()
        return "250 OK"


def link_in(message, part):
    """The path of the link that has `part` in it."""
    return re.search(rf"https?://[^/\s]+(\S*{part}\S*)", message.get_content())[1]

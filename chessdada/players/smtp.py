"""Connects to the mail server as Django does, but with a longer wait and any password."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp

LOGGED_IN, GO_ON = 235, 334
USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}  # by `MailServer.Security`


class _Connection(smtplib.SMTP):
    acceptance_timeout: float | None = None

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """Log in. Python sends only ASCII, so any other name or password is sent here as UTF-8."""
        if f"{user}{password}".isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        lines = ["AUTH LOGIN", _encoded(user), _encoded(password)]
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            lines = ["AUTH PLAIN", _encoded(f"\0{user}\0{password}")]
        for line in lines:
            code, answer = self.docmd(line)
            if code != GO_ON:
                break
        if code != LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, answer)
        return code, answer

    def data(self, msg: Any) -> tuple[int, bytes]:
        """Send a message's text, and wait up to `acceptance_timeout` for the server to take it."""
        assert self.sock is not None
        self.sock.settimeout(self.acceptance_timeout or self.timeout)
        try:
            return super().data(msg)
        finally:
            if self.sock:
                self.sock.settimeout(self.timeout)


class _SslConnection(_Connection, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    """Django's SMTP backend. Every step but a message's acceptance has `EMAIL_TIMEOUT` seconds."""

    def __init__(self, *, acceptance_timeout: float | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._acceptance_timeout = acceptance_timeout

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SslConnection if self.use_ssl else _Connection

    def open(self) -> bool | None:
        try:
            is_new = super().open()
        except OSError:
            self.close()  # Django leaves the connection open after a refused login.
            raise
        if isinstance(self.connection, _Connection):
            self.connection.acceptance_timeout = self._acceptance_timeout
        return is_new


def _encoded(text: str) -> str:
    return b64encode(text.encode()).decode()

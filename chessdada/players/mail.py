"""Sends email by SMTP, and keeps the latest failure for the admins to see."""

import re
import socket
import ssl
from collections.abc import Sequence
from smtplib import (
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation
from django.utils.encoding import force_str

from chessdada.players import smtp
from chessdada.players.models import MailFailure
from chessdada.words import gettext, gettext_lazy, joined

# An address as a server may quote it: plainly, with a quoted name, or inside a link.
_ADDRESS = re.compile(r'(?:"[^"]*"|\S*)(?:@|%40)\S+')
PERMANENT = 500  # A reply with a code from here on would be the same at every attempt.
LOGIN_NEEDED = 530
# What to check for each kind of error. It is shown before the error's own words.
_ADVICE = (
    (socket.gaierror, gettext_lazy("No server has that name. Check its spelling.")),
    (
        ConnectionRefusedError,
        gettext_lazy("Nothing answers on that port. Check the server’s name and the port."),
    ),
    (TimeoutError, gettext_lazy("The server does not answer. Check the port and the encryption.")),
    (SMTPAuthenticationError, gettext_lazy("Check the user name and the password.")),
    (
        SMTPSenderRefused,
        gettext_lazy("Check the sender’s address, the user name and the password."),
    ),
    (
        SMTPNotSupportedError,
        gettext_lazy("The server does not offer that encryption, or takes no user name."),
    ),
    (
        ssl.SSLError,
        gettext_lazy("The encryption failed. Check its kind, the port and the server’s name."),
    ),
)


class EmailBackend(smtp.Backend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            sent = super().send_messages(email_messages)
        except OSError as error:  # SMTP's own errors are of this kind too.
            note_outcome(error)
            raise
        note_outcome(None)
        return sent


def site_address() -> str:
    """Return the start of the links in emails. It never comes from a request's Host header."""
    return str(settings.PUBLIC_URL or settings.STORED_URL)


def note_outcome(error: Exception | None) -> None:
    """Store why an email could not be sent or, if it was, forget the last failure."""
    if error:
        with translation.override(settings.SITE_LANGUAGE):
            failure = {"at": timezone.now(), "cause": _cause(error)}
        MailFailure.objects.update_or_create(id=1, defaults=failure)
    else:
        MailFailure.objects.all().delete()


def is_failing() -> bool:
    """Say whether the latest attempt to send an email failed."""
    return MailFailure.objects.exists()


def refuses_the_settings(error: Exception | None) -> bool:
    """Say whether the server will take no email with the site's login, sender or encryption."""
    if isinstance(error, SMTPAuthenticationError | SMTPSenderRefused):
        return error.smtp_code >= PERMANENT
    return isinstance(error, SMTPNotSupportedError) or LOGIN_NEEDED in _message_codes(error)


def refuses_the_message(error: Exception | None) -> bool:
    """Say whether the server has refused one message, or its recipient, for good."""
    return any(code >= PERMANENT for code in _message_codes(error))


def _message_codes(error: Exception | None) -> list[int]:
    if isinstance(error, SMTPRecipientsRefused):
        return [code for code, _ in error.recipients.values()]
    return [error.smtp_code] if isinstance(error, SMTPDataError) else []


def _cause(error: Exception) -> str:
    if refuses_the_settings(error):
        return joined([_describe(error), gettext("(Emails wait until you correct the settings.)")])
    return _describe(error)


def _describe(error: Exception) -> str:
    """Describe an error without naming the recipient, whose account may later be erased."""
    if isinstance(error, SMTPRecipientsRefused):
        codes = ", ".join(map(str, _message_codes(error)))
        return gettext("The mail server refused the recipient, with code %(codes)s.", codes=codes)
    if not isinstance(error, OSError):
        return gettext("The sender’s or the recipient’s address cannot be used.")
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SMTPResponseException):
        answer = force_str(error.smtp_error, errors="replace")
        cause = gettext(
            "The mail server answered: %(smtp_code)s %(answer)s",
            smtp_code=error.smtp_code,
            answer=answer,
        )
    advice = next((words for kind, words in _ADVICE if isinstance(error, kind)), "")
    return f"{advice} {_ADDRESS.sub('[address]', cause)}".strip()

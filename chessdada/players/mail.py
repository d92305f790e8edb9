"""Sends email by SMTP, and keeps the latest failure for the admins to see."""

import re
from collections.abc import Sequence
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils import timezone
from django.utils.encoding import force_str

from chessdada.players.models import MailFailure

# An address as a server may quote it: plainly, with a quoted name, or inside a link.
_ADDRESS = re.compile(r'(?:"[^"]*"|\S*)(?:@|%40)\S+')


class EmailBackend(smtp.EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            sent = super().send_messages(email_messages)
        except OSError as error:  # SMTP's own errors are of this kind too.
            note_outcome(error)
            raise
        note_outcome(None)
        return sent


def note_outcome(error: Exception | None) -> None:
    """Store why an email could not be sent or, if it was, forget the last failure."""
    if error:
        failure = {"at": timezone.now(), "cause": _cause(error)}
        MailFailure.objects.update_or_create(id=1, defaults=failure)
    else:
        MailFailure.objects.all().delete()


def _cause(error: Exception) -> str:
    """Describe an error without naming the recipient, whose account may later be erased."""
    if isinstance(error, SMTPRecipientsRefused):
        codes = ", ".join(str(code) for code, _ in error.recipients.values())
        return f"The mail server refused the recipient, with code {codes}."
    if not isinstance(error, OSError):
        return "The sender's or the recipient's address cannot be used."
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SMTPResponseException):
        answer = force_str(error.smtp_error, errors="replace")
        cause = f"The mail server answered: {error.smtp_code} {answer}"
    return _ADDRESS.sub("[address]", cause)

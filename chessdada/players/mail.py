"""Sends email by SMTP, and keeps the latest failure for the admins to see."""

from collections.abc import Sequence
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils import timezone

from chessdada.players.models import MailFailure


class EmailBackend(smtp.EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            sent = super().send_messages(email_messages)
        except OSError as error:  # SMTP's own errors are of this kind too.
            failure = {"at": timezone.now(), "cause": _cause(error)}
            MailFailure.objects.update_or_create(id=1, defaults=failure)
            raise
        MailFailure.objects.all().delete()
        return sent


def _cause(error: OSError) -> str:
    """Describe an error without naming the recipient, whose account may later be erased."""
    if isinstance(error, SMTPRecipientsRefused):
        codes = ", ".join(str(code) for code, _ in error.recipients.values())
        return f"The mail server refused the recipient, with code {codes}."
    return f"{type(error).__name__}: {error}"

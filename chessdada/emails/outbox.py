"""The queue of emails, from which `sender` takes each one until a mail server accepts it."""

from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.utils import translation

from chessdada.emails.models import Email, Subscription
from chessdada.live.rate_limiters import HOUR_MS
from chessdada.players import mail
from chessdada.players.models import Club, Player
from chessdada.words import restated

CONFIRMATION = "confirmation"  # The only email that goes to an address which is not confirmed.
DAY_MS = 24 * HOUR_MS
# A server may take this long to accept a message that it has read (RFC 5321, 4.5.3.2.6). Giving up
# sooner would send the message twice.
ACCEPTANCE_SECONDS = 10 * 60
# An attempt that has not reported by then is taken to have died with its process.
CLAIM_MS = (ACCEPTANCE_SECONDS + 5 * 60) * 1000
# The wait doubles after each failure, so the last attempt is about two days after the first.
FIRST_WAIT_MS, LONGEST_WAIT_MS, MAX_ATTEMPTS = 5000, 6 * HOUR_MS, 20


def subscribers() -> QuerySet[Subscription]:
    confirmed = Subscription.objects.filter(confirmed_address=F("player__email"))
    wanted = confirmed.filter(is_on=True, player__is_active=True, player__shut_out=False)
    return wanted.exclude(confirmed_address="")


def add(
    player: Player, about: str, subject: str, template: str, context: dict[str, str], now: int
) -> None:
    """Queue an email, in its reader's language."""
    with translation.override(player.reading_language):
        subject = restated(subject)
        body = render_to_string(template, {"player": player, "club": Club.current(), **context})
    Email.objects.create(
        player=player,
        address=player.email,
        about=about,
        subject=subject,
        body=body,
        message_id=make_msgid(domain=urlsplit(mail.site_address()).hostname),
        queued_at=now,
        due_at=now,
    )


def count_of_last_day(player: int, about: str, now: int) -> int:
    return Email.objects.filter(player=player, about=about, queued_at__gt=now - DAY_MS).count()


def withdraw(about: str) -> None:
    """Take out of the queue whatever is unsent about something that no longer holds."""
    if settings.SENDS_EMAIL:
        Email.objects.filter(about=about, due_at__isnull=False).delete()


def first_due(now: int) -> Email | None:
    return Email.objects.filter(due_at__lte=now).order_by("due_at").first()


@transaction.atomic
def claim(email: Email, now: int) -> bool:
    """Say whether this process is to make the next attempt. Only one is told so."""
    unclaimed = Email.objects.filter(id=email.id, attempts=email.attempts, due_at__isnull=False)
    if email.attempts >= MAX_ATTEMPTS or not _is_still_wanted(email):
        unclaimed.update(due_at=None)
        return False
    return bool(unclaimed.update(attempts=F("attempts") + 1, due_at=now + CLAIM_MS))


@transaction.atomic
def report(email: Email, error: Exception | None, now: int) -> None:
    """Store how a claimed attempt went."""
    stored = Email.objects.filter(id=email.id)
    if mail.refuses_the_settings(error):  # This email is not at fault, so it loses no attempt.
        stored.update(due_at=now, attempts=email.attempts)
    elif error is None or mail.refuses_the_message(error):
        stored.update(due_at=None)
    else:
        stored.update(due_at=now + min(FIRST_WAIT_MS * 2**email.attempts, LONGEST_WAIT_MS))
    mail.note_outcome(error)


def old(now: int) -> QuerySet[Email]:
    """Return the emails that nothing needs any more."""
    return Email.objects.filter(queued_at__lt=now - DAY_MS, due_at=None)


def _is_still_wanted(email: Email) -> bool:
    if email.about == CONFIRMATION:
        return Player.objects.filter(id=email.player_id, email=email.address).exists()
    return subscribers().filter(player=email.player_id, confirmed_address=email.address).exists()

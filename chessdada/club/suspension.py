"""Suspends accounts and lifts suspensions, and decides who may do so to whom."""

from datetime import datetime, timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.admin import note_in_history
from chessdada.words import gettext, gettext_lazy, in_english
from lobby.tables import seating

SUSPENDED = "Suspended"  # how a line of an account's history begins
# By the value that a form sends: its label, and how long it lasts.
LENGTHS = {
    "": (gettext_lazy("Until it is lifted"), None),
    "day": (gettext_lazy("A day"), timedelta(days=1)),
    "week": (gettext_lazy("A week"), timedelta(weeks=1)),
    "month": (gettext_lazy("30 days"), timedelta(days=30)),
    "quarter": (gettext_lazy("90 days"), timedelta(days=90)),
    "year": (gettext_lazy("A year"), timedelta(days=365)),
}


def check_authority(admin: Player, player: Player) -> None:
    """Raise a `Refusal` unless this admin may suspend or erase this player."""
    if player == admin:
        raise Refusal(
            Code.FORBIDDEN, gettext("You cannot do this to your own account. Ask another admin.")
        )
    if (player.is_staff or player.is_superuser) and not admin.is_superuser:
        raise Refusal(
            Code.FORBIDDEN, gettext("Only a superuser can do this to an admin’s account.")
        )
    accounts.check_not_erased(player)


@transaction.atomic
def set_suspended(
    admin: Player,
    player_id: int,
    suspended: bool,
    reason: str = "",
    length: str = "",
    message: str = "",
) -> None:
    """Suspend an account for one of `LENGTHS`, or lift its suspension. Only admins see the reason.

    The player sees `message`. A new length, reason or message replaces that of a suspension in
    force. The account's sign-ins stop working but are kept, because a guest could not sign in
    again. Its daily games go on, so a short suspension need not cost any.
    """
    player = Player.objects.lock(player_id)[player_id]
    check_authority(admin, player)
    label, lasting = LENGTHS[length]
    note = f"{SUSPENDED} for {in_english(label).lower()}." if lasting else f"{SUSPENDED}."
    told = message and f"They were told: {message}"
    note = " ".join(filter(None, (note, reason, told))) if suspended else "Lifted the suspension."
    latest = latest_note(player)
    is_unchanged = not suspended or (latest and latest.change_message == note)
    if player.is_active != suspended and is_unchanged:
        return
    player.is_active = not suspended
    player.suspended_until = timezone.now() + lasting if lasting and suspended else None
    player.suspension_message = message if suspended else ""
    # This has their sockets closed.
    player.save(update_fields=["is_active", "suspended_until", "suspension_message"])
    if suspended:
        seating.close_all(player.id)
    note_in_history(admin.id, player, note)


def notes() -> QuerySet[LogEntry]:
    """Return the lines in players' histories that record a suspension and its reason."""
    kind = ContentType.objects.get_for_model(Player)
    return LogEntry.objects.filter(content_type=kind, change_message__startswith=SUSPENDED)


def latest_note(player: Player) -> LogEntry | None:
    return notes().filter(object_id=str(player.id)).first()


def lift_those_that_are_over(now: datetime) -> None:
    Player.objects.filter(suspended_until__lte=now).update(
        is_active=True, suspended_until=None, suspension_message=""
    )

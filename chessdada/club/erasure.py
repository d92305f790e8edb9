"""Erasing an account: the person goes, and their games and rating changes stay under a number."""

import re

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chessdada.club import suspension
from chessdada.players.accounts import ERASED_PREFIX
from chessdada.players.models import Player
from chessdada.players.sessions import SessionStore
from chessdada.refusal import Code, Refusal
from chessdada.web.admin import note_in_history
from lobby.models import Block, Line, Mute, Report, Seat
from lobby.tables import seating
from ratings.models import Audit, Entry, Kind, Notice

ERASED_REASON = "Erased with the account"  # The audit wants a reason for every correction.


def check(admin: Player, player: Player) -> None:
    suspension.check_authority(admin, player)
    if Seat.objects.filter(player=player, table__game__isnull=False).exists():
        message = f"{player} is in a game. Suspend the account, and erase it once the game is over."
        raise Refusal(Code.ALREADY_PLAYING, message)


def erase(admin: Player, player_id: int) -> Player:
    sessions = _sessions_of(player_id)  # It reads them all, so moves must not wait for it.
    with transaction.atomic():
        player = Player.objects.lock(player_id)[player_id]
        check(admin, player)
        seating.stand_up(player.id, None)
        stand_in = _stand_in(player)
        _redact_ledger(player, stand_in)
        _redact_records(player, stand_in)
        Session.objects.filter(session_key__in=sessions).delete()
        player.groups.clear()
        player.user_permissions.clear()
        player.username, player.email, player.last_login = stand_in, "", None
        player.is_active = player.is_staff = player.is_superuser = False
        player.erased_at = player.seen_at = timezone.now()
        player.set_unusable_password()
        player.save()  # This deletes their tokens, and has their sockets closed.
        note_in_history(admin.id, player, "Erased.")
    return player


def _stand_in(player: Player) -> str:
    name = f"{ERASED_PREFIX}{player.id}"
    while Player.objects.named(name).exists():  # An admin can give out any name.
        name += "x"
    return name


def _sessions_of(player_id: int) -> list[str]:
    decode = SessionStore().decode
    sessions = Session.objects.values_list("session_key", "session_data").iterator()
    return [key for key, data in sessions if decode(data).get(SESSION_KEY) == str(player_id)]


def _redact_ledger(player: Player, stand_in: str) -> None:
    """The one door past the ledger's append-only guard. It rewrites words, and never a number."""
    corrections = QuerySet[Entry](Entry).filter(kind__in=set(Kind) - {Kind.GAME})
    corrections.filter(player=player).update(reason=ERASED_REASON, note="")
    corrections.filter(admin=player.username, at__gte=player.joined_at).update(admin=stand_in)
    # An opponent keeps the explanation of their void or refund, but not the name in it.
    theirs = corrections.filter(opponent=player)
    for reason, note in set(theirs.values_list("reason", "note")):
        theirs.filter(reason=reason, note=note).update(
            reason=_without(player, reason, stand_in), note=_without(player, note, stand_in)
        )


def _redact_records(player: Player, stand_in: str) -> None:
    for theirs in (Notice, Line, Report, Mute, Block):
        theirs.objects.filter(player=player).delete()
    Block.objects.filter(blocked=player).delete()
    typed = {player.username.lower(), player.email.lower()} - {""}
    AccessAttempt.objects.filter(username__in=typed).delete()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.id)
    ).update(object_repr=stand_in)
    for audit in Audit.objects.filter(first_faults__icontains=f"{player}: "):
        audit.first_faults = [
            re.sub(rf"\A{player}: ", f"{stand_in}: ", fault) for fault in audit.first_faults
        ]
        audit.save(update_fields=["first_faults"])


def _without(player: Player, text: str, stand_in: str) -> str:
    """A hyphen ends a word here, since "Tal-Euwe" is how games are named."""
    known_as = "|".join(re.escape(each) for each in (player.email, player.username) if each)
    return re.sub(rf"(?<!\w)({known_as})(?!\w)", stand_in, text, flags=re.IGNORECASE)

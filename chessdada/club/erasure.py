"""Erases an account. Its games and rating changes stay, under a numbered name."""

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

ERASED_REASON = "Erased with the account"  # The audit requires a reason for every correction.


def check(admin: Player, player: Player) -> None:
    """Raise a `Refusal` unless this admin may erase this player now."""
    suspension.check_authority(admin, player)
    if Seat.objects.filter(player=player, table__game__isnull=False).exists():
        message = f"{player} is in a game. Suspend the account, and erase it once the game is over."
        raise Refusal(Code.ALREADY_PLAYING, message)


def erase(admin: Player, player_id: int) -> Player:
    """Remove what identifies a player, close their account for good, and return it renamed."""
    sessions = _sessions_of(player_id)  # It reads them all, so moves must not wait for it.
    with transaction.atomic():
        player = Player.objects.lock(player_id)[player_id]
        check(admin, player)
        seating.stand_up(player.id, None)
        new_name = _erased_name(player)
        _redact_ledger(player, new_name)
        _redact_records(player, new_name)
        Session.objects.filter(session_key__in=sessions).delete()
        player.groups.clear()
        player.user_permissions.clear()
        player.username, player.email, player.last_login = new_name, "", None
        player.is_active = player.is_staff = player.is_superuser = False
        player.erased_at = player.seen_at = timezone.now()
        player.set_unusable_password()
        player.save()  # This deletes their tokens, and has their sockets closed.
        note_in_history(admin.id, player, "Erased.")
    return player


def _erased_name(player: Player) -> str:
    """Return an unused name for the erased account."""
    name = f"{ERASED_PREFIX}{player.id}"
    while Player.objects.named(name).exists():  # An admin can give out any name.
        name += "x"
    return name


def _sessions_of(player_id: int) -> list[str]:
    """Return the keys of a player's sessions, which means decoding every session."""
    decode = SessionStore().decode
    sessions = Session.objects.values_list("session_key", "session_data").iterator()
    return [key for key, data in sessions if decode(data).get(SESSION_KEY) == str(player_id)]


def _redact_ledger(player: Player, new_name: str) -> None:
    """Remove the player's name, and what was written about them, from the ledger.

    Nothing else bypasses the ledger's append-only guard. This rewrites text, and never a number.
    """
    corrections = QuerySet[Entry](Entry).filter(kind__in=set(Kind) - {Kind.GAME})
    corrections.filter(player=player).update(reason=ERASED_REASON, note="")
    corrections.filter(admin=player.username, at__gte=player.joined_at).update(admin=new_name)
    # An opponent keeps the explanation of their void or refund, but not the name in it.
    theirs = corrections.filter(opponent=player)
    for reason, note in set(theirs.values_list("reason", "note")):
        theirs.filter(reason=reason, note=note).update(
            reason=_replace_name(player, reason, new_name),
            note=_replace_name(player, note, new_name),
        )


def _redact_records(player: Player, new_name: str) -> None:
    """Delete the player's other records, and replace their name in logs and audits."""
    for theirs in (Notice, Line, Report, Mute, Block):
        theirs.objects.filter(player=player).delete()
    Block.objects.filter(blocked=player).delete()
    typed = {player.username.lower(), player.email.lower()} - {""}
    AccessAttempt.objects.filter(username__in=typed).delete()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.id)
    ).update(object_repr=new_name)
    for audit in Audit.objects.filter(first_faults__icontains=f"{player}: "):
        audit.first_faults = [
            re.sub(rf"\A{player}: ", f"{new_name}: ", fault) for fault in audit.first_faults
        ]
        audit.save(update_fields=["first_faults"])


def _replace_name(player: Player, text: str, new_name: str) -> str:
    """Replace the player's name and email in a text.

    A hyphen ends a word here, since games are given names such as "Tal-Euwe".
    """
    known_as = "|".join(re.escape(each) for each in (player.email, player.username) if each)
    return re.sub(rf"(?<!\w)({known_as})(?!\w)", new_name, text, flags=re.IGNORECASE)

"""Erases an account. Its games and rating changes stay, under a numbered name."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from axes.models import AccessAttempt
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from chessdada.club import suspension
from chessdada.club.erasing import erased_names, mentions, scrubbing
from chessdada.club.roster import waiting
from chessdada.emails import subscriptions
from chessdada.fair_play import reviews
from chessdada.notifications import telling
from chessdada.players.models import ERASED_PREFIX, Player
from chessdada.players.sign_in import limits, personal_tokens
from chessdada.players.sign_in.sessions import SessionStore
from chessdada.refusal import Code, Refusal
from chessdada.web import previews
from chessdada.web.admin import history_of, note_in_history
from chessdada.words import gettext
from lobby.daily import turns
from lobby.daily.models import Turn
from lobby.models import AlertWish, Block, Line, Mute, Report, Seat, Table
from lobby.tables import seating
from lobby.tournaments import entries
from ratings.models import Audit, Entry, Kind

ERASED_REASON = "Erased with the account"  # The audit requires a reason for every correction.


@dataclass(frozen=True)
class Plan:
    """What erasing an account would take and keep, for the admin to see first."""

    new_name: str
    counts: dict[str, int]  # of what goes, by its name on the page
    open_reports: list[tuple[int, str, str]]  # that go: each one's id, its maker and its line
    reports_kept: int  # that the player made
    passages: list[mentions.Passage]

    @property
    def likely_mentions(self) -> list[str]:
        """The keys of the mentions that are spelt exactly as the name or the email is."""
        found = (mention for passage in self.passages for mention in passage.mentions)
        return [mention.key for mention in found if mention.is_spelt_alike]


def plan(player: Player, passages: list[mentions.Passage] | None = None) -> Plan:
    """Work out what erasing a player would do, given their `passages` if they have been found."""
    about_their_lines = Report.objects.filter(line__player=player)
    going: dict[str, QuerySet[Any]] = {
        gettext("Chat messages"): Line.objects.filter(player=player),
        gettext("Reports about those messages"): about_their_lines,
        gettext("Blocks, by them or of them"): _blocks(player),
        gettext("Places in groups"): player.memberships.all(),
        gettext("Mutes"): Mute.objects.filter(player=player),
        gettext("Personal tokens"): personal_tokens.personal(player),
        gettext("Tables where they wait"): Seat.objects.filter(player=player),
        gettext("Offers of daily games, by them or to them"): Table.objects.of(player.id).exclude(
            days=None
        ),
        gettext("Daily games in progress, which they lose"): Turn.objects.of(player.id),
        gettext(
            "Corrections to their rating that lose their reason and note"
        ): _corrections().filter(player=player),
    }
    still_open = about_their_lines.filter(closed=False).order_by("id")
    return Plan(
        f"{ERASED_PREFIX}{player.id}",
        {what: rows.count() for what, rows in going.items()},
        list(still_open.values_list("id", "player__username", "line__text")),
        Report.objects.filter(player=player).exclude(line__player=player).count(),
        mentions.find(player) if passages is None else passages,
    )


def check(admin: Player, player: Player) -> None:
    """Raise a `Refusal` unless this admin may erase this player now."""
    suspension.check_authority(admin, player)
    if Seat.objects.filter(player=player, table__game__isnull=False).exists():
        message = gettext(
            "%(player)s is in a game. Suspend the account, and erase it once the game is over.",
            player=player,
        )
        raise Refusal(Code.ALREADY_PLAYING, message)


def erase(
    admin: Player, player_id: int, replacing: Collection[str] = (), previewed: str | None = None
) -> Player:
    """Remove what identifies a player, close their account for good, and return it renamed.

    `replacing` has the keys of the plan's mentions that are their name. Given the fingerprint of a
    plan, this refuses to do anything else.
    """
    # These two read whole tables, so moves must not wait for them.
    sessions, passages = sessions_of([player_id]), mentions.find(Player.objects.get(id=player_id))
    with transaction.atomic():
        player = Player.objects.lock(player_id)[player_id]
        check(admin, player)
        planned = plan(player, passages)
        previews.check(previewed, planned)
        mentions.replace_all([(planned.new_name, planned.passages)], replacing)
        carry_out(admin, player, planned.new_name, sessions[player_id])
    scrubbing.scrub()
    return player


def carry_out(admin: Player, player: Player, new_name: str, sessions: list[str]) -> None:
    """Erase a player whom the caller has locked and checked, apart from mentions of their name."""
    seating.close_all(player.id)
    turns.leave_all(player.id)
    subscriptions.erase(player)
    AlertWish.objects.filter(player=player).delete()
    reviews.erase(player)
    handles = mentions.handles_of(player)
    erased_names.remember(player, [player.full_name, *handles])
    waiting.forget(player)
    telling.erase(player.id, [player.full_name, *handles])
    _redact_ledger(player, handles, new_name)
    _redact_records(player, handles, new_name)
    Session.objects.filter(session_key__in=sessions).delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.organised_groups.clear()
    player.memberships.all().delete()
    entries.withdraw_from_all(player)
    player.set_full_name("", by_organiser=False)
    player.username, player.email, player.last_login = new_name, "", None
    player.is_active = player.is_staff = player.is_superuser = False
    player.erased_at = player.seen_at = timezone.now()
    player.set_unusable_password()
    Player.objects.filter(id=player.id).update(suspended_until=None, suspension_message="")
    player.save()  # This deletes their tokens, and has their sockets closed.
    note_in_history(admin.id, player, "Erased.")


def sessions_of(players: Collection[int]) -> dict[int, list[str]]:
    """Return the keys of each player's sessions, which means decoding every session."""
    decode = SessionStore().decode
    keys: dict[str, list[str]] = {str(id): [] for id in players}
    for key, data in Session.objects.values_list("session_key", "session_data").iterator():
        if (owner := decode(data).get(SESSION_KEY)) in keys:
            keys[owner].append(key)
    return {int(id): theirs for id, theirs in keys.items()}


def _blocks(player: Player) -> QuerySet[Block]:
    return Block.objects.filter(Q(player=player) | Q(blocked=player))


def _corrections() -> QuerySet[Entry]:
    """Return the ledger's corrections, without its append-only guard, which only erasing passes."""
    return QuerySet[Entry](Entry).filter(kind__in=set(Kind) - {Kind.GAME})


def _redact_ledger(player: Player, handles: list[str], new_name: str) -> None:
    """Remove the words on the player's corrections, and their name as the author of others'."""
    _corrections().filter(player=player).update(reason=ERASED_REASON, note="")
    _corrections().filter(admin__in=handles, at__gte=player.joined_at).update(admin=new_name)


def _redact_records(player: Player, handles: list[str], new_name: str) -> None:
    """Delete the player's other records, and replace their name in logs and audits."""
    for theirs in (Line, Mute):
        theirs.objects.filter(player=player).delete()
    _blocks(player).delete()
    typed = {limits.as_counted(each) for each in (*handles, player.email)} - {""}
    AccessAttempt.objects.filter(username__in=typed).delete()
    history_of(player).update(object_repr=new_name)
    suspensions = suspension.notes().filter(object_id=str(player.id))
    suspensions.update(change_message=f"{suspension.SUSPENDED}.")
    is_theirs = re.compile(rf"\A({'|'.join(map(re.escape, handles))}): ")
    for audit in Audit.objects.exclude(faults=0):
        audit.first_faults = [is_theirs.sub(f"{new_name}: ", fault) for fault in audit.first_faults]
        audit.save(update_fields=["first_faults"])

"""Erases several accounts together, as when a class leaves. Either all are erased or none."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from chessdada.club.erasing import erasure, mentions, scrubbing
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import previews
from chessdada.words import gettext
from lobby.models import Line

MAX_AT_ONCE = 200  # On SQLite, nothing else is stored while they are erased.


@dataclass(frozen=True)
class Leaver:
    player: Player
    plan: erasure.Plan
    groups: list[str]


@dataclass(frozen=True)
class Plan:
    """What erasing some players would do, for the admin to see first."""

    leavers: list[Leaver]
    refused: list[tuple[Player, str]]  # each with the reason

    @property
    def counts(self) -> dict[str, int]:
        """What goes, for all of them together."""
        return dict(sum((Counter(each.plan.counts) for each in self.leavers), Counter()))

    @property
    def likely_mentions(self) -> list[str]:
        return [key for each in self.leavers for key in each.plan.likely_mentions]


def may_erase(admin: Player) -> bool:
    """Say whether someone may open the admin's page that erases an account."""
    return admin.is_staff and admin.has_perm("players.delete_player")


def plan(admin: Player, players: Sequence[Player]) -> Plan:
    return _plan(admin, players, _passages(admin, players))


def erase(
    admin: Player, players: Sequence[Player], replacing: Collection[str], previewed: str
) -> list[Player]:
    """Carry out the plan that has this fingerprint, and return those who were erased.

    `replacing` has the keys of the mentions that are their names.
    """
    ids = [player.id for player in players]
    # These two read whole tables, so moves must not wait for them.
    passages, sessions = _passages(admin, players), erasure.sessions_of(ids)
    with transaction.atomic():
        locked = Player.objects.lock(*ids)
        planned = _plan(admin, [locked[id] for id in ids], passages)
        previews.check(previewed, planned)
        renamed = [(each.plan.new_name, each.plan.passages) for each in planned.leavers]
        mentions.replace_all(renamed, replacing)
        for each in planned.leavers:
            erasure.carry_out(admin, each.player, each.plan.new_name, sessions[each.player.id])
    scrubbing.scrub()
    return [each.player for each in planned.leavers]


def _passages(admin: Player, players: Sequence[Player]) -> dict[int, list[mentions.Passage]]:
    """Check the request as a whole, and then find the texts that may name each player."""
    if not may_erase(admin):
        raise Refusal(Code.FORBIDDEN, gettext("Only an admin who may erase accounts can do that."))
    if len(players) > MAX_AT_ONCE:
        raise BadMessage(
            gettext(
                "Up to %(max_at_once)s members can be erased at once. Tick fewer.",
                max_at_once=MAX_AT_ONCE,
            )
        )
    return {player.id: mentions.find(player) for player in players}


def _plan(
    admin: Player, players: Sequence[Player], passages: dict[int, list[mentions.Passage]]
) -> Plan:
    going, refused = [], []
    for player in players:
        try:
            erasure.check(admin, player)
            going.append(player)
        except Refusal as refusal:
            refused.append((player, refusal.message))
    # What they said to one another is deleted, so nobody need be asked about it.
    own_lines = set(Line.objects.filter(player__in=going).values_list("id", flat=True))
    leavers = []
    for player in going:
        lasting = [
            each
            for each in passages[player.id]
            if each.model is not Line or not own_lines.issuperset(each.ids)
        ]
        groups = player.memberships.order_by("group__slug").values_list("group__name", flat=True)
        leavers.append(Leaver(player, erasure.plan(player, _keyed(player, lasting)), list(groups)))
    return Plan(leavers, refused)


def _keyed(player: Player, passages: list[mentions.Passage]) -> list[mentions.Passage]:
    """Put the player's id in each mention's key, since two players can have one name."""
    return [
        replace(each, mentions=[replace(it, key=f"{player.id}-{it.key}") for it in each.mentions])
        for each in passages
    ]

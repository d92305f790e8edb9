"""Carries out a roster's plan: makes the accounts and groups, and opens the ratings."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.db import IntegrityError

from chessdada.club import admission, audience
from chessdada.club.roster import waiting
from chessdada.club.roster.plan import Known, Plan
from chessdada.club.roster.reading import Member
from chessdada.club.slips import Slip
from chessdada.db import pacing
from chessdada.live.feed.changes import publish
from chessdada.players import accounts
from chessdada.players.groups import groups
from chessdada.players.models import ClubGroup, Player
from chessdada.players.sign_in import first_passwords
from chessdada.players.topics import NAMES
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games.models import Game
from ratings.corrections import Correction, Grounds, Opening, may_be_opened
from ratings.ledger import Draft

REASON = "Imported from a roster"
HASHING_THREADS = 2  # Argon2 runs without the interpreter's lock.


@dataclass(frozen=True)
class Openings(Correction):
    """Opens many ratings in one draft, which takes far fewer queries than a draft for each."""

    openings: list[Opening]

    def players(self) -> Collection[int]:
        return [opening.player.id for opening in self.openings]

    def fill(self, draft: Draft) -> None:
        for opening in self.openings:
            opening.fill(draft)

    def finish(self, draft: Draft) -> None:
        """Send no notices, just as a single opening sends none."""


def slips_for(plan: Plan) -> list[Slip]:
    """Return a slip with a new password for each newcomer."""
    return [
        Slip(member.name, member.listed_name, member.group, first_passwords.generate())
        for member in plan.newcomers
    ]


def enrol(plan: Plan, slips: Sequence[Slip], organiser: str) -> Iterator[Sequence[Member | Known]]:
    """Store a plan that has no faults or open questions, and yield each transaction's rows.

    The newcomers are stored first, in the order of their slips.
    """
    by_handle = {slip.name: slip for slip in slips}
    assert plan.is_settled
    pace = pacing.Pace()
    for part in pacing.parts(plan.rows, Game.objects.live().exists):
        newcomers = [row for row in part if isinstance(row, Member)]
        theirs = [by_handle[member.name] for member in newcomers]
        # Hashing is slow, so it is all done before the transaction that moves would wait for.
        with ThreadPoolExecutor(HASHING_THREADS) as threads:
            players = list(threads.map(_unsaved, newcomers, theirs))
        try:
            with pace.transaction():
                audience.prepare_for_a_roster()
                _create(newcomers, players, organiser, plan.repeats)
                _update([row for row in part if isinstance(row, Known)], organiser)
        except IntegrityError:
            message = gettext("One of these usernames was taken just now. Import the list again.")
            raise Refusal(Code.NAME_TAKEN, message) from None
        yield part
    waiting.update(plan)


def _unsaved(member: Member, slip: Slip) -> Player:
    player = Player(username=slip.name, email=member.email)
    player.set_slip_password(slip.password)
    player.set_full_name(member.full_name, by_organiser=True)
    return player


def _create(
    newcomers: Sequence[Member], players: list[Player], organiser: str, repeats: Sequence[Member]
) -> None:
    pairs = list(zip(newcomers, Player.objects.bulk_create(players), strict=True))
    publish(NAMES())
    ids = {member.name: player.id for member, player in pairs}
    lines = (member for member in (*newcomers, *repeats) if member.name in ids)
    _add_to_groups([(member.group, ids[member.name]) for member in lines], imported=True)
    openings = [
        Opening(player, member.rating, member.games)
        for member, player in pairs
        if member.rating is not None
    ]
    if openings:
        Openings(openings).apply(Grounds(organiser, REASON))


def _update(known: Sequence[Known], organiser: str) -> None:
    for each in sorted(known, key=lambda each: each.account.id):  # Everyone locks in this order.
        if each.takes_name:
            accounts.change_full_name(each.account.id, each.member.full_name, by_organiser=True)
        if each.takes_rating and each.member.rating is not None:
            player = Player.objects.lock(each.account.id)[each.account.id]
            if may_be_opened(player.id):  # They may have played since the preview.
                opening = Opening(player, each.member.rating, each.member.games)
                opening.apply(Grounds(organiser, REASON))
    _add_to_groups([(each.member.group, each.account.id) for each in known if each.joins])
    admission.keep(
        Player.objects.filter(id__in=[each.account.id for each in known if each.is_kept])
    )
    for group in ClubGroup.objects.filter(
        name__in={name for each in known for name in each.leaves}
    ):
        leavers = [each.account.id for each in known if group.name in each.leaves]
        groups.remove_members(group, leavers)


def _add_to_groups(places: Sequence[tuple[str, int]], *, imported: bool = False) -> None:
    """Put each player in the group of that name, which is made if it is new."""
    joining = defaultdict(list)
    for name, player in places:
        if name:
            joining[name].append(player)
    for name, players in joining.items():
        group = ClubGroup.objects.filter(name=name).first() or groups.create(name)
        groups.add_members(group, players, imported=imported)

"""Creates accounts for a roster's new members, in one transaction."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from chessdada.club.roster.reading import Member
from chessdada.players import first_passwords
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from ratings.corrections import Correction, Grounds, Opening
from ratings.ledger import Draft

REASON = "Imported from a roster"


@dataclass(frozen=True)
class Plan:
    """What an import would do: who gets an account, and who has one already."""

    newcomers: list[Member]
    left_alone: list[str]  # a sentence for each member whose name has an account


@dataclass(frozen=True)
class Slip:
    """A new member with their first password, to be printed and handed out."""

    member: Member
    password: str


@dataclass(frozen=True)
class Openings(Correction):
    """Opens many ratings in one draft, which takes far fewer queries than a draft for each."""

    openings: list[Opening]

    def __str__(self) -> str:
        return "open the ratings of a roster"

    def players(self) -> Collection[int]:
        return [opening.player.id for opening in self.openings]

    def fill(self, draft: Draft) -> None:
        for opening in self.openings:
            opening.fill(draft)

    def finish(self, draft: Draft) -> None:
        """Send no notices, just as a single opening sends none."""


def plan(members: list[Member]) -> Plan:
    """Sort members into those who need an account and those whose name has one."""
    holders = Player.objects.named_any([member.name for member in members])
    held = {player.username.lower(): player for player in holders}
    return Plan(
        [each for each in members if each.name.lower() not in held],
        [
            _left_alone(each, held[each.name.lower()])
            for each in members
            if each.name.lower() in held
        ],
    )


def enrol(newcomers: list[Member], admin: str) -> list[Slip]:
    """Create the accounts and open their ratings. The slips hold the passwords' only copy."""
    slips = [Slip(member, first_passwords.generate()) for member in newcomers]
    # Hashing is slow, so it is all done before the transaction that moves would wait for.
    players = [
        Player(
            username=slip.member.name,
            email=slip.member.email,
            password=make_password(slip.password),
        )
        for slip in slips
    ]
    openings = [
        Opening(player, member.rating, member.games)
        for player, member in zip(players, newcomers, strict=True)
        if member.rating is not None
    ]
    try:
        with transaction.atomic():
            Player.objects.bulk_create(players)
            Openings(openings).apply(Grounds(admin, REASON))
    except IntegrityError:
        message = "One of these names was taken just now, so nothing was imported. Try again."
        raise Refusal(Code.NAME_TAKEN, message) from None
    return slips


def _left_alone(member: Member, holder: Player) -> str:
    sentence = f"Line {member.line}: {holder} has an account already, which is left as it is."
    if member.email and member.email.lower() != holder.email.lower():
        return f"{sentence} It does not have this email, so it may be someone else's."
    return sentence

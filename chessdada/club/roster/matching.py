"""The third step of importing a roster: finds who has an account, who is new, and who is in doubt.

A match is certain only by a handle that an organiser gave out, by an email address, or by a whole
name within one group, and only if nothing else on the line speaks against it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from chessdada.club import people
from chessdada.club.people import Account, People, is_written_alike
from chessdada.club.roster import likeness
from chessdada.club.roster.reading import Member
from chessdada.files.problems import Place
from chessdada.players.groups.groups import key_of
from chessdada.players.models import Player
from chessdada.players.names import full_names

MAX_POSSIBLE = 20


@dataclass
class Matches:
    """A line in neither dict is someone new. One in both is likely, and can be changed."""

    certain: dict[Place, Account] = field(default_factory=dict)
    possible: dict[Place, list[Account]] = field(default_factory=dict)


class Matcher:
    """Matches lines with every account, also those that the organiser may not see."""

    def __init__(self) -> None:
        self.people = People(Player.objects.filter(guest=False))
        self.groups = people.groups_of(None)
        self._likeness = likeness.Likeness(self.people)
        self._by_email = self.people.index(lambda account: [account.email.lower()])
        self._keys = {id: set(map(key_of, names)) for id, names in self.groups.items()}

    def is_in(self, account: Account, group: str) -> bool:
        """Say whether an account is in a group, or for "" whether it is in none."""
        keys = self._keys.get(account.id, set())
        return key_of(group) in keys if group else not keys

    def match(self, members: Sequence[Member]) -> Matches:
        """Match lines that are not known to repeat each other. Surer evidence goes first."""
        found = Matches()
        for member in members:
            if account := self._with_their_handle(member) or self._with_their_email(member):
                found.certain[member.place] = account
        taken = set(found.certain.values())
        seated: set[tuple[Account, str]] = set()  # Namesakes within a group are different people.

        def free(accounts: list[Account], member: Member) -> list[Account]:
            return [
                each
                for each in accounts
                if each not in taken and (each, member.group) not in seated
            ]

        for member in members:
            if member.place not in found.certain:
                for account in free(self._named_in_their_group(member), member)[:1]:
                    found.certain[member.place] = account
                    seated.add((account, member.group))
        for member in members:
            if member.place not in found.certain and (like := free(self._like(member), member)):
                found.possible[member.place] = like[:MAX_POSSIBLE]
        # If a person may have moved to another line's group, a namesake may have their old place.
        offered = {account for accounts in found.possible.values() for account in accounts}
        found.possible |= {
            place: [each] for place, each in found.certain.items() if each in offered
        }
        return found

    def _with_their_handle(self, member: Member) -> Account | None:
        account = self.people.by_handle.get(member.name.lower())
        if account is None or not self._is_vouched_for(account, member):
            return None
        if account.full_name and member.full_name:
            return account if _has_the_name(account, member) else None
        return None if _emails_differ(account, member) else account

    def _with_their_email(self, member: Member) -> Account | None:
        """Brothers and sisters can share an address, so the name must fit too."""
        for account in self.people.called(member.listed_name) if member.email else ():
            is_theirs = account.email.lower() == member.email.lower()
            if (
                is_theirs
                and _has_the_name(account, member)
                and self._is_vouched_for(account, member)
            ):
                return account
        return None

    def _named_in_their_group(self, member: Member) -> list[Account]:
        holder, name = self._holder(member), member.listed_name
        if member.name and not holder:  # A handle that is free may be a namesake's.
            return []
        named = [
            each for each in self.people.called(name) if is_written_alike(each.listed_name, name)
        ]
        if holder and not member.name:
            named.append(holder)
        return [
            account
            for account in named
            if self.is_in(account, member.group)
            and self._is_vouched_for(account, member)
            and not _emails_differ(account, member)
        ]

    def _like(self, member: Member) -> list[Account]:
        """Return every account that has something in common with a line."""
        found = [holder] if (holder := self._holder(member)) else []
        if len(sharers := self._by_email.get(member.email.lower(), [])) == 1:
            found += sharers  # An address that many have is a teacher's, and says nothing.
        found += self._likeness.anywhere(member.listed_name)
        found += [
            account
            for account in self._likeness.nearly(member.full_name)
            if self.is_in(account, member.group) and self._is_vouched_for(account, member)
        ]
        return list(dict.fromkeys(found))

    def _holder(self, member: Member) -> Account | None:
        """Return the account that has a line's handle, or whose handle is its one-word name."""
        return self.people.by_handle.get((member.name or member.full_name).lower())

    def _is_vouched_for(self, account: Account, member: Member) -> bool:
        """Anyone can register under a pupil's name, but only an organiser adds them to a group."""
        if not account.is_self_registered:
            return True
        return bool(member.group) and self.is_in(account, member.group)


def is_a_strangers(account: Account, member: Member) -> bool:
    """Say whether an account was self-registered, and shares only its handle with a line."""
    has_the_handle = account.name.lower() in (member.name.lower(), member.full_name.lower())
    ones, others = (full_names.folded(each.full_name).split() for each in (account, member))
    has_the_email = bool(member.email) and member.email.lower() == account.email.lower()
    shares_more = has_the_email or not set(ones).isdisjoint(others)
    return account.is_self_registered and has_the_handle and not shares_more


def _has_the_name(account: Account, member: Member) -> bool:
    """Say whether a line has an account's name, in a spelling that would not mend it."""
    old, new = account.listed_name, member.listed_name
    is_alike = full_names.in_any_order(old) == full_names.in_any_order(new)
    return is_alike and not likeness.is_better(new, old)


def _emails_differ(account: Account, member: Member) -> bool:
    return bool(account.email and member.email) and account.email.lower() != member.email.lower()

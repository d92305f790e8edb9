"""Finds which of a roster's people have an account already."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chessdada.club.roster.reading import Member
from chessdada.players import full_names, groups
from chessdada.players.models import Membership, Player
from chessdada.web.viewer import Viewer


@dataclass(frozen=True)
class Account:
    """What matching needs of a player. It holds nothing that the viewer may not see."""

    id: int
    name: str
    email: str
    full_name: str
    groups: tuple[str, ...]  # their names

    def is_in(self, group: str) -> bool:
        return groups.key_of(group) in map(groups.key_of, self.groups)


class Matcher:
    """Gives each account to one line at most, since namesakes in a file are different people."""

    def __init__(self, viewer: Viewer) -> None:
        self.by_handle = {account.name.lower(): account for account in _accounts(viewer)}
        self._by_full_name: dict[str, list[Account]] = defaultdict(list)
        for account in self.by_handle.values():
            if account.full_name:
                self._by_full_name[full_names.in_any_order(account.full_name)].append(account)
        self._matched: set[int] = set()

    def match(self, members: Sequence[Member]) -> dict[int, Account]:
        """Return the account of each line that is certain. Surer evidence goes first."""
        found: dict[int, Account] = {}
        tests: list[Callable[[Member], Account | None]] = [
            lambda member: self.by_handle.get(member.name.lower()),
            self._with_their_email,
            self._in_their_group,
        ]
        for test in tests:
            for member in members:
                if member.line not in found and (account := test(member)):
                    found[member.line] = account
                    self._matched.add(account.id)
        return found

    def namesakes(self, member: Member) -> list[Account]:
        """Return the accounts that no line has matched, and that have this person's name."""
        found = self._by_full_name.get(full_names.in_any_order(member.full_name), [])
        return [account for account in found if account.id not in self._matched]

    def possible(self, member: Member) -> list[Account]:
        """Return the `namesakes`, and any account whose handle is written as the full name."""
        holder = self.by_handle.get(member.full_name.lower())
        is_possible = holder and not holder.full_name and holder.id not in self._matched
        return self.namesakes(member) + ([holder] if holder and is_possible else [])

    def _with_their_email(self, member: Member) -> Account | None:
        email = member.email.lower()
        return next(
            (each for each in self.namesakes(member) if email and each.email == email), None
        )

    def _in_their_group(self, member: Member) -> Account | None:
        """Being in no group is a match too, unless the line gives another handle or email."""
        for account in self.namesakes(member):
            other_email = member.email and account.email not in ("", member.email.lower())
            in_none = not (member.group or account.groups or member.name or other_email)
            if in_none or (member.group and account.is_in(member.group)):
                return account
        return None


def _accounts(viewer: Viewer) -> list[Account]:
    their_groups = defaultdict(list)
    for player, group in Membership.objects.filter(viewer.group_is_seen()).values_list(
        "player", "group__name"
    ):
        their_groups[player].append(group)
    rows = Player.objects.filter(guest=False).order_by("id")
    return [
        Account(id, name, email.lower(), full_name, tuple(their_groups[id]))
        if viewer.sees_full_name(id)
        else Account(id, name, "", "", ())
        for id, name, email, full_name in rows.values_list("id", "username", "email", "full_name")
    ]

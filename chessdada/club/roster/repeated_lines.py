"""Finds the lines of one roster that name the same person, or that may do so.

Namesakes within one list are different people, unless a handle or an email address says otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from chessdada.club.people import is_written_alike
from chessdada.club.roster.reading import Member
from chessdada.files.problems import Place, Problem
from chessdada.files.sheets import quoted
from chessdada.players.names import full_names
from chessdada.words import gettext, joined

MAX_COMPARED = 20  # earlier lines with one name


@dataclass
class RepeatedLines:
    """Each dict gives an earlier line that has a later line's name."""

    same: dict[Place, Member] = field(default_factory=dict)
    in_doubt: dict[Place, Member] = field(default_factory=dict)  # It is in another group.
    namesakes: dict[Place, Member] = field(default_factory=dict)
    # The groups that mostly repeat other lines, as a team that is drawn from the classes does.
    repeating_groups: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)


def find(members: Sequence[Member]) -> RepeatedLines:
    found, by_handle = RepeatedLines(), dict[str, Place]()
    by_name: dict[str, list[Member]] = defaultdict(list)
    repeated_on: set[tuple[Place, str]] = set()  # A sheet repeats each line of another only once.
    for member in members:
        place, named = member.place, by_name[full_names.in_any_order(member.listed_name)]
        for earlier in named[-MAX_COMPARED:]:
            is_free = (earlier.place, place.sheet) not in repeated_on
            if _is_same(earlier, member) or (is_free and _is_on_both_sheets(earlier, member)):
                found.same[place] = earlier
                repeated_on.add((earlier.place, place.sheet))
                break
        else:
            alike = (each for each in named[:MAX_COMPARED] if not _can_be_told_apart(each, member))
            if elsewhere := [each for each in alike if each.group != member.group]:
                found.in_doubt[place] = elsewhere[0]
            elif named:
                found.namesakes[place] = named[-1]
            named.append(member)
            if member.name and (first := by_handle.setdefault(member.name.lower(), place)) != place:
                cause = gettext(
                    "%(name)s is on %(place)s too.",
                    name=quoted(member.name),
                    place=first.within_a_sentence,
                )
                found.problems.append(
                    Problem(joined([cause, gettext("Usernames must differ.")]), place)
                )
    sizes = Counter(member.group for member in members)
    doubts = Counter(member.group for member in members if member.place in found.in_doubt)
    found.repeating_groups = {
        group for group, count in doubts.items() if count > max(1, sizes[group] / 2)
    }
    return found


def _can_be_told_apart(one: Member, other: Member) -> bool:
    return bool((one.name and other.name) or (one.email and other.email))


def _is_same(one: Member, other: Member) -> bool:
    """Say whether two lines with one name share a handle or an email address too."""
    if one.name and other.name:
        # Within one sheet, a bare handle that comes twice may be a slip for another person's.
        is_plain = bool(one.full_name) or one.place.sheet != other.place.sheet
        return is_plain and one.name.lower() == other.name.lower()
    return bool(one.email) and one.email.lower() == other.email.lower()


def _is_on_both_sheets(one: Member, other: Member) -> bool:
    """Say whether two sheets, such as two seasons, have the same name in the same group."""
    return (
        one.place.sheet != other.place.sheet
        and one.group == other.group
        and is_written_alike(one.listed_name, other.listed_name)
        and not _can_be_told_apart(one, other)
    )

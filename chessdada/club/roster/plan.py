"""What importing a roster would do: who gets an account, and who has one already."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from chessdada.club.people import Account
from chessdada.club.questions import Question, option
from chessdada.club.roster.reading import Member
from chessdada.files.problems import Place, Problem
from chessdada.files.sheets import quoted
from chessdada.words import gettext


@dataclass(frozen=True)
class Known:
    """A line whose person has an account. Its password and email always stay."""

    member: Member
    account: Account
    groups: tuple[str, ...] = ()  # the names of those that it is in now
    joins: bool = False  # the line's group
    takes_name: bool = False  # It has no full name, or the line mends it.
    is_kept: bool = False  # They registered themselves, and are now known to belong here.
    caution: str = ""
    leaves: tuple[str, ...] = ()  # the names of groups
    takes_rating: bool = False  # It has no rating history, and the organiser said who it is.

    @property
    def changes(self) -> bool:
        return self.joins or self.takes_name or self.takes_rating or self.is_kept

    def __str__(self) -> str:
        name, group, full_name = self.account.name, self.member.group, self.member.full_name
        done = [gettext("It joins %(group)s.", group=group)] * self.joins
        done += [gettext("It leaves %(group)s.", group=group) for group in self.leaves]
        done += [
            gettext("It gets the full name %(full_name)s.", full_name=full_name)
        ] * self.takes_name
        if self.takes_rating:
            done.append(gettext("It starts with the rating %(rating)s.", rating=self.member.rating))
        elif done and self.member.rating not in (None, self.account.rating):
            done.append(gettext("It keeps the rating that it has."))
        unchanged = (
            gettext("It counts as a member’s.") if self.is_kept else gettext("It is left as it is.")
        )
        start = gettext("%(name)s has an account already.", name=name)
        return self.member.place.before(start, *done or [unchanged], self.caution)


@dataclass(frozen=True)
class Erased:
    """A line that has the name of an erased account. It is left out unless the person is back."""

    member: Member
    has_rejoined: bool

    def __str__(self) -> str:
        who, place = quoted(self.member.listed_name), self.member.place
        return (
            f"{place}: {who} is left out, because an account with that name was erased. "
            f"If they have rejoined, or this is someone else, add {option('rejoined', place.key)}."
        )


@dataclass
class Plan:
    newcomers: list[Member] = field(default_factory=list)  # each with a handle
    repeats: list[Member] = field(default_factory=list)  # later lines, with a newcomer's handle
    namesakes: list[tuple[Member, Member]] = field(default_factory=list)  # with the earlier line
    known: list[Known] = field(default_factory=list)
    waiting: list[Member] = field(default_factory=list)  # for a site organiser
    questions: list[Question] = field(default_factory=list)
    erased: list[Erased] = field(default_factory=list)
    new_groups: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    faults: dict[Place, str] = field(default_factory=dict)  # in handles that were typed

    @property
    def members(self) -> list[Member]:
        """The lines that get their place from this import."""
        return [*self.newcomers, *self.repeats, *(each.member for each in self.known)]

    @property
    def waiting_names(self) -> list[str]:
        return [member.listed_name for member in self.waiting]

    @property
    def rows(self) -> list[Member | Known]:
        """The accounts to make, and then those to change."""
        return [*self.newcomers, *self.updates]

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if question.is_open]

    @property
    def is_settled(self) -> bool:
        return not (self.problems or self.faults or self.unanswered)

    @property
    def has_work(self) -> bool:
        return bool(self.rows or self.waiting or self.unanswered)

    @property
    def left_out(self) -> list[Erased]:
        return [each for each in self.erased if not each.has_rejoined]

    @property
    def updates(self) -> list[Known]:
        return [known for known in self.known if known.changes]

    @property
    def former_groups(self) -> list[str]:
        """The names of the groups that those who join another are in, but are not listed in."""
        return sorted({name for _, names in self._movers() for name in names})

    def move_out_of(self, groups: Collection[str]) -> None:
        """Have those who join a group leave any of these."""
        for place, names in self._movers():
            leaves = tuple(name for name in names if name in groups)
            self.known[place] = replace(self.known[place], leaves=leaves)

    def notes(self) -> list[str]:
        """Return a sentence for each line that makes no account of its own."""
        return [
            *map(str, self.known),
            *(
                each.place.before(
                    gettext("%(name)s is listed again, and gets one account.", name=each.name)
                )
                for each in self.repeats
            ),
        ]

    def notes_on_namesakes(self) -> list[str]:
        return [
            each.place.before(
                gettext(
                    "%(name)s is on %(place)s too.",
                    name=quoted(each.listed_name),
                    place=earlier.place.within_a_sentence,
                ),
                gettext("They are taken for two people, so leave one line out if they are not."),
            )
            for each, earlier in self.namesakes
        ]

    def _movers(self) -> list[tuple[int, list[str]]]:
        listed = {(each.account, each.member.group) for each in self.known}
        return [
            (place, [name for name in each.groups if (each.account, name) not in listed])
            for place, each in enumerate(self.known)
            if each.joins
        ]

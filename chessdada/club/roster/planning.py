"""Works out what importing a roster would do: who gets an account, and who has one already."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from chessdada.club.erased_names import ErasedIndex
from chessdada.club.faults import BadLines
from chessdada.club.roster import cells
from chessdada.club.roster.handles import Proposer
from chessdada.club.roster.matching import Account, Matcher
from chessdada.club.roster.reading import Member
from chessdada.files.sheets import quoted
from chessdada.players import authority, full_names, groups
from chessdada.refusal import Code, Refusal
from chessdada.web.viewer import Viewer

SOMEONE_NEW = "+"  # as an answer. Any other answer is a handle.


@dataclass(frozen=True)
class Known:
    """A line whose person has an account. Its password, email and rating always stay."""

    member: Member
    account: Account
    joins: bool = False  # the line's group
    takes_name: bool = False  # It has no full name, and the line has one.
    caution: str = ""
    leaves: tuple[str, ...] = ()  # the names of groups

    @property
    def changes(self) -> bool:
        return self.joins or self.takes_name

    def __str__(self) -> str:
        done = [f"joins {self.member.group}"] * self.joins
        done += [f"leaves {group}" for group in self.leaves]
        done += [f"gets the full name {self.member.full_name}"] * self.takes_name
        fate = " and ".join(done) or "is left as it is"
        start = f"Line {self.member.line}: {self.account.name} has an account already"
        return f"{start}, which {fate}. {self.caution}".strip()


@dataclass(frozen=True)
class Question:
    """A line that shares only its full name with some accounts."""

    member: Member
    accounts: list[Account]
    answer: str = ""

    def __str__(self) -> str:
        who = " or ".join(account.name for account in self.accounts[:5])
        return (
            f"Line {self.member.line}: {quoted(self.member.full_name)} may be {who}, or someone "
            "else. Put the right handle in a “username” column, or import on the site, which asks."
        )


@dataclass(frozen=True)
class Erased:
    """A line that has the name of an erased account. It is left out unless the person is back."""

    member: Member
    has_rejoined: bool

    def __str__(self) -> str:
        who, line = quoted(self.member.full_name or self.member.name), self.member.line
        return (
            f"Line {line}: {who} is left out, because an account with that name was erased. "
            f"If they have rejoined, or this is someone else, add --rejoined {line}."
        )


@dataclass
class Plan:
    newcomers: list[Member] = field(default_factory=list)  # each with a handle
    known: list[Known] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    erased: list[Erased] = field(default_factory=list)
    new_groups: list[str] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)  # in handles that were typed, by line

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    @property
    def left_out(self) -> list[Erased]:
        return [each for each in self.erased if not each.has_rejoined]

    @property
    def updates(self) -> list[Known]:
        return [known for known in self.known if known.changes]

    @property
    def former_groups(self) -> list[str]:
        """The names of the groups that those who join another are in now."""
        return sorted({name for each in self.known if each.joins for name in each.account.groups})

    def move_out_of(self, groups: Collection[str]) -> None:
        """Have those who join a group leave any of these."""
        self.known = [
            replace(each, leaves=tuple(name for name in each.account.groups if name in groups))
            if each.joins
            else each
            for each in self.known
        ]


class Planner:
    """Plans one roster for one organiser. It changes nothing."""

    def __init__(self, members: Sequence[Member], viewer: Viewer, *, may_rate: bool = True) -> None:
        self._viewer, self._may_rate = viewer, may_rate
        self._groups = {key: group.name for key, group in groups.by_name().items()}
        self._members = self._with_groups(members)
        self._matcher, self._erased = Matcher(viewer), ErasedIndex()
        self._matches = self._matcher.match(self._members)
        self._editable = set(authority.editable(viewer).values_list("id", flat=True))

    def plan(
        self,
        handles: Mapping[int, str] | None = None,
        answers: Mapping[int, str] | None = None,
        rejoined: Collection[int] = (),
    ) -> Plan:
        """Return the plan, with what the organiser has said about some of the lines."""
        plan, handles, answers = Plan(), handles or {}, answers or {}
        proposer = Proposer({*self._matcher.by_handle, *(m.name.lower() for m in self._members)})
        chosen: set[str] = set()
        for member in self._members:
            if account := self._matches.get(member.line):
                plan.known.append(self._known(member, account))
                continue
            handle = member.name or proposer.propose(member.stem)
            if possible := self._matcher.possible(member):
                free = {each.name: each for each in possible if each.name not in chosen}
                answer = answers.get(member.line, "")
                answer = answer if answer in (*free, SOMEONE_NEW) else ""
                plan.questions.append(Question(member, possible, answer))
                if answer in free:
                    chosen.add(answer)
                    plan.known.append(self._known(member, free[answer], is_confirmed=True))
                if answer != SOMEONE_NEW:
                    continue
            if self._erased.find(member.full_name or member.name):
                plan.erased.append(Erased(member, member.line in rejoined))
                if member.line not in rejoined:
                    continue
            plan.newcomers.append(replace(member, name=handles.get(member.line) or handle))
        joining = [*plan.newcomers, *(known.member for known in plan.known if known.joins)]
        named = dict.fromkeys(member.group for member in joining if member.group)
        plan.new_groups = [name for name in named if groups.key_of(name) not in self._groups]
        plan.faults = self._faults_in_handles(plan.newcomers)
        self._check_ratings(plan.newcomers)
        return plan

    def _with_groups(self, members: Sequence[Member]) -> list[Member]:
        """Give each group one spelling, and refuse any that the organiser does not look after."""
        theirs = {groups.key_of(group.name) for group in authority.organised(self._viewer)}
        if not self._viewer.organises_site:
            faults = [
                f"Line {member.line}: {quoted(member.group)} is not one of your groups."
                if member.group
                else f"Line {member.line}: The group is missing. Choose one of yours."
                for member in members
                if groups.key_of(member.group) not in theirs
            ]
            if faults:
                raise BadLines(faults, Code.FORBIDDEN)
        spellings = dict(self._groups)
        return [
            replace(member, group=spellings.setdefault(groups.key_of(member.group), member.group))
            for member in members
        ]

    def _known(self, member: Member, account: Account, *, is_confirmed: bool = False) -> Known:
        would_join = bool(member.group) and not account.is_in(member.group)
        if account.id not in self._editable:
            return Known(member, account, caution="You may not change it." if would_join else "")
        if not is_confirmed and (doubt := _doubt(member, account)):
            caution = f"It does not have this {doubt}, so it may be someone else's."
            return Known(member, account, caution=caution)
        joins = would_join and self._viewer.organises_site
        caution = f"Only a site organiser can add it to {member.group}." * (
            would_join and not joins
        )
        return Known(
            member, account, joins, bool(member.full_name and not account.full_name), caution
        )

    def _faults_in_handles(self, newcomers: Sequence[Member]) -> dict[int, str]:
        faults, lines = {}, dict[str, int]()
        for member in newcomers:
            try:
                cells.handle(member.name)
            except Refusal as refusal:
                faults[member.line] = refusal.message
            if member.name.lower() in self._matcher.by_handle:
                faults[member.line] = f"{quoted(member.name)} is taken."
            elif (first := lines.setdefault(member.name.lower(), member.line)) != member.line:
                faults[member.line] = f"{quoted(member.name)} is on line {first} too."
        return faults

    def _check_ratings(self, newcomers: Sequence[Member]) -> None:
        rated = next((member for member in newcomers if member.rating is not None), None)
        if rated and not self._may_rate:
            cause = "Giving a rating needs the permission to correct ratings, which you lack."
            raise Refusal(Code.FORBIDDEN, f"Line {rated.line}: {cause} Leave the ratings out.")


def _doubt(member: Member, account: Account) -> str:
    """Name what speaks against an account that has a line's handle, if anything does."""
    if account.full_name and member.full_name:
        alike = full_names.in_any_order(account.full_name) == full_names.in_any_order(
            member.full_name
        )
        return "" if alike else "full name"
    return "email" if member.email and member.email.lower() != account.email else ""

"""Works out what importing a roster would do, given the organiser's answers."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from chessdada.club import people
from chessdada.club.erasing.erased_names import ErasedIndex
from chessdada.club.people import Account
from chessdada.club.questions import Answers, Question
from chessdada.club.roster import asking, cells, likeness, repeated_lines
from chessdada.club.roster.asking import SAME_AS_ABOVE, SOMEONE_NEW
from chessdada.club.roster.handles import Proposer
from chessdada.club.roster.matching import Matcher
from chessdada.club.roster.plan import Erased, Known, Plan
from chessdada.club.roster.reading import Member
from chessdada.files.problems import Place, Problem
from chessdada.files.sheets import quoted
from chessdada.players.groups import authority, groups
from chessdada.players.names import full_names
from chessdada.refusal import Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from ratings.corrections import may_be_opened


class Planner:
    """Plans one roster for one organiser. It changes nothing."""

    def __init__(
        self,
        members: Sequence[Member],
        viewer: Viewer,
        *,
        may_rate: bool = True,
        named: Mapping[str, str] | None = None,
    ) -> None:
        """`named` has the handles that a command's user has given for lines, by their keys."""
        self._viewer, self._may_rate = viewer, may_rate
        self._groups = [group.name for group in authority.organised(viewer).order_by("-id")]
        self._members, self._problems = self._with_groups(members)
        self._repeated = repeated_lines.find(self._members)
        self._matcher, self._erased = Matcher(), ErasedIndex()
        self._matches = self._matcher.match(
            [member for member in self._members if member.place not in self._repeated.same]
        )
        self._offer_named_accounts(named or {})
        self._editable = set(authority.editable(viewer).values_list("id", flat=True))
        self._asked = list(self._questions())

    def plan(
        self,
        answers: Answers | None = None,
        handles: Mapping[str, str] | None = None,
        rejoined: Collection[str] = (),
    ) -> Plan:
        """Return the plan, with what the organiser has said about some of the lines."""
        questions = asking.answered(self._asked, answers or {})
        plan = Plan(questions=list(questions.values()))
        proposals = self._proposed_handles(questions.keys())
        settled: dict[Place, Account | Member] = {}  # as an account, or as a newcomer
        for member in self._members:
            place, question = member.place, questions.get(member.place)
            match self._who_is(member, question, settled):
                case Account() as account:
                    settled[place] = account
                    self._add_known(plan, member, account, is_confirmed=question is not None)
                case Member() as newcomer:
                    settled[place] = newcomer
                    plan.repeats.append(replace(member, name=newcomer.name))
                case asking.ASK_SITE_ORGANISER:
                    plan.waiting.append(member)
                case asking.SOMEONE_NEW if not self._is_left_out(plan, member, rejoined):
                    handle = (handles or {}).get(place.key) or proposals[place]
                    settled[place] = self._add_newcomer(plan, member, handle)
        plan.newcomers = _without_needless_names(plan.newcomers)
        joining = [*plan.newcomers, *plan.repeats, *(each.member for each in plan.updates)]
        named = dict.fromkeys(member.group for member in joining if member.group)
        plan.new_groups = [name for name in named if name not in self._groups]
        plan.faults = self._faults_in_handles(plan.newcomers)
        plan.problems = [
            *self._problems,
            *self._repeated.problems,
            *self._forbidden_ratings(plan.newcomers),
        ]
        return plan

    def _with_groups(self, members: Sequence[Member]) -> tuple[list[Member], list[Problem]]:
        """Give each group one spelling, and refuse any that the organiser does not look after."""
        spellings = {groups.key_of(name): name for name in self._groups}
        kept, problems, existing = [], [], set(self._groups)
        for member in members:
            key = groups.key_of(member.group)
            if member.group in existing:
                kept.append(member)
            elif self._viewer.organises_site or key in spellings:
                kept.append(replace(member, group=spellings.setdefault(key, member.group)))
            else:
                missing = gettext("The group is missing. Choose one of yours.")
                cause = (
                    gettext("%(group)s is not one of your groups.", group=quoted(member.group))
                    if key
                    else missing
                )
                problems.append(Problem(cause, member.place, code=Code.FORBIDDEN))
        return kept, problems

    def _offer_named_accounts(self, named: Mapping[str, str]) -> None:
        """Make each account its line's one candidate, however unlike their names are."""
        places = {member.place.key: member.place for member in self._members}
        for key, handle in named.items():
            account = self._matcher.people.by_handle.get(handle.lower())
            if key not in places:
                self._problems.append(Problem(f"--same: nobody is listed on line {quoted(key)}."))
            elif account is None:
                cause = f"--same: no member has the username {quoted(handle)}."
                self._problems.append(Problem(cause, places[key]))
            elif self._matches.certain.get(places[key]) != account:
                self._matches.certain.pop(places[key], None)
                self._matches.possible[places[key]] = [account]

    def _questions(self) -> Iterator[tuple[Member, Question]]:
        matches, repeated = self._matches, self._repeated
        theirs = set(authority.members(self._viewer).values_list("id", flat=True))
        offered = {
            each for found in matches.possible.values() for each in found if each.id in theirs
        }
        details = people.details(offered, self._viewer)
        for member in self._members:
            certain = matches.certain.get(member.place)
            if possible := matches.possible.get(member.place):
                yield member, asking.about_accounts(member, possible, details, certain)
            elif not certain and (earlier := repeated.in_doubt.get(member.place)):
                is_new = member.group not in repeated.repeating_groups
                yield member, asking.about_an_earlier_line(member, earlier, is_likely_new=is_new)

    def _proposed_handles(self, in_doubt: Collection[Place]) -> dict[Place, str]:
        """Return a handle for each line that may be new, so that no answer changes another's."""
        taken, proposals = self._matcher.people.by_handle, {}
        proposer = Proposer({*taken, *(member.name.lower() for member in self._members)})
        for member in self._members:
            is_known = member.place in self._matches.certain or member.place in self._repeated.same
            if member.place in in_doubt or not is_known:
                is_free = member.name and member.name.lower() not in taken
                stem = member.name or member.stem
                proposals[member.place] = member.name if is_free else proposer.propose(stem)
        return proposals

    def _who_is(
        self, member: Member, question: Question | None, settled: Mapping[Place, Account | Member]
    ) -> Account | Member | str:
        """Return a line's account, or the newcomer whom it repeats, or else what was answered."""
        if earlier := self._repeated.same.get(member.place):
            return settled.get(earlier.place, "")
        if question is None:
            return self._matches.certain.get(member.place, SOMEONE_NEW)
        if question.outcome == SAME_AS_ABOVE:
            return settled.get(self._repeated.in_doubt[member.place].place, SOMEONE_NEW)
        return self._matcher.people.by_handle.get(question.outcome.lower(), question.outcome)

    def _add_newcomer(self, plan: Plan, member: Member, handle: str) -> Member:
        if earlier := self._repeated.namesakes.get(member.place):
            plan.namesakes.append((member, earlier))
        # Whoever does not get their listed handle is known by it when the list comes again.
        full_name = member.full_name if handle == member.name else member.listed_name
        plan.newcomers.append(newcomer := replace(member, name=handle, full_name=full_name))
        return newcomer

    def _add_known(
        self, plan: Plan, member: Member, account: Account, *, is_confirmed: bool
    ) -> None:
        would_join = bool(member.group) and not self._matcher.is_in(account, member.group)
        if would_join and not self._viewer.organises_site:
            plan.waiting.append(replace(member, name=account.name) if is_confirmed else member)
            return
        if account.id not in self._editable:
            caution = gettext("You may not change it.") if would_join else ""
            plan.known.append(Known(member, account, caution=caution))
            return
        is_new_name = not people.is_written_alike(member.listed_name, account.listed_name)
        is_better = is_confirmed and likeness.is_better(member.full_name, account.full_name)
        takes_name = bool(member.full_name) and is_new_name and (is_better or not account.full_name)
        is_kept = is_confirmed and account.is_self_registered and self._viewer.organises_site
        groups_now = tuple(self._matcher.groups[account.id])
        known = Known(member, account, groups_now, would_join, takes_name, is_kept)
        if is_confirmed and self._may_rate and member.rating is not None:
            is_given = any(each.takes_rating for each in plan.known if each.account == account)
            known = replace(known, takes_rating=not is_given and may_be_opened(account.id))
        plan.known.append(known)

    def _is_left_out(self, plan: Plan, member: Member, rejoined: Collection[str]) -> bool:
        if not self._erased.find(member.listed_name):
            return False
        plan.erased.append(erased := Erased(member, member.place.key in rejoined))
        return not erased.has_rejoined

    def _faults_in_handles(self, newcomers: Sequence[Member]) -> dict[Place, str]:
        faults, places = {}, dict[str, Place]()
        for member in newcomers:
            try:
                cells.handle(member.name)
            except Refusal as refusal:
                faults[member.place] = refusal.message
            if member.name.lower() in self._matcher.people.by_handle:
                faults[member.place] = gettext("%(name)s is taken.", name=quoted(member.name))
            elif (first := places.setdefault(member.name.lower(), member.place)) != member.place:
                faults[member.place] = gettext(
                    "%(name)s is on %(place)s too.",
                    name=quoted(member.name),
                    place=first.within_a_sentence,
                )
        return faults

    def _forbidden_ratings(self, newcomers: Sequence[Member]) -> list[Problem]:
        rated = next((member for member in newcomers if member.rating is not None), None)
        if self._may_rate or rated is None:
            return []
        cause = gettext("Giving a rating needs the permission to correct ratings, which you lack.")
        return [
            Problem(
                rated.place.before(cause, gettext("Leave the ratings out.")), code=Code.FORBIDDEN
            )
        ]


def _without_needless_names(newcomers: list[Member]) -> list[Member]:
    """Drop a full name that only repeats the handle, unless it is someone else's name too."""
    counts = Counter(full_names.in_any_order(member.full_name) for member in newcomers)
    return [
        replace(member, full_name="")
        if member.full_name == member.name and counts[full_names.in_any_order(member.name)] == 1
        else member
        for member in newcomers
    ]

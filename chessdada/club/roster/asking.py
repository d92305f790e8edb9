"""Words the questions about who a roster's lines are, and takes their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from chessdada.club.people import Account
from chessdada.club.questions import THE_ONLY_ONE, THE_REST, Answers, Choice, Question, option
from chessdada.club.roster.matching import is_a_strangers
from chessdada.club.roster.reading import Member
from chessdada.files.problems import Place
from chessdada.files.sheets import quoted
from chessdada.words import gettext, gettext_lazy, or_list

# These are answers. Any other answer is a handle.
SOMEONE_NEW, SAME_AS_ABOVE, ASK_SITE_ORGANISER = "+", "^", "?"

_NEW = Choice(SOMEONE_NEW, gettext_lazy("No, make a new account"))


def about_accounts(
    member: Member, possible: list[Account], details: Mapping[Account, str], likely: Account | None
) -> Question:
    """Ask which account is a line's. Only those with `details` may be shown to this organiser."""
    key, shown = member.place.key, [each for each in possible if each in details]
    choices = [
        Choice(each.name, gettext("Yes, this is %(each)s", each=each), details[each])
        for each in shown
    ]
    labels, default = [each.name for each in shown[:5]], ""
    if len(shown) < len(possible):
        choices.append(
            Choice(ASK_SITE_ORGANISER, gettext("Ask a site organiser, who can move them here"))
        )
        labels.append(gettext("a member outside your groups"))
        default = "" if shown else ASK_SITE_ORGANISER
    if likely:
        default = likely.name
    elif all(is_a_strangers(each, member) for each in possible):
        default = SOMEONE_NEW
    same = option("same", f"{key}={shown[0].name if len(shown) == 1 else 'HANDLE'}")
    return Question(
        key,
        member.place,
        gettext(
            "%(member)s may be %(names)s, or someone new.",
            member=_named(member),
            names=or_list(labels),
        ),
        f"Say which with {same} or {option('new', key)}.",
        [*choices, _NEW],
        default=default,
        is_a_guess=likely is not None,
    )


def about_an_earlier_line(member: Member, earlier: Member, *, is_likely_new: bool) -> Question:
    key, who, place = member.place.key, _named(member), earlier.place.within_a_sentence
    text = gettext("%(who)s may be the same person as on %(place)s.", who=who, place=place)
    if earlier.group:
        text = gettext(
            "%(who)s may be the same person as on %(place)s, in %(group)s.",
            who=who,
            place=place,
            group=earlier.group,
        )
    return Question(
        key,
        member.place,
        text,
        f"If so, give {option('same', key)}. If not, give {option('new', key)}.",
        [Choice(SAME_AS_ABOVE, gettext("Yes, it is one person in both groups")), _NEW],
        default=SOMEONE_NEW if is_likely_new else "",
        is_a_guess=is_likely_new,
    )


def answered(asked: Sequence[tuple[Member, Question]], answers: Answers) -> dict[Place, Question]:
    """Return the questions with their answers. Within a group, no two lines get one account."""
    questions, given = {}, set[tuple[str, str]]()
    for member, question in asked:
        for_the_rest = answers.get(THE_REST, "") if question.is_open else ""
        said = answers.get(question.key) or for_the_rest
        if said == THE_ONLY_ONE and len(question.choices) == 2:
            said = question.choices[0].value
        answer = question.value_of(said)
        if (answer, member.group) in given:
            answer = ""
        elif answer not in ("", SOMEONE_NEW, SAME_AS_ABOVE, ASK_SITE_ORGANISER):
            given.add((answer, member.group))
        questions[member.place] = replace(question, answer=answer)
    return questions


def _named(member: Member) -> str:
    name = quoted(member.listed_name)
    return gettext("%(name)s in %(group)s", name=name, group=member.group) if member.group else name

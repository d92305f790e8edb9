"""The third step of importing results, for names: finds the member whom each one means."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

from django.db.models import QuerySet

from chessdada.club import people
from chessdada.club.people import Account, People
from chessdada.club.questions import THE_ONLY_ONE, THE_REST, Answers, Choice, Question, option
from chessdada.club.results.written import Written
from chessdada.files import names
from chessdada.files.problems import Place
from chessdada.files.sheets import quoted, shortened
from chessdada.players.groups import authority, groups
from chessdada.players.models import Player
from chessdada.players.names import full_names
from chessdada.refusal import BadMessage, Code
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, joined, ngettext, or_list

# These are answers. Any other answer names a member.
EACH_LINE, LEAVE_OUT = "*", "/"
MAX_SUGGESTED = 100  # Finding the nearest members is slow, so later names go without.
MAX_NAMESAKES = 20


def playable(viewer: Viewer) -> QuerySet[Player]:
    """Return those whose games an organiser may record."""
    return authority.members(viewer).filter(is_active=True, bot=False)


def name_in(cell: str) -> str:
    return " ".join(cell[:200].split())


def key_of(name: str) -> str:
    """Return the key of the question about a name, wherever that stands."""
    return f"name:{name}"


class Players:
    """Answers who played on each line, and collects the questions that it has to ask."""

    def __init__(
        self, games: Sequence[Written], viewer: Viewer, answers: Answers, *, has_handles: bool
    ) -> None:
        """With `has_handles`, a handle is certain even where it is also someone else's name."""
        self._viewer, self._answers, self._has_handles = viewer, answers, has_handles
        # The suspended are among them, so that their games never go to a namesake.
        self._people = People(authority.members(viewer).filter(bot=False))
        self.called, self.name_of = cache(self._called), cache(self._name_of)
        self._candidates, self._offered = cache(self._find_candidates), cache(self._find_offered)
        cells = (cell for game in games for cell in (game.white, game.black))
        self._counts = Counter(map(self.name_of, cells))
        self._has_family_names_first = any(map(self._is_reversed, self._counts))
        self._questions: dict[str, dict[str, Question]] = defaultdict(dict)  # by name and by key
        self._choices: dict[str, list[Account]] = {}  # by the questions' keys

    def member(self, game: Written, side: str) -> Account | str:
        """Return a side's member, or `LEAVE_OUT`, or "" while that is an open question."""
        white, black = self.name_of(game.white), self.name_of(game.black)
        name, place = white if side == "White" else black, game.place
        if not name:
            raise BadMessage(
                gettext("White’s name is missing.")
                if side == "White"
                else gettext("Black’s name is missing.")
            )
        key, found = f"{place.key}:{side.lower()}", self._candidates(name)
        is_named, is_lined = key_of(name) in self._answers, key in self._answers
        if len(found) == 1 and not (is_named or is_lined):
            return found[0]
        outcome = self._about_a_name(name, place).outcome if is_named or not is_lined else ""
        is_a_meeting = white == black and len(self._offered(name)) > 1 and outcome != LEAVE_OUT
        if is_lined or is_a_meeting or outcome == EACH_LINE:
            outcome = self._about_a_line(name, game, side, key).outcome
        return self._people.by_handle.get(outcome.lower(), outcome)

    def is_known(self, name: str) -> bool:
        """Say whether a name is a member's, or the organiser has said whose it is."""
        return bool(self.called(name)) or key_of(name) in self._answers

    def questions(self) -> list[Question]:
        """Return the questions, each name's together, with what tells their choices apart."""
        shown = {account for accounts in self._choices.values() for account in accounts}
        details = people.details(shown, self._viewer)
        choices = {each: Choice(each.name, str(each), details[each]) for each in shown}
        return [
            replace(
                question, choices=[*map(choices.__getitem__, self._choices[key]), *question.choices]
            )
            for by_key in self._questions.values()
            for key, question in by_key.items()
        ]

    def _name_of(self, cell: str) -> str:
        """Return a cell's name, without the number, title or rating that may stand beside it."""
        name = name_in(cell)
        return name if self.called(name) else names.without_marks(name)[0]

    def _called(self, name: str) -> list[Account]:
        found = self._people.find(name)
        is_a_handle = len(found) == 1 and found[0].name.lower() == name.lower()
        if is_a_handle and not self._has_handles:  # `Oliver` may be the first name of `Oliver2`.
            return list(dict.fromkeys([*found, *self._people.called(name)]))
        return found or self._called_in_a_group(name)

    def _called_in_a_group(self, cell: str) -> list[Account]:
        """Return those whom a cell names with their group, as `Sam Taylor (5A)` does."""
        parts = re.fullmatch(r"(.+?)[ ,]*\(([^()]+)\)|(.+?),? (\d\S*)", cell)
        name, group = filter(None, parts.groups()) if parts else ("", "")
        return [
            account
            for account in self._people.called(name)
            if groups.key_of(group) in map(groups.key_of, self._groups[account.id])
        ]

    @cached_property
    def _groups(self) -> dict[int, list[str]]:
        return people.groups_of(None, self._viewer)

    def _is_reversed(self, name: str) -> bool:
        """Say whether a cell has a member's name with the family name first, but no comma."""
        found = self.called(name)
        if len(found) != 1 or "," in name or " " not in name:
            return False
        return _first_word(name) != _first_word(found[0].listed_name)

    def _find_candidates(self, name: str) -> list[Account]:
        """Return those whom a name may mean. A plain order tells Wang Li from Li Wang."""
        found = self.called(name)
        if len(found) < 2 or " " not in name or ("," not in name and self._has_family_names_first):
            return found
        first = _first_word(" ".join(names.given_and_family(name)))
        return [each for each in found if _first_word(each.listed_name) == first] or found

    def _find_offered(self, name: str) -> list[Account]:
        if found := self._candidates(name):
            return found[:MAX_NAMESAKES]
        return self._people.nearest(name) if len(self._questions) <= MAX_SUGGESTED else []

    def _about_a_name(self, name: str, place: Place) -> Question:
        if asked := self._questions[name].get(key_of(name)):
            return asked
        found, offered = self._candidates(name), self._offered(name)
        naming = option("player", f"{name}=USERNAME")
        advice = f"Say who it is with {naming}, or give --skip unknown."
        question = Question(key_of(name), place, "", advice, name=name, takes_any_member=not found)
        answer = self._answers.get(question.key, "")
        if len(found) > 1:
            question.text = gettext(
                "Several members are called %(name)s. If all these games are one person’s, say "
                "whose.",
                name=quoted(name),
            )
            question.default, question.is_a_guess = EACH_LINE, True
        elif found:
            question.text = gettext("A member is called %(name)s.", name=quoted(name))
        else:
            question.text, question.code = self._why_unknown(name)
            if offered:
                question.text = joined(
                    [question.text, gettext("Do you mean %(names)s?", names=or_list(offered))]
                )
            answer = answer or self._answers.get(f"{THE_REST}:names", "")
        if len(offered) > 1:
            question.choices.append(
                Choice(EACH_LINE, gettext("It differs, so ask about each game"))
            )
        count = self._counts[name]
        question.choices.append(
            Choice(
                LEAVE_OUT,
                ngettext("Leave out their game", "Leave out their %(count)s games", count),
            )
        )
        if answer == THE_ONLY_ONE:
            answer = offered[0].name if len(offered) == 1 else ""
        return self._keep(question, answer)

    def _about_a_line(self, name: str, game: Written, side: str, key: str) -> Question:
        place = game.place
        what = gettext(
            "%(white)s against %(black)s", white=quoted(game.white), black=quoted(game.black)
        )
        what += f" ({shortened(game.date)})" if game.date else ""
        who = " or ".join(map(str, self._offered(name)[:5])) or "anyone"
        own, every = (
            option(side.lower(), f"{place.key}=USERNAME"),
            option("player", f"{name}=USERNAME"),
        )
        question = Question(
            key,
            place,
            gettext("Who had White in %(what)s?", what=what)
            if side == "White"
            else gettext("Who had Black in %(what)s?", what=what),
            f"It may be {who}. Say which with {own}, or for every line with {every}.",
            [Choice(LEAVE_OUT, gettext("Leave out this game"))],
            name=name,
        )
        return self._keep(question, self._answers.get(key, ""))

    def _keep(self, question: Question, answer: str) -> Question:
        """Keep a question with its answer, which may name a member who was not offered."""
        offered = self._offered(question.name)
        if len(meant := self._people.find(name_in(answer))) == 1:
            offered, question.answer = list(dict.fromkeys([*offered, *meant])), meant[0].name
        elif answer in (each.value for each in question.choices):
            question.answer = answer
        elif answer:
            unclear = gettext(
                "%(answer)s is not the name of exactly one member.", answer=quoted(answer)
            )
            question.text = joined([question.text, unclear])
            question.default, question.is_a_guess = "", False
        self._questions[question.name][question.key], self._choices[question.key] = (
            question,
            offered,
        )
        return question

    def _why_unknown(self, name: str) -> tuple[str, Code]:
        is_early = len(self._questions) <= MAX_SUGGESTED
        holder = Player.objects.named(name).first() if is_early else None
        if holder and (holder.guest or holder.bot or holder.erased_at):
            return gettext(
                "%(holder)s is a guest, a bot or an erased account.", holder=holder
            ), Code.BAD_MESSAGE
        if holder:
            return gettext("%(holder)s is in none of your groups.", holder=holder), Code.FORBIDDEN
        if self._viewer.organises_site:
            return gettext("No member is called %(name)s.", name=quoted(name)), Code.BAD_MESSAGE
        return gettext(
            "No member of your groups is called %(name)s.", name=quoted(name)
        ), Code.BAD_MESSAGE


def _first_word(name: str) -> str:
    return full_names.in_any_order(name.split()[0])

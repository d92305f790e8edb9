"""A question about a line of an import. A page asks it, and a command refuses the line."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from chessdada.files.problems import Place, Problem
from chessdada.refusal import Code
from chessdada.words import Text

Answers = Mapping[str, str]  # the chosen values, by their questions' keys

THE_REST = "all"  # as a key, it answers the questions that have no answer of their own
THE_ONLY_ONE = "="  # as an answer, it takes the member whom a question offers, if there is only one


class Choice(NamedTuple):
    value: str
    label: Text
    details: str = ""


@dataclass
class Question:
    key: str
    place: Place
    text: str
    option: str  # a sentence that says how a command's user answers it
    choices: list[Choice] = field(default_factory=list, repr=False)
    answer: str = ""
    default: str = ""  # A page ticks it, and a command takes it only if this `is_a_guess`.
    is_a_guess: bool = False
    name: str = ""  # whose meaning it asks, in results
    takes_any_member: bool = False  # One can be typed in place of a choice.
    code: Code = Code.BAD_MESSAGE

    @property
    def outcome(self) -> str:
        return self.answer or self.default

    @property
    def is_open(self) -> bool:
        return not (self.answer or self.is_a_guess)

    def value_of(self, said: str) -> str:
        """Return the value of the choice that an answer names in any letter case, or ""."""
        return next((each.value for each in self.choices if each.value.lower() == said.lower()), "")

    def as_problem(self) -> Problem:
        return Problem(self.text, self.place, self.option, self.code)


def first_unanswered(questions: Iterable[Question]) -> str:
    """Return the key of the question to which a page should scroll."""
    return next((each.key for each in questions if not each.outcome), "")


def option(name: str, value: str) -> str:
    """Return a command's option as it would be typed."""
    return f"--{name} {shlex.quote(value)}"

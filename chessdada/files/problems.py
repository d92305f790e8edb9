"""Says where in a file something is, and what keeps a file from being imported."""

from collections.abc import Iterable
from typing import NamedTuple

from chessdada.files.sheets import quoted
from chessdada.refusal import Code, Refusal
from chessdada.words import Number, Text, gettext, joined

MAX_SHOWN = 100


class Place(NamedTuple):
    """A row of a file, or a game that was typed."""

    line: int
    sheet: str = ""  # It is empty unless the file has several.
    is_a_game: bool = False  # It was typed, and is in no file.

    def __str__(self) -> str:
        if self.sheet:
            return gettext("Line %(line)s of %(sheet)s", line=self.line, sheet=quoted(self.sheet))
        return (
            gettext("Game %(line)s", line=self.line)
            if self.is_a_game
            else gettext("Line %(line)s", line=self.line)
        )

    @property
    def within_a_sentence(self) -> str:
        if self.sheet:
            return gettext("line %(line)s of %(sheet)s", line=self.line, sheet=quoted(self.sheet))
        return (
            gettext("game %(line)s", line=self.line)
            if self.is_a_game
            else gettext("line %(line)s", line=self.line)
        )

    def before(self, *sentences: Text) -> str:
        """Return some sentences about this place, with the place in front."""
        place, text = str(self), joined(sentences)
        return gettext("%(place)s: %(text)s", place=place, text=text)

    @property
    def key(self) -> str:
        """What a form or a command's option calls it, such as `7` or `5B:7`."""
        return f"{self.sheet}:{self.line}" if self.sheet else str(self.line)


class Problem(NamedTuple):
    """Something that must be settled before a file is imported."""

    cause: Text
    place: Place | None = None  # It is None if leaving out a line would not help.
    option: str = ""  # a sentence that says how a command's user settles it
    code: Code = Code.BAD_MESSAGE

    def __str__(self) -> str:
        return self.place.before(self.cause) if self.place else str(self.cause)


def refuse_any(problems: Iterable[Problem]) -> None:
    """Raise a `Refusal` that has a line for each of the first problems, if there are any."""
    if found := list(problems):
        lines = [f"{each} {each.option}".strip() for each in found]
        is_forbidden = any(each.code is Code.FORBIDDEN for each in found)
        raise Refusal(Code.FORBIDDEN if is_forbidden else found[0].code, "\n".join(first_of(lines)))


def first_of(sentences: list[str]) -> list[str]:
    """Return a long list's first sentences, with one that counts the rest."""
    rest = len(sentences) - MAX_SHOWN
    return (
        [*sentences[:MAX_SHOWN], gettext("There are %(rest)s more.", rest=Number(rest))]
        if rest > 1
        else sentences
    )

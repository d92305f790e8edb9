"""Says where in a file something is, and what keeps a file from being imported."""

from collections.abc import Iterable
from typing import NamedTuple

from chessdada.files.sheets import quoted
from chessdada.refusal import Code, Refusal

MAX_SHOWN = 100


class Place(NamedTuple):
    """A row of a file, or a game that was typed."""

    line: int
    sheet: str = ""  # It is empty unless the file has several.
    counted: str = "Line"

    def __str__(self) -> str:
        where = f" of {quoted(self.sheet)}" if self.sheet else ""
        return f"{self.counted} {self.line}{where}"

    @property
    def within_a_sentence(self) -> str:
        return str(self._replace(counted=self.counted.lower()))

    @property
    def key(self) -> str:
        """What a form or a command's option calls it, such as `7` or `5B:7`."""
        return f"{self.sheet}:{self.line}" if self.sheet else str(self.line)


class Problem(NamedTuple):
    """Something that must be settled before a file is imported."""

    cause: str
    place: Place | None = None  # It is None if leaving out a line would not help.
    option: str = ""  # a sentence that says how a command's user settles it
    code: Code = Code.BAD_MESSAGE

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


def refuse_any(problems: Iterable[Problem]) -> None:
    """Raise a `Refusal` that has a line for each of the first problems, if there are any."""
    if found := list(problems):
        lines = [f"{each} {each.option}".strip() for each in found]
        is_forbidden = any(each.code is Code.FORBIDDEN for each in found)
        raise Refusal(Code.FORBIDDEN if is_forbidden else found[0].code, "\n".join(first_of(lines)))


def first_of(sentences: list[str]) -> list[str]:
    """Return a long list's first sentences, with one that counts the rest."""
    rest = len(sentences) - MAX_SHOWN
    return [*sentences[:MAX_SHOWN], f"There are {rest:,} more."] if rest > 1 else sentences

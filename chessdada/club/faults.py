"""The refusal of a file that has faults on several lines."""

import re

from chessdada.refusal import Code, Refusal

MAX_SHOWN = 100


class BadLines(Refusal):
    """Refuses a file, with a line of the message for each of its first faults."""

    def __init__(self, faults: list[str], code: Code = Code.BAD_MESSAGE) -> None:
        super().__init__(code, "\n".join(first_of(faults)))
        self.lines = {
            int(match[1]) for fault in faults if (match := re.match(r"Line (\d+)", fault))
        }


def first_of(sentences: list[str]) -> list[str]:
    """Return a long list's first sentences, with one that counts the rest."""
    rest = len(sentences) - MAX_SHOWN
    return [*sentences[:MAX_SHOWN], f"There are {rest:,} more."] if rest > 1 else sentences

"""Reads and changes a file of variables, in the syntax of systemd's `EnvironmentFile`."""

import re

_ASSIGNMENT = re.compile(
    r"""^[ \t]*(?P<name>\w+)[ \t]*=[ \t]*
    (?: '(?P<single>[^']*)' | "(?P<double>(?:\\.|[^"\\])*)" )?
    (?P<bare>(?:\\.|[^\\\r\n])*)""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)


def variables(text: str) -> dict[str, str]:
    """Return the variables that a service gets from a file. Of two with one name, the last wins."""
    return {line["name"]: _value(line) for line in _ASSIGNMENT.finditer(text)}


def with_variable(text: str, name: str, value: str) -> str:
    """Return the file with one variable set, and every other line as it was.

    The value must be one that needs no quotes.
    """
    wanted = f"{name}={value}"
    if name in variables(text):
        return _ASSIGNMENT.sub(lambda line: wanted if line["name"] == name else line[0], text)
    return f"{text}{wanted}\n" if text.endswith("\n") or not text else f"{text}\n{wanted}\n"


def _value(line: re.Match[str]) -> str:
    double = re.sub(r'\\(?:\n|(["\\`$]))', r"\1", line["double"] or "")
    bare = re.sub(r"\\(?:\n|(.))", r"\1", line["bare"].strip())
    return (line["single"] or double) + bare

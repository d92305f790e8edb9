"""Reads the results and the moves of games from PGN."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

import chess

from chessdada.child_process import Child
from chessdada.club.results.written import MAX_GAMES, TOO_MANY, Written
from chessdada.files import tables, workbooks
from chessdada.files.problems import Place
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext
from games import movetext
from games.movetext import MainLine, Moves
from games.pgn import UNNAMED_EVENT

# The moves of this many games take about as long to read as a child process takes to start.
MAX_READ_HERE = 100
UNKNOWN = ("?", "-", "??", UNNAMED_EVENT)
NOT_PLAYED = ("unplayed", "forfeit", "default", "bye")  # as a game's Termination

_WHITE = re.compile(r'\[\s*White\s*"', re.IGNORECASE)
_TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\]|\\.|"(?!\s*\]))*)"\s*\]\s*')


# Each change to a preview checks its file again, so the last file's moves are kept.
_main_lines: dict[str, MainLine] = {}


@dataclass
class _Text:
    """One game's part of the file."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)  # by their names in small letters
    moves: list[str] = field(default_factory=list)  # as lines


def is_pgn(saved: bytes) -> bool:
    start = tables.outline(saved[:40_000])
    return not workbooks.is_workbook(saved) and _WHITE.search(start) is not None


def check_length(saved: bytes) -> None:
    """Refuse a file that has too many games, before memory is spent on decoding it."""
    if any(islice(_WHITE.finditer(tables.outline(saved)), MAX_GAMES, None)):
        raise Refusal(Code.TOO_LARGE, TOO_MANY)


@lru_cache(maxsize=1)
def read(text: str) -> tuple[Written, ...]:
    """Read every game, but leave its moves to `main_lines`, since they are slow to check."""
    _main_lines.clear()
    found = [(_game(each), each.tags.get("termination", "")) for each in _split(text)]
    lines = main_lines(game for game, end in found if _needs_its_moves(game, end))
    return tuple(
        _with_its_result(game, end, lines[game.movetext]) if _needs_its_moves(game, end) else game
        for game, end in found
    )


def main_lines(games: Iterable[Written]) -> dict[str, MainLine]:
    """Return these games' moves, by their `movetext`."""
    found = {game.movetext: _main_lines.get(game.movetext) for game in games}
    texts = [text for text, line in found.items() if line is None]
    if len(texts) <= MAX_READ_HERE:
        lines = movetext.read_each(texts)
    else:
        with Child() as child:
            lines = child.call(movetext.read_each, texts)
    _main_lines.update(new := dict(zip(texts, lines, strict=True)))
    return {text: line or new[text] for text, line in found.items()}


def _split(text: str) -> list[_Text]:
    """Split text into games. python-chess would lose one that no empty line comes before."""
    games: list[_Text] = []
    for number, found in enumerate(re.finditer("(?m)^.*", text), 1):
        line = found[0].strip()
        while tag := _TAG.match(line[:1000]):
            name = tag[1].lower()
            if (
                not games
                or games[-1].moves
                or (name in ("event", "white") and name in games[-1].tags)
            ):
                games.append(_Text(number))
            if len(games) > MAX_GAMES:
                raise Refusal(Code.TOO_LARGE, TOO_MANY)
            games[-1].tags[name] = re.sub(r'\\(["\\])', r"\1", tag[2]).strip()
            line = line[tag.end() :]
        if games and line and not line.startswith(("%", ";")):
            games[-1].moves.append(line)
    return games


def _game(text: _Text) -> Written:
    tags = {name: value for name, value in text.tags.items() if value not in UNKNOWN}
    day, white, black, event, round, site = (
        tags.get(name, "") for name in ("date", "white", "black", "event", "round", "site")
    )
    result = "unrated" if tags.get("voided") == "true" else tags.get("result", "*")
    game = Written(Place(text.line), day, white, black, result, event, round, site=site)
    if tags.get("variant", "standard").lower() not in ("standard", "chess", "from position"):
        fault = gettext(
            "This is a game of %(variant)s, which is not rated here.",
            variant=quoted(tags["variant"]),
        )
        return game._replace(fault=fault)
    if tags.get("fen", chess.STARTING_FEN) != chess.STARTING_FEN:
        return game._replace(note=gettext("It starts from a position, so only its result is kept."))
    return game._replace(movetext="\n".join(text.moves))


def _needs_its_moves(game: Written, termination: str) -> bool:
    """Say whether a game's tags alone leave its result in doubt."""
    return game.result == "*" or (termination.lower() in NOT_PLAYED and game.result != "unrated")


def _with_its_result(game: Written, termination: str, line: MainLine) -> Written:
    try:
        was_played = checked(game, line).uci or termination.lower() not in NOT_PLAYED
    except Refusal as refusal:
        return game._replace(fault=refusal.message)
    result = line.score if game.result == "*" else game.result
    return game._replace(result=result if was_played else "forfeit")


def checked(game: Written, line: MainLine) -> Moves:
    """Return a game's moves, and refuse them if they cannot be played or have another result."""
    if line.is_too_long:
        most = movetext.MAX_PLIES // 2
        raise BadMessage(gettext("The game has more than %(max_plies)s moves.", max_plies=most))
    if line.illegal:
        number, san = line.illegal
        raise BadMessage(
            gettext(
                "The move %(number)s%(san)s cannot be played. Correct it, or remove the moves.",
                number=number,
                san=san,
            )
        )
    if line.score not in ("*", game.result) and game.result in ("1-0", "0-1", "1/2-1/2"):
        raise BadMessage(
            gettext(
                "The Result tag says %(result)s, but the moves end with %(score)s.",
                result=game.result,
                score=line.score,
            )
        )
    return line.moves

"""Reads the results and the moves of games from PGN."""

import io
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

import chess
import chess.pgn

from chessdada.club.results.written import MAX_GAMES, TOO_MANY, Written
from chessdada.files import tables, workbooks
from chessdada.files.problems import Place
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext
from games.pgn import UNNAMED_EVENT

MAX_PLIES = 1000
UNKNOWN = ("?", "-", "??", UNNAMED_EVENT)
NOT_PLAYED = ("unplayed", "forfeit", "default", "bye")  # as a game's Termination

_WHITE = re.compile(r'\[\s*White\s*"', re.IGNORECASE)
_TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\]|\\.|"(?!\s*\]))*)"\s*\]\s*')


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


@lru_cache(maxsize=1)  # Each change to a preview reads its file again, and moves are slow to check.
def read(text: str) -> tuple[Written, ...]:
    """Read every game. A faulty one says what is wrong with it."""
    return tuple(map(_game, _split(text)))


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
    result = tags.get("result", "*")
    game = Written(Place(text.line), day, white, black, result, event, round, site=site)
    try:
        return _with_moves(game, tags, text.moves)
    except Refusal as refusal:
        return game._replace(fault=refusal.message)


def _with_moves(game: Written, tags: dict[str, str], moves: list[str]) -> Written:
    if tags.get("variant", "standard").lower() not in ("standard", "chess", "from position"):
        raise BadMessage(
            gettext(
                "This is a game of %(variant)s, which is not rated here.",
                variant=quoted(tags["variant"]),
            )
        )
    line, result = _MainLine(), game.result
    if tags.get("fen", chess.STARTING_FEN) == chess.STARTING_FEN:
        chess.pgn.read_game(io.StringIO("\n".join(moves)), Visitor=lambda: line)
    else:
        game = game._replace(note=gettext("It starts from a position, so only its result is kept."))
    if line.score not in ("*", result) and result in ("1-0", "0-1", "1/2-1/2"):
        raise BadMessage(
            gettext(
                "The Result tag says %(result)s, but the moves end with %(score)s.",
                result=result,
                score=line.score,
            )
        )
    if not line.moves and tags.get("termination", "").lower() in NOT_PLAYED:
        result = "forfeit"
    if tags.get("voided") == "true":
        result = "unrated"
    return game._replace(
        result=line.score if result == "*" else result,
        moves=" ".join(line.moves),
        fen=line.board.fen() if line.moves else "",
    )


class _MainLine(chess.pgn.BaseVisitor[None]):
    """Collects a game's moves without its variations, and refuses one that cannot be played."""

    def __init__(self) -> None:
        self.moves: list[str] = []
        self.board, self.score = chess.Board(), "*"

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def parse_san(self, board: chess.Board, san: str) -> chess.Move:
        if len(self.moves) == MAX_PLIES:
            raise BadMessage(
                gettext("The game has more than %(max_plies)s moves.", max_plies=MAX_PLIES // 2)
            )
        try:
            if move := board.parse_san(san):
                return move
        except ValueError:
            pass
        number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
        raise BadMessage(
            gettext(
                "The move %(number)s%(san)s cannot be played. Correct it, or remove the moves.",
                number=number,
                san=san,
            )
        )

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self.moves.append(move.uci())

    def visit_board(self, board: chess.Board) -> None:
        self.board = board

    def visit_result(self, result: str) -> None:
        self.score = result

    def result(self) -> None:
        """Return nothing, since the caller keeps this visitor."""

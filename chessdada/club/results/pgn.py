"""Reads the results and the moves of games from PGN."""

import io
import re
from dataclasses import dataclass, field

import chess
import chess.pgn

from chessdada.club.faults import BadLines
from chessdada.club.results.written import Sheet, Written, check_count
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage, Refusal
from games.pgn import UNNAMED_EVENT

MAX_PLIES = 1000
UNKNOWN = ("?", "-", "??", UNNAMED_EVENT)
NOT_PLAYED = ("unplayed", "forfeit", "default", "bye")  # as a game's Termination

_TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\]|\\.|"(?!\s*\]))*)"\s*\]\s*')


@dataclass
class _Text:
    """One game's part of the file."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)  # by their names in small letters
    moves: list[str] = field(default_factory=list)  # as lines


def is_pgn(text: str) -> bool:
    return re.search(r'\[\s*White\s*"', text[:10_000], re.IGNORECASE) is not None


def read(text: str, encoding: str) -> Sheet:
    """Read every game, or raise a `Refusal` that names the line of each that is faulty."""
    texts = _split(text)
    check_count(len(texts))
    games, notes, faults = [], list[str](), []
    for each in texts:
        try:
            games.append(_game(each, notes))
        except Refusal as refusal:
            faults.append(f"Line {each.line}: {refusal.message}")
    if faults:
        raise BadLines(faults)
    return Sheet(games, f"PGN in {encoding}", notes)


def _split(text: str) -> list[_Text]:
    """Split text into games. python-chess would lose one that no empty line comes before."""
    games: list[_Text] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        while tag := _TAG.match(line[:1000]):
            name = tag[1].lower()
            if (
                not games
                or games[-1].moves
                or (name in ("event", "white") and name in games[-1].tags)
            ):
                games.append(_Text(number))
            games[-1].tags[name] = re.sub(r'\\(["\\])', r"\1", tag[2]).strip()
            line = line[tag.end() :]
        if games and line and not line.startswith(("%", ";")):
            games[-1].moves.append(line)
    return games


def _game(text: _Text, notes: list[str]) -> Written:
    tags = {name: value for name, value in text.tags.items() if value not in UNKNOWN}
    if tags.get("variant", "standard").lower() not in ("standard", "chess", "from position"):
        raise BadMessage(f"This is a game of {quoted(tags['variant'])}, which is not rated here.")
    line = _MainLine()
    if tags.get("fen", chess.STARTING_FEN) == chess.STARTING_FEN:
        chess.pgn.read_game(io.StringIO("\n".join(text.moves)), Visitor=lambda: line)
    else:
        notes.append(f"Line {text.line}: It starts from a position, so only its result is kept.")
    result = tags.get("result", "*")
    if line.score not in ("*", result) and result in ("1-0", "0-1", "1/2-1/2"):
        raise BadMessage(f"The Result tag says {result}, but the moves end with {line.score}.")
    if not line.moves and tags.get("termination", "").lower() in NOT_PLAYED:
        result = "forfeit"
    return Written(
        text.line,
        date=tags.get("date", ""),
        white=tags.get("white", ""),
        black=tags.get("black", ""),
        result=line.score if result == "*" else result,
        event=tags.get("event", ""),
        round=tags.get("round", ""),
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
            raise BadMessage(f"The game has more than {MAX_PLIES // 2} moves.")
        try:
            if move := board.parse_san(san):
                return move
        except ValueError:
            pass
        number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
        raise BadMessage(
            f"The move {number}{san} cannot be played. Correct it, or remove the moves."
        )

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self.moves.append(move.uci())

    def visit_board(self, board: chess.Board) -> None:
        self.board = board

    def visit_result(self, result: str) -> None:
        self.score = result

    def result(self) -> None:
        """Return nothing, since the caller keeps this visitor."""

"""Reads Lichess's puzzle CSV a line at a time: plain, compressed, or saved by a spreadsheet."""

import hashlib
import io
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import chess

from chessdada.files import encodings, sheets
from chessdada.refusal import BadMessage, Refusal
from games.practice.models import HIGHEST_RATING, Puzzle

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Where there is no header, counted from the FEN.
LICHESS_COLUMNS = {"fen": 0, "moves": 1, "rating": 2, "themes": 6, "gameurl": 7}
MAX_LINE_LENGTH = 10_000

# Lichess's own file starts with a frame that is to be skipped.
_ZSTANDARD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_THEME = re.compile(r"[\w-]{1,40}")
_LINK = re.compile(r"https://[!-~]{1,190}")


@dataclass(frozen=True)
class Skipped:
    """A line that could not be used, and why."""

    line: int
    cause: str


def puzzles(file: io.BufferedReader) -> Iterator[Puzzle | Skipped]:
    """Yield an unsaved puzzle for each line, or the reason why the line was skipped."""
    columns = None
    for number, line in enumerate(_lines(file), 1):
        try:
            row = _row(line)
        except Refusal as refusal:
            yield Skipped(number, refusal.message.removeprefix("Line 1: "))
            continue
        if row is None:
            continue
        if header := _header(row, number):
            columns = header
            continue
        try:
            yield _puzzle(row, columns or _columns_from_fen(row))
        except Refusal as refusal:
            yield Skipped(number, refusal.message)


def _lines(file: io.BufferedReader) -> Iterator[str]:
    """Yield the file's lines, decompressing it first if it is Zstandard.

    Each is cut to `MAX_LINE_LENGTH`, so that an endless line cannot fill the memory.
    """
    plain = io.BufferedReader(zstd.ZstdFile(file)) if _ZSTANDARD.match(file.peek(4)) else file
    try:
        # Only a theme can be more than ASCII, so most files in a legacy encoding read as UTF-8.
        encoding = encodings.detect(plain.peek(), encodings.UNICODE).encoding
        with io.TextIOWrapper(plain, encoding, "replace") as text:
            while line := text.readline(MAX_LINE_LENGTH):
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = text.readline(MAX_LINE_LENGTH)
                yield line
    except (EOFError, zstd.ZstdError):
        raise BadMessage(
            "The compressed file is damaged or cut short. Download it again."
        ) from None


def _row(line: str) -> sheets.Row | None:
    """Split one line into cells, or return None if it is empty.

    No cell of a puzzle spans lines. Reading each by itself keeps a stray quotation mark from
    spoiling the next.
    """
    if len(line) >= MAX_LINE_LENGTH:
        raise BadMessage(f"It is over {MAX_LINE_LENGTH:,} characters long.")
    return next(iter(sheets.rows(sheets.tidy(line))), None)


def _header(row: sheets.Row, number: int) -> dict[str, int] | None:
    """Return the place of each column if this row is a header, and otherwise None."""
    if any(cell.count("/") == 7 for cell in row.cells):
        return None
    columns = dict(zip(map(sheets.heading, row.cells), count()))
    if "fen" not in columns or len(row.cells) == 1:
        return None
    for needed in ("moves", "rating"):
        if needed not in columns:
            raise BadMessage(f"Line {number}: The header has no column called {needed.title()}.")
    return columns


def _columns_from_fen(row: sheets.Row) -> dict[str, int]:
    """Place the columns of a row that has no header, in Lichess's order from its FEN."""
    fen = next((index for index, cell in enumerate(row.cells) if cell.count("/") >= 6), None)
    if fen is None:
        raise BadMessage("It has no FEN.")
    return {name: fen + offset for name, offset in LICHESS_COLUMNS.items()}


def _puzzle(row: sheets.Row, columns: dict[str, int]) -> Puzzle:
    fen, moves, rating, themes, link = (row.cell(columns.get(name)) for name in LICHESS_COLUMNS)
    board = _board(fen)
    start = board.fen()
    position = start.rsplit(" ", 2)[0]  # without the move counts
    moves = _check_moves(board, moves.lower().split())
    digest = hashlib.blake2b(f"{position} {moves}".encode(), digest_size=8).digest()
    return Puzzle(
        key=int.from_bytes(digest, signed=True),
        fen=start,
        moves=moves,
        rating=sheets.whole_number(rating, "The rating", 1, HIGHEST_RATING),
        themes=_themes(themes),
        source=link if _LINK.fullmatch(link) else "",
    )


def _board(fen: str) -> chess.Board:
    try:
        board = chess.Board(re.sub("[–—−]", "-", fen))  # Autocorrect lengthens a lone hyphen.
    except ValueError as error:
        cause = str(error).partition(":")[0]
        raise BadMessage(f"The FEN {sheets.quoted(fen)} cannot be read: {cause}.") from None
    if status := board.status():
        cause = str(status.name).lower().replace("_", " ").replace("|", ", ")
        raise BadMessage(f"The FEN {sheets.quoted(fen)} is not a legal position: {cause}.")
    if max(board.halfmove_clock, board.fullmove_number) > 9999:
        raise BadMessage(f"The FEN {sheets.quoted(fen)} has a move count over 9999.")
    return board


def _check_moves(board: chess.Board, moves: list[str]) -> str:
    """Play the moves on the board, refusing any illegal one, and return them as UCI."""
    for number, uci in enumerate(moves, 1):
        try:
            legal = bool(board.push_uci(uci))  # A null move is false.
        except ValueError:
            legal = False
        if not legal:
            raise BadMessage(f"Move {number}, {sheets.quoted(uci)}, is not legal.")
    if not moves or len(moves) % 2:
        raise BadMessage("The moves must start with the opponent's and end with the solver's.")
    return " ".join(move.uci() for move in board.move_stack)


def _themes(cell: str) -> str:
    """Check the themes, and return them with a space on both sides of each."""
    for theme in cell.split():
        if "\N{REPLACEMENT CHARACTER}" in theme:
            raise BadMessage(f"The theme {sheets.quoted(theme)} needs the file saved as UTF-8.")
        if not _THEME.fullmatch(theme):
            raise BadMessage(f"The theme {sheets.quoted(theme)} is not a word such as mateIn2.")
    if len(cell) > 490:
        raise BadMessage("It has too many themes.")
    return f" {' '.join(cell.split())} "

import io
import random

import chess
import chess.pgn
import pytest
from playwright.sync_api import expect

from tests.browser.modules import call
from tests.harness.data import DATA, needs_data

ANNOTATED = """[White "Réti, <b>R</b>"]
[Black "Tartakower"]

{Vienna} 1. e4 c6 {[%clk 0:03:00] <i>solid</i>} (1... e5 2. Nf3 (2. f4!? exf4) Nc6) 2. d4?! 1-0
"""
BOARD = chess.STARTING_BOARD_FEN
BAD = {
    "": "No FEN or PGN was found.",
    "1. e4 e5\n2. Ke3": "Line 2, column 4: 2. Ke3 is not legal.",
    "1. e4 e5 2. Sf3": "Line 1, column 13: “Sf3” is not a move.",
    "1. Nf3 a6 2. d3 a5 3. Nd2": "column 23: 3. Nd2 is unclear. Do you mean Nfd2 or Nbd2?",
    "1. e4 {never closed\ne5": "Line 1, column 7: This comment has no closing }.",
    "1. e4 (1. d4 d5": "Line 1, column 7: This variation has no closing ).",
    "1. e4 )": "Line 1, column 7: This ) has no matching (.",
    "(1. e4)": "Line 1, column 1: This variation does not follow a move.",
    "1. e4 " + "(1. d4 " * 101: "Variations can be at most 100 levels deep.",
    '[Event "A"]\n[White Tal]\n[Black "B"]\n\n1. e4 *': "Line 2, column 1: A tag must be written",
    '[Variant "Atomic"]\n\n1. e4': "Line 1, column 1: Only standard chess can be read",
    '[Site "?"]\n[FEN "8/8/8 w - - 0 1"]': "Line 2, column 1: FEN: The board has 3 ranks",
    "4k3/8/8/7/8/8/8/4K3 w": "FEN: Rank 5 has 7 squares instead of 8.",
    "4k3/8/8/3x4/8/8/8/4K3 w": "FEN: On rank 5, “x” is neither a piece nor",
    "4k2P/8/8/8/8/8/8/4K3 w": "FEN: A pawn cannot stand on rank 8.",
    "8/8/8/8/8/8/8/4K3 w": "FEN: Black must have exactly one king.",
    "4k3/8/8/8/8/8/4R3/4K3 w": "Black is in check, but it is White’s turn.",
    f"{BOARD} x": "FEN: The side to move must be w or b, not “x”.",
    f"{BOARD} w KQx": "castling rights must be “-” or letters from KQkq, not “KQx”",
    f"{BOARD} w KQkq e6": "En passant is not possible, because no pawn has just passed “e6”.",
    f"{BOARD} w KQkq - 0 one": "move number must be a number up to 9999, not “one”",
}
# As people and other programs write moves, and what they come to.
LOOSE = {
    "1.e4 e5 2.♘f3 ♞c6 3.Bf1-c4 Bc5 4.0–0 +=": "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O",
    "% escaped\n1 e4 a6 ; to the end\n2 e5 d5 3 exd6 e.p. ½-½": "e4 a6 e5 d5 exd6",
    "1. e4 (1. e4 e5) 1... c5 2. -- d5": "e4 c5 -- d5",
    '[FEN "4k3/P7/8/8/8/8/8/4K3 b KQkq - 0 40"]\n40... Ke7 41. a8Q': "Ke7 a8=Q",
}


def paste(at, text):
    at("textarea").evaluate("(field, text) => { field.value = text; }", text)
    at("#paste").evaluate("form => form.requestSubmit()")


def upload(at, saved):
    at("#file").set_input_files({"name": "a.pgn", "mimeType": "text/plain", "buffer": saved})


def analysis(site, window):
    at = window(f"{site.url}/analysis")
    at("#lines button").first.wait_for()
    at("#engine-on").uncheck()
    return at


def positions(game):
    """Of every variation too, in the order of a walk through the tree."""
    board, found = game.board(), []

    def walk(node):
        found.append(board.fen())
        for child in node.variations:
            board.push(child.move)
            walk(child)
            board.pop()

    walk(game)
    return found


def test_a_game_is_loaded_changed_and_saved_and_bad_input_leaves_it_alone(site, window):
    at = analysis(site, window)
    upload(at, ANNOTATED.encode("cp1252"))
    expect(at("#headline")).to_have_text("Réti, <b>R</b> – Tartakower")
    expect(at("#moves .comment")).to_have_text(["Vienna", "<i>solid</i>"])
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        at("#moves").press(key)
    at.click_move("b1c3")
    at.press("Make main line")
    at.press("Comment")
    at("dialog textarea").fill("Quiet }")
    at.press("Save")
    at.press("2. f4!?")
    at.press("Delete")
    fen = at("#fen").input_value()

    live = f'[Site "{site.url}/games/a"]\n[Termination "unterminated"]\n\n1. e4 *'
    for text, message in (BAD | {live: "saved during play"}).items():
        paste(at, text)
        expect(at("#fault")).to_contain_text(message)
    upload(at, b"PK\x03\x04\0\0")
    expect(at("#fault")).to_have_text("That file is not plain text. Save it as PGN.")
    upload(at, b" " * (2**20 + 1))
    expect(at("#fault")).to_contain_text("larger than the limit of 1 MiB")
    assert at("#fen").input_value() == fen

    with at.page.expect_download() as download:
        at.press("Save PGN")
    saved = chess.pgn.read_game(io.StringIO(download.value.path().read_text()))
    assert saved.headers["White"] == "Réti, <b>R</b>"
    assert str(saved).partition("\n\n")[2] == (
        "{ Vienna } 1. e4 e5 ( 1... c6 { <i>solid</i> [%clk 0:03:00] } 2. d4 $6 ) "
        "2. Nc3 { Quiet ｝ } ( 2. Nf3 Nc6 ) *"
    )

    upload(at, f"{ANNOTATED}\n1. e5 *\n\n1. d4 d5 *".encode("utf-16"))
    expect(at("#fault")).to_have_text("Game 2. Line 6, column 4: 1. e5 is not legal.")
    expect(at("#checked")).to_have_text("(2 of 3 read)")
    at("#picker").select_option(index=2)
    at.expect_moves("d4 d5")

    sans = """const lines = given.map((text) => it.lineFrom(it.gamesIn(text)[0].read().root));
      return lines.map((line) => line.slice(1).map(({ move }) => move.san).join(" "));"""
    assert call(at, "pasted tree", sans, list(LOOSE)) == list(LOOSE.values())


READ_AND_WRITE = """
  const games = it.gamesIn(given.text);
  const walk = (node) => [node.fen, ...node.children.flatMap(walk)];
  const read = given.chosen.map((index) => games[index].read());
  return read.map((game) => [walk(game.root).join(), it.writeGame(game)]);
"""


def recorded(file, full):
    """How many games a file has, and by their places, all of them or a sample."""
    with file.open(encoding="utf-8-sig") as text:
        starts = [text.tell()]
        while chess.pgn.skip_game(text):
            starts.append(text.tell())
        places, games = range(len(starts) - 1), {}
        for place in places if full else random.Random(1).sample(places, 4):
            text.seek(starts[place])
            games[place] = chess.pgn.read_game(text)
    return len(places), games


def within_the_limit(file, folder):
    """The file, or the first part of one that the page tells its user to split."""
    if len(saved := file.read_bytes()) <= 2**20:
        return file
    (part := folder / file.name).write_bytes(saved[: saved.rindex(b"[Event ", 0, 2**20)])
    return part


@needs_data
@pytest.mark.long
def test_real_files_reach_the_positions_that_python_chess_reaches(site, window, full, tmp_path):
    at = analysis(site, window)
    for file in (within_the_limit(each, tmp_path) for each in sorted(DATA.glob("games/*.pgn"))):
        count, games = recorded(file, full)
        given = {"text": file.read_bytes().decode(), "chosen": list(games)}
        read = call(at, "pasted pgn-writer", READ_AND_WRITE, given)
        for game, (reached, written) in zip(games.values(), read, strict=True):
            exported = chess.pgn.read_game(io.StringIO(written))
            assert reached.split(",") == positions(game) == positions(exported), game.headers

        at("#file").set_input_files(file)
        expect(at("#picker option")).to_have_count(count)
        if full:
            expect(at("#checked")).to_have_text(f"({count} of {count} read)", timeout=120_000)
        place, game = games.popitem()
        at("#picker").select_option(index=place)
        at("#moves").press("End")
        expect(at("#fen")).to_have_value(game.end().board().fen())
        expect(at("#fault")).to_be_hidden()
        paste(at, BOARD)

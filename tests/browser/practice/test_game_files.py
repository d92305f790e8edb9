"""Files as other chess programs write them, and the PGN that the analysis board writes."""

import io
import re
from pathlib import Path

import chess.pgn
from playwright.sync_api import expect

from tests.browser.modules import call
from tests.browser.practice.test_analysis import analysis, paste, upload

FILES = Path(__file__).parents[2] / "practice" / "files"
READ = """
  return given.map((text) => it.gamesIn(text).map(({ read }) => {
    const game = read();
    const [root, ...line] = it.lineFrom(game.root);
    const [sans, scores] = [line.map(({ move }) => move.san).join(" "), line.map((n) => n.score)];
    const comments = [root, ...line].map(({ comment }) => comment).filter(Boolean);
    const tags = Object.fromEntries(game.tags);
    return { fen: root.fen, sans, scores, comments, tags, pgn: it.writeGame(game) };
  }));
"""
KINGS = "4k3/8/8/8/8/8/8/4K3"


def test_other_programs_files_are_read_rightly_and_ours_read_back(site, window):
    at = window(f"{site.url}/calculators")

    def read(text):
        return call(at, "pasted tree pgn-writer", READ, [text])[0]

    def read_file(name):
        return read((FILES / name).read_text("utf-8"))

    (game,) = read_file("chessbase-eval.pgn")
    assert game["scores"] == [31, -12, -310, -640]
    (game,) = read("1. e4 {[%eval 0.31,18]} e5 {[%eval 2]} 2. a3 {[%eval #-3,9]}")
    assert game["scores"] == [31, 200, -99_997]

    assert [game["sans"] for game in read_file("repeated-tag.pgn")] == ["e4 f6 d4 g5 Qh5#"]
    for between in ("\n\n", "\n"):
        games = read(f'[FEN "{KINGS} w"]{between}[FEN "{KINGS} b"]')
        assert [game["fen"].split()[1] for game in games] == ["w", "b"]

    (game,) = read_file("double-forfeit.pgn")
    for each in (game, *read(game["pgn"])):
        assert (each["sans"], each["tags"]["Result"]) == ("Nf3 d5 g3 c5 Bg2 Nc6", "0-0")
    (castled,) = read('[Result "0-0"]\n\n1. Nf3 d5 2. g3 c5 3. Bg2 Nc6 4. 0-0')
    assert castled["sans"].endswith("O-O")

    games = read_file("near-miss-pgn.pgn")
    assert [game["sans"] for game in games] == ["e4 e5", "f3 e5 g4 Qh4#", "e4 e5"]
    epd = (FILES / "epd.epd").read_text() + f"{KINGS} b - - hmvc 3; fmvn 40;"
    fens = [chess.Board.from_epd(line)[0].fen() for line in epd.splitlines()]
    assert [game["fen"] for game in read(epd)] == fens
    (game,) = read_file("file-letter-castling.fen")
    assert game["fen"] == "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"

    comment = "He wrote {sic} and " + 'scored 50 % at the [Event "A"] ' * 15 + "twice."
    (game,) = read(f"1. e4 ; {comment} [%clk 0:03:00]\ne5 *")
    assert max(map(len, game["pgn"].splitlines())) < 80
    assert read(game["pgn"])[0]["comments"] == [comment]
    theirs = chess.pgn.read_game(io.StringIO(game["pgn"]))
    assert (theirs.next().clock(), theirs.end().san(), theirs.errors) == (180, "e5", [])


def test_a_guessed_encoding_is_announced_and_can_be_corrected(site, window):
    at = analysis(site, window)
    at("#file").set_input_files(FILES / "stray-latin1-byte.pgn")
    expect(at("#headline")).to_have_text("Jürgen – Iñigo")
    expect(at("#picker option")).to_have_count(1)
    expect(at("#guess")).to_contain_text(
        "guessed. Characters that could not be read are shown as �"
    )

    at("#file").set_input_files(FILES / "windows-1251.pgn")
    expect(at("#headline")).to_have_text("Анна – Борис")
    expect(at("#encoding")).to_have_value("windows-1251")
    upload(at, '[White "Świercz"]\n[Black "Michał"]\n\n1. e4 *'.encode("cp1250"))
    expect(at("#encoding")).to_have_value("windows-1252")
    at("#encoding").select_option("windows-1250")
    expect(at("#headline")).to_have_text("Świercz – Michał")

    for name, encoding in {"Zoë": "utf-8", "Åsa": "utf-16-be"}.items():
        late = " " * 250_000 + f'[White "{name}"]\n[Black "Ben"]\n\n1. e4 *'
        upload(at, late.encode(encoding))
        expect(at("#headline")).to_have_text(f"{name} – Ben")
        expect(at("#guess")).to_be_hidden()


def saved(at, choice):
    at.press("Save PGN")
    with at.page.expect_download() as download:
        at.press(choice)
    return download.value.path().read_text()


def games_in(pgn):
    file = io.StringIO(pgn)
    return list(iter(lambda: chess.pgn.read_game(file), None))


def test_save_offers_this_game_or_all_of_them_and_loses_none(site, window):
    at = analysis(site, window)
    moves = {"Ada": "1. e4 {Kept} *", "Ben": "1. e5 *", "Cleo": "1. d4 *"}
    upload(at, "".join(f'[White "{name}"]\n\n{moves[name]}\n\n' for name in moves).encode())
    at("#picker").select_option(index=2)
    at.click_move("d2d4")
    at.click_move("d7d5")
    (game,) = games_in(saved(at, "This game"))
    assert (game.headers["White"], str(game.mainline())) == ("Cleo", "1. d4 d5")

    at("#picker").select_option(index=0)
    pgn = saved(at, "All 3 games")
    before, illegal, after = pgn.partition('[White "Ben"]\n\n1. e5 *')
    lines = [(game.headers["White"], str(game.mainline())) for game in games_in(before + after)]
    assert illegal
    assert lines == [("Ada", "1. e4 { Kept }"), ("Cleo", "1. d4 d5")]


def test_a_list_of_positions_is_saved_as_games(site, window):
    at = analysis(site, window)
    upload(at, f"{KINGS} w\n8/8/8 w\n{KINGS} b".encode())
    expect(at("#picker option")).to_have_count(3)
    fens = re.findall(r'FEN "(.*)"', saved(at, "All 3 games"))
    assert fens == [f"{KINGS} w - - 0 1", "8/8/8 w", f"{KINGS} b - - 0 1"]


def test_a_castling_right_with_no_rook_is_dropped_with_a_note(site, window):
    at = analysis(site, window)
    board = "r3k3/8/8/8/8/8/8/4K2R"
    for text in (f"{board} w KQkq", f"{board} w HAha", f'[FEN "{board} w KQkq - 0 1"]\n\n*'):
        paste(at, text)
        expect(at("#fen")).to_have_value(f"{board} w Kq - 0 1")
        expect(at("#changed:visible")).to_contain_text("White’s queenside, Black’s kingside.")
        paste(at, f"{board} b Kq")
        expect(at("#changed")).to_be_hidden()

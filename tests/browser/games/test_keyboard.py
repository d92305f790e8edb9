import chess
from playwright.sync_api import expect

from chessdada.ops import assets
from tests.browser.windows import BrowserGame

KNIGHT_PINNED = "4k3/8/8/8/8/8/8/rNK1B3 w - - 0 1"
NOTHING_TO_TAKE = "4k3/8/8/8/8/8/1P1B4/4K3 w - - 0 1"
BISHOP_PINNED = "4k3/8/8/8/2p5/1P6/8/4KB1r w - - 0 1"
PAWN_PINNED = "1r2k3/8/8/8/2p5/1P6/8/1K3B2 w - - 0 1"
NEITHER_PINNED = "4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1"
BLACK_PAWN_PINNED = "1k3b2/8/1p6/2P5/8/8/8/1R2K3 b - - 0 1"
PROMOTING = "r3k3/1P6/8/8/8/8/8/4K2R w K - 0 1"
ASKS = "The b-pawn cannot capture there. To move the piece, type {}."
TYPED = [
    (KNIGHT_PINNED, "b1c3", None),
    (KNIGHT_PINNED, "B1C3", None),
    (KNIGHT_PINNED, "B1c3", "Bc3"),
    (KNIGHT_PINNED, "bc3", "Bc3"),
    (NOTHING_TO_TAKE, "b2c3", None),
    (NOTHING_TO_TAKE, "bxc3", ASKS.format("Bc3")),
    (NOTHING_TO_TAKE, "B4", None),
    (NOTHING_TO_TAKE, "b2-b4", "b4"),
    (NOTHING_TO_TAKE, "bb4", "Bb4"),
    (BISHOP_PINNED, "Bxc4", None),
    (PAWN_PINNED, "bxc4", ASKS.format("Bxc4")),
    (BLACK_PAWN_PINNED, "bxc5", ASKS.format("Bxc5")),
    (NEITHER_PINNED, "bxc4", "bxc4"),
    (NEITHER_PINNED, "Bxc4", "Bxc4"),
    (NEITHER_PINNED, "BXC4", "Bxc4"),
    (PROMOTING, "bxa8", "bxa8=Q+"),
    (PROMOTING, "b7b8n", "b8=N"),
    (PROMOTING, "b8=B", "b8=B"),
    (PROMOTING, "0-0", "O-O"),
    (chess.STARTING_FEN, "1. NF3", "Nf3"),
]


def test_typed_text_never_moves_another_piece_than_the_one_meant(site, window):
    read = """async ([folder, cases]) => {
      const { readMove } = await import(`${folder}/games/typing.js`);
      const { Chess } = await import(`${folder}/vendor/chess.js`);
      return cases.map(([fen, text]) => {
        const { move, question } = readMove(text, new Chess(fen).moves({ verbose: true }));
        return [fen, text, move?.san ?? question ?? null];
      });
    }"""
    got = window(site.url).page.evaluate(read, [f"/static/{assets.version()}", TYPED])
    assert [tuple(each) for each in got] == TYPED


def test_the_move_field_steps_while_empty_and_hands_on_the_focus_at_the_end(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    white, keys = game.white, game.white.page.keyboard
    keys.type("draw\n")
    game.black.press("Decline")
    expect(white("#announcer p").last).to_have_text("The draw was declined.")

    expect(white("#typing input")).to_be_focused()
    for key, shown in [("ArrowLeft", ["e4"]), ("Home", []), ("ArrowRight", ["e4"])]:
        keys.press(key)
        expect(white("#moves [aria-current]")).to_have_text(shown)
    keys.press("End")
    keys.type("f3")
    keys.press("Home")
    keys.type("N\n")
    white.expect_moves("e4 e5 Nf3")

    game.black.press("Resign")
    game.black("dialog .danger").click()
    for side in (white, game.black):
        expect(side("#headline")).to_be_focused()

"""A person at a browser."""

import re

import chess
from playwright.sync_api import expect

from tests.harness.clients import PASSWORD, eventually

LAN_NAME = "chess.classroom.test"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ANIMATED = {"reduced_motion": "no-preference"}
SHORT_PHONE = {"width": 390, "height": 664}  # what a phone's browser leaves for the page
TABLET = {"width": 820, "height": 1100}
ROLES = {piece: chess.piece_name(piece) for piece in chess.PIECE_TYPES}


class Window:
    def __init__(self, context, url):
        self.context = context
        self.errors = []
        self.warnings_shown = 0
        self.heeds_warnings = False
        self.page = self.new_tab(url)

    def new_tab(self, url):
        page = self.context.new_page()
        page.on(
            "console",
            lambda line: (
                line.type == "error"
                and self.errors.append(f"{line.text} {line.location} {page.url}")
            ),
        )
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("dialog", self._answer_warning)
        page.goto(url)
        return page

    def _answer_warning(self, dialog):
        self.warnings_shown += 1
        if self.heeds_warnings:
            dialog.dismiss()
        else:
            dialog.accept()

    def take_time_over_warnings(self):
        """Move the page's clock on by two seconds whenever it asks for the browser's warning."""
        self.page.evaluate("""() => addEventListener("beforeunload", () => {
          const now = performance.now.bind(performance);
          performance.now = () => now() + 2000;
        })""")

    def __call__(self, selector, **options):
        return self.page.locator(selector, **options)

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        button.or_(self.page.get_by_role("link", name=name, exact=True)).first.click()

    def choose(self, menu, name):
        """Follow a link in one of the masthead's menus."""
        self(".masthead").get_by_role("button", name=menu).click()
        self(".masthead").get_by_role("link", name=name, exact=True).click()

    def become_guest(self):
        self.press("Play as a guest")
        self.name = self("#me .name").inner_text()
        return self

    def open_table(self, minutes=5, seconds=0, increment=0, private=False):
        self("summary").click()
        for field, value in {
            "minutes": minutes,
            "seconds": seconds,
            "increment": increment,
        }.items():
            self(f"[name={field}]").fill(str(value))
        self("[name=color]").select_option("white")
        self("[name=private]").set_checked(private)
        self.press("Open table")

    def reach_board(self):
        """Waits until the game's page has joined its game, and returns the game's id."""
        self.page.wait_for_url(re.compile("/games/"))
        self("#board.manipulable").wait_for()
        self("body[data-connected]").wait_for()
        return self.page.url.rpartition("/")[2]

    def centre_of(self, square):
        box = self("cg-board").bounding_box()
        file, rank = "abcdefgh".index(square[0]), int(square[1]) - 1
        if "orientation-black" in self("#board").get_attribute("class"):
            file, rank = 7 - file, 7 - rank
        size = box["width"] / 8
        return box["x"] + (file + 0.5) * size, box["y"] + (7.5 - rank) * size

    def click_move(self, uci):
        for square in (uci[:2], uci[2:4]):
            self.page.mouse.click(*self.centre_of(square))

    def tap_move(self, uci):
        for square in (uci[:2], uci[2:4]):
            self.page.touchscreen.tap(*self.centre_of(square))

    def drag_move(self, uci):
        self.page.mouse.move(*self.centre_of(uci[:2]))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre_of(uci[2:4]), steps=4)
        self.page.mouse.up()

    def expect_moves(self, sans):
        expect(self("#moves button")).to_have_text(sans.split())

    def expect_position(self, board):
        pieces = {
            chess.square_name(square): f"{chess.COLOR_NAMES[piece.color]} {ROLES[piece.piece_type]}"
            for square, piece in board.piece_map().items()
        }
        expect(self("cg-board piece.anim, cg-board piece.fading")).to_have_count(0)
        read = "pieces => Object.fromEntries(pieces.map(piece => [piece.cgKey, piece.cgPiece]))"
        eventually(lambda: self("cg-board piece").evaluate_all(read) == pieces)


def sign_in_as_admin(window, url, **options):
    admin = window(f"{url}/admin/", **options)
    admin("[name=username]").fill("admin")
    admin("[name=password]").fill(PASSWORD)
    admin.press("Log in")
    return admin


class BrowserGame:
    """Two windows that have met at a table."""

    def __init__(self, white, black, fen=""):
        self.white, self.black = white, black
        self.id = white.reach_board()
        assert black.reach_board() == self.id
        self.board = chess.Board(fen or chess.STARTING_FEN)

    @classmethod
    def start(cls, window, url, **table):
        white, black = window(url).become_guest(), window(url).become_guest()
        white.open_table(**table)
        black.press("Sit")
        return cls(white, black)

    def play(self, sans, how=Window.click_move):
        for san in sans.split():
            mover = self.white if self.board.turn else self.black
            how(mover, self.board.push_san(san).uci())
            for side in (self.white, self.black):
                expect(side(f"[data-ply='{len(self.board.move_stack)}']")).to_have_text(san)
        return self

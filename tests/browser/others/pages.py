"""Steps that need only a page's `evaluate` and `click`, and so work in every browser."""

from contextlib import suppress

from playwright.sync_api import Error


def shown(evaluate, selector):
    """Return the visible text of everything that matches."""
    visible = f"[...document.querySelectorAll('{selector}')].filter((it) => it.offsetParent)"
    return evaluate(f"{visible}.map((it) => it.innerText).join(' ')")


def box_of(evaluate, selector):
    return evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")


def is_at_the_board(evaluate):
    with suppress(Error, AssertionError):  # Each driver raises one while a page is being replaced.
        return shown(evaluate, "body[data-connected] #actions") != ""
    return False


def click_move(evaluate, click, uci, color):
    """Click a move's two squares, on a board that has this colour at the bottom."""
    board = box_of(evaluate, "cg-board")
    for file, rank in (uci[:2], uci[2:]):
        right, down = "abcdefgh".index(file) + 0.5, 8.5 - int(rank)
        if color == "black":
            right, down = 8 - right, 8 - down
        click(board["x"] + right * board["width"] / 8, board["y"] + down * board["width"] / 8)

"""What a player sees in WebKit, which is Safari's engine. Set SCREENSHOTS to a folder to see it."""

import os
import time
from pathlib import Path

import chess
import pytest

from games.models import Game
from tests.browser.others import page_errors, webkit
from tests.browser.others.pages import click_move, shown
from tests.browser.test_every_page import busy_club
from tests.daily.games import DailyGame, offered
from tests.harness.clients import eventually
from tests.practice.shipped import stock_shipped_puzzles
from tests.series.seasons import make_series
from tests.tournaments.events import Event

# A signed-in page has run all its modules by the time that its socket connects.
IS_READY = "!('player' in document.body.dataset) || 'connected' in document.body.dataset"
FACTS = """({
  path: location.pathname,
  status: window.pageStatus,
  width: innerWidth,
  overflows: document.documentElement.scrollWidth > innerWidth,
  isCalledOld: document.querySelector('#old-browser').offsetParent !== null,
  splitRatings: [...document.querySelectorAll('.player .rating')].filter((it) => {
    const range = document.createRange();
    range.selectNodeContents(it);
    return range.getBoundingClientRect().height > 1.9 * parseFloat(getComputedStyle(it).fontSize);
  }).length,
  systemSelects: [...document.querySelectorAll('select')]
    .filter((it) => getComputedStyle(it).appearance !== 'none').length,
})"""
VISITORS_PAGES = ("/", "/sign-in", "/register", "/password/forgot", "/about", "/nothing")
MEMBERS_PAGES = (
    *("/", "/rooms/casual", "/daily", "/tournaments", "/members", "/players/luft"),
    *("/players/zugzwang", "/rating-list", "/ratings", "/calculators"),
    *("/computer", "/puzzles", "/analysis", "/editor", "/notifications"),
    *("/notifications/settings", "/account", "/password", "/sign-out"),
)


def pages_of_a_busy_club(site):
    """Give the site games, a table, a tournament and a series, and return their paths."""
    table = busy_club(site)["table"]
    stock_shipped_puzzles()
    me, other = site.sign_in("luft"), site.sign_in("A_very_long_name_WWW")
    finished, live = Game.objects.exclude(result="").first(), Game.objects.live().get()
    daily = DailyGame(other, me).play("d4 Nf6 c4")
    offered(other, me)
    event = Event(site, name="The Autumn Rapid Open", rounds=3)
    for name in ("luft", "A_very_long_name_WWW", "zugzwang", "rook_lift"):
        event.do("POST", "/entries", name=name)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0", "1/2-1/2")
    views = ("standings", "pairings", "crosstable", "players")
    return {
        "table": f"/tables/{table}",
        "game-finished": f"/games/{finished.id}",
        "game-watched": f"/games/{live.id}",
        "game-daily": f"/games/{daily.id}",
        **{f"tournament-{view}": f"{event.path}?view={view}" for view in views},
        "tournament-projector": f"{event.path}/projector",
        "series": f"/series/{make_series(event.arbiter, event.id)}",
    }


@pytest.mark.parametrize("width", [390, pytest.param(1280, marks=pytest.mark.long)])
def test_every_page_of_a_player_fits_and_reports_no_error(site, webkit_browser, width):
    club_pages = pages_of_a_busy_club(site)
    page = webkit.Page(webkit_browser, "about:blank", width)

    def visit(name, path):
        page.go(site.url + path)
        eventually(lambda: page.evaluate(IS_READY))
        assert page.evaluate(FACTS) == {
            "path": path.partition("?")[0],
            "status": 404 if path == "/nothing" else 200,
            "width": width,
            "overflows": False,
            "isCalledOld": False,
            "splitRatings": 0,
            "systemSelects": 0,
        }
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(0.3)
            page.save_screenshot(Path(folder, f"webkit-{name}-{width}.png"))

    for path in VISITORS_PAGES:
        visit(f"visitor{path.replace('/', '-')}", path)
    page.set_cookie(*site.sign_in("luft").cookie["Cookie"].split("="))
    for path in MEMBERS_PAGES:
        visit(f"member{path.replace('/', '-')}", path)
    for name, path in club_pages.items():
        visit(name, path)


def test_the_computer_answers_a_move(site, webkit_browser):
    page = webkit.Page(webkit_browser, f"{site.url}/computer")
    eventually(lambda: page.evaluate("document.querySelectorAll('cg-board piece').length") == 32)
    click_move(page.evaluate, page.click, "e2e4", "white")
    eventually(lambda: len(shown(page.evaluate, "#moves button").split()) == 2)
    mine, reply = shown(page.evaluate, "#moves button").split()
    board = chess.Board()
    assert board.push_san(mine).uci() == "e2e4"
    assert board.parse_san(reply) in board.legal_moves

    # The other tests rest on the reports, so each kind of error is made here on purpose.
    page.evaluate("setTimeout(() => { throw Error('thrown'); })")
    page.evaluate("setTimeout(() => Promise.reject(Error('rejected')))")
    page.evaluate("setTimeout(() => console.error('logged'))")
    eventually(lambda: len(page_errors.reported) >= 3)
    assert sorted(page_errors.reported) == [
        f"/computer: {each}" for each in ("Error: rejected", "Error: thrown", "logged")
    ]
    page_errors.reported.clear()

"""The site in other browsers than a recent Chromium."""

import os
import subprocess
import sysconfig

import pytest
from playwright.sync_api import expect

from tests.browser.others import firefox, webkit
from tests.browser.others.pages import box_of, click_move, is_at_the_board, shown
from tests.browser.windows import LAN_NAME, BrowserGame
from tests.harness.clients import eventually
from tests.harness.served import ROOT


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def open_page(request, tmp_path):
    """Opens a page, and returns functions that evaluate a script in it and click a point."""
    if request.param == "chromium":
        window = request.getfixturevalue("window")
        yield lambda url: ((page := window(url).page).evaluate, page.mouse.click)
    elif request.param == "webkit":
        browser = request.getfixturevalue("webkit_browser")

        def open_in_webkit(url):
            # It cannot be told where a name leads, so its other name for this machine is the usual.
            page = webkit.Page(browser, url.replace(LAN_NAME, "localhost"))
            return page.evaluate, page.click

        yield open_in_webkit
    else:
        with firefox.running(tmp_path) as browser:
            yield lambda url: ((page := firefox.Page(browser, url)).evaluate, page.click)
        assert browser.errors == []


def test_a_game_is_played_to_mate_and_watched(site, open_page, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_NAME]
    white = site.guest().tab()
    game = white.ask("table.open", room="main", initial=300, increment=0, color="white")["table"]
    player, click = open_page(f"{site.url}/tables/{game}")
    seat = box_of(player, "#sit")
    click(seat["x"] + 10, seat["y"] + 10)
    white.take("game.started")
    white.join(game)
    eventually(lambda: is_at_the_board(player))
    # The other name for this machine keeps the player's cookie from the spectator's window.
    spectator, _ = open_page(f"http://{LAN_NAME}:{site.port}/games/{game}")

    for ply, uci, san, reply in [(1, "f2f3", "f3", "e7e5"), (3, "g2g4", "g4", "d8h4")]:
        white.ask("game.move", game=game, ply=ply, uci=uci)
        eventually(lambda san=san: shown(player, "#moves button").endswith(san))
        click_move(player, click, reply, "black")
        white.take("game.moved", uci=reply)

    for page, headline in [(player, "You won · 0–1"), (spectator, "Black won · 0–1")]:
        eventually(lambda page=page, headline=headline: shown(page, "#headline") == headline)
        assert shown(page, "#moves button") == "f3 e5 g4 Qh4#"
        assert page("document.querySelectorAll('cg-board piece').length") == 32
        assert shown(page, "#old-browser") == ""


def test_the_engine_analyses(site, open_page):
    page, _ = open_page(f"{site.url}/analysis")
    eventually(lambda: "depth" in shown(page, "#depth"))
    assert " 1. " in " ".join(shown(page, "#lines button").split())
    assert shown(page, "#depth").startswith("Stockfish 19")


def test_a_browser_that_is_too_old_is_told_so(site, window):
    def without_a_recent_unit(route):
        route.fulfill(body=route.fetch().text().replace("1dvh", "1new"), content_type="text/css")

    visitor = window(site.url)
    expect(visitor("#old-browser")).to_be_hidden()
    visitor.page.route("**/site.css", without_a_recent_unit)
    visitor.page.reload()
    expect(visitor("#old-browser:visible")).to_contain_text("Safari 15.4, Firefox 115")


def test_sound_returns_after_an_interruption(site, window):
    game = BrowserGame.start(window, site.url)
    game.white.page.evaluate("""window.resumed = 0;
        Object.defineProperty(AudioContext.prototype, "state", { get: () => "interrupted" });
        AudioContext.prototype.resume = async () => { if (!resumed++) throw Error("In a call"); };
        0""")
    before = game.play("e4").white.page.evaluate("resumed")  # Each click tries too.
    game.play("e5")
    assert game.white.page.evaluate("resumed") == before + 1 > 1


def test_the_question_about_resigning_closes_when_the_game_ends(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    for side in (game.white, game.black):
        side.press("Resign")
    expect(game.white("dialog")).to_be_visible()
    game.black("dialog .danger").click()
    expect(game.white("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("linter", "name", "source", "complaints"),
    [
        (
            "eslint",
            "a.js",
            '/(?<=a)b/; document.querySelector("a:has(b)");',
            ["Lookbehind", ":has"],
        ),
        ("stylelint", "a.css", "a:has(b) { color: red; }", [":has"]),
    ],
    ids=["scripts", "styles"],
)
def test_the_lint_refuses_what_the_oldest_browsers_lack(linter, name, source, complaints):
    command = [ROOT / "node_modules" / ".bin" / linter, "--stdin", "--stdin-filename"]
    command.append(f"lobby/static/lobby/{name}")
    # On a machine with no Node, `make` has installed one beside Python.
    path = {"PATH": os.pathsep.join([os.environ["PATH"], sysconfig.get_path("scripts")])}
    run = subprocess.run(
        command, input=source, cwd=ROOT, env=os.environ | path, capture_output=True, text=True
    )
    assert run.returncode != 0
    assert [each for each in complaints if each not in run.stdout + run.stderr] == []

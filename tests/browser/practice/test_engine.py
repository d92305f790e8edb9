"""How the browser's engine is fetched, and what a player sees while it loads or if it fails."""

import re

import pytest
from playwright.sync_api import expect

from chessdada.ops import assets
from tests.browser.modules import call
from tests.browser.practice.test_analysis import paste
from tests.browser.practice.test_practice import MORPHYS_MATE_IN_TWO, board_after

THREE_KNIGHTS_AND_ALL_PAWNS = "4k3/8/8/8/8/8/PPPPPPPP/NNN1K3 w - - 0 1"
BROWSERS = {
    "with SIMD": ("", ["stockfish.js", "stockfish.wasm"]),
    "without SIMD": ("WebAssembly.validate = () => false", ["stockfish-plain.js"]),
    "without WebAssembly": ("delete globalThis.WebAssembly", ["stockfish-plain.js"]),
}


def engine_files(at):
    """Returns a list that gains the name of each file of the engine's that is requested."""
    names = []

    def note(request):
        if "stockfish" in request.url:
            names.append(request.url.rpartition("/")[2])

    at.context.on("request", note)
    return names


@pytest.mark.parametrize(("change", "files"), BROWSERS.values(), ids=BROWSERS)
def test_a_browser_fetches_the_build_it_can_run_at_the_first_move(site, window, change, files):
    at = window("about:blank")
    at.page.add_init_script(change)
    fetched = engine_files(at)
    at.page.goto(f"{site.url}/computer")
    expect(at("#headline")).to_have_text("Your move")
    assert fetched == []
    at.click_move("e2e4")
    board_after(at, 2)
    assert fetched == files


@pytest.mark.parametrize("change", [change for change, _ in BROWSERS.values()][:2])
def test_a_new_search_takes_over_from_an_endless_one(site, window, change):
    script = """
      const engine = new it.Engine();
      let endless;
      await new Promise((onLines) => {
        endless = engine.search(it.createRoot(), "infinite", { onLines });
      });
      const [best] = await engine.search(it.createRoot(given), "depth 5");
      engine.close();
      return [await endless, best.moves[0]];
    """
    at = window(f"{site.url}/editor")
    at.page.evaluate(f"() => {{ {change} }}")
    assert call(at, "engine tree", script, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1") == [None, "a1a8"]


def test_the_pages_say_that_the_engine_is_loading(site, window):
    at = window(f"{site.url}/computer")
    held = []
    at.context.route("**/stockfish.js", lambda route: held.append(route))
    with at.context.expect_event("request", lambda request: "stockfish" in request.url):
        at.click_move("e2e4")
    expect(at("#headline")).to_have_text("The computer is getting ready")
    expect(at("#detail")).to_have_text("Loading the engine")
    at.context.unroute("**/stockfish.js")
    board_after(at, 2)
    expect(at("#detail")).to_be_empty()

    at.context.route("**/stockfish.js", lambda route: held.append(route))
    at.page.goto(f"{site.url}/analysis")
    expect(at("#depth")).to_have_text("Loading the engine")
    at.click_move("d2d4")
    at.context.unroute("**/stockfish.js")
    expect(at("#depth")).to_contain_text("Stockfish 19 · depth")
    expect(at("#lines button").first).to_contain_text("1…")


@pytest.mark.parametrize("file", ["stockfish.js", "stockfish.wasm"])
def test_a_failed_download_is_reported_and_the_next_search_tries_again(site, window, file):
    at = window("about:blank")
    at.context.route(f"**/{file}", lambda route: route.abort())
    at.page.goto(f"{site.url}/analysis")
    expect(at("#depth")).to_contain_text("The engine could not be loaded")
    at.context.unroute(f"**/{file}")
    at.click_move("d2d4")
    expect(at("#depth")).to_contain_text("depth")
    at.errors[:] = [each for each in at.errors if not re.search("fetch|ERR_FAILED|load", each)]


def test_a_position_that_the_engine_refuses_does_not_stop_it_for_good(site, window):
    at = window(f"{site.url}/analysis")
    paste(at, THREE_KNIGHTS_AND_ALL_PAWNS)
    expect(at("#depth")).to_contain_text("only analyse positions that could happen in a game")
    paste(at, MORPHYS_MATE_IN_TWO)
    expect(at("#lines button").first).to_contain_text("+M2 1. Ra6")


def test_the_engine_is_compressed_and_cached_and_alone_may_run_webassembly(site):
    def headers(name, folder="vendor"):
        url = f"{site.url}/static/{assets.version()}/{folder}/{name}"
        return site.http.get(url, headers={"Accept-Encoding": "gzip"}).headers

    for name in ("stockfish.js", "stockfish.wasm", "stockfish-plain.js"):
        assert headers(name)["Content-Encoding"] == "gzip"
        assert "immutable" in headers(name)["Cache-Control"]
    assert headers("stockfish.wasm")["Content-Type"] == "application/wasm"
    assert "wasm-unsafe-eval" in headers("engine-host.js", "practice")["Content-Security-Policy"]
    assert "unsafe" not in site.page("/computer").headers["Content-Security-Policy"]

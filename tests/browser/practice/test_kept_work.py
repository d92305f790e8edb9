"""What a player does on the practice pages outlasts reloads, Back, other tabs and signing in."""

import json

import chess
import pytest
from playwright.sync_api import expect

from games.practice.models import Puzzle
from games.practice.puzzles import stock
from tests.browser.modules import call
from tests.browser.practice.test_analysis import analysis, paste, upload
from tests.browser.practice.test_practice import TWO_ROOKS, board_after, type_in
from tests.browser.windows import SHORT_PHONE
from tests.harness.clients import SCHOLARS_MATE

THREE_GAMES = b"1. e4 f6 2. d4 1-0\n\n1. d4 d5 *\n\n1. c4 c5 *"
# Lets the engine finish only this many searches, in this load of the page.
HOLD_ENGINE = """(searches) => {
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (text, ...rest) {
    if (text !== "go depth 12" || searches-- > 0) send.call(this, text, ...rest);
  };
}"""


def exported(at):
    with at.page.expect_download() as download:
        at.press("Save PGN")
    return download.value.path().read_text()


def test_a_file_of_games_keeps_its_changes_and_each_can_be_undone(site, window):
    at = analysis(site, window)
    upload(at, THREE_GAMES)
    at.press("f6")
    at.press("Comment")
    at("dialog textarea").fill("Risky")
    at.press("Save")
    expect(at("#moves .comment")).to_have_text("Risky")
    at("#picker").select_option(index=2)
    at.page.reload()
    at.expect_moves("c4 c5")
    expect(at("#picker option")).to_have_count(3)
    at("#picker").select_option(index=0)
    expect(at("#moves .comment")).to_have_text("Risky")

    at.press("e4")
    at.press("Delete")
    at.expect_moves("")
    upload(at, b"1. b3 *")
    at.expect_moves("b3")
    at.page.reload()
    at.expect_moves("b3")
    type_in(at, "undo")
    at.press("Undo")
    at.expect_moves("e4 f6 d4")
    expect(at("#moves .comment")).to_have_text("Risky")
    expect(at("#picker option")).to_have_count(3)

    paste(at, '[Termination "Time forfeit"]\n\n1. f3 e5 2. Kf2 (2. g4 Qh4#) 1-0')
    at.press("2. g4")
    at.press("Make main line")
    saved = exported(at)
    assert saved.endswith("Qh4# 0-1\n")
    assert ('[Result "0-1"]' in saved, "Termination" in saved) == (True, False)
    at.press("Qh4#")
    at.press("Delete")
    assert exported(at).endswith(") *\n")
    at.press("2. Kf2")
    at.press("Make main line")
    assert exported(at).endswith(") 1-0\n")


def test_a_board_and_a_choice_that_the_first_release_kept_are_taken_over(site, window):
    at = analysis(site, window)
    address = at.page.url
    at.page.goto(f"{site.url}/ratings")
    board = json.dumps({"pgn": "1. b3 *", "turns": [0], "color": "white"})
    at.page.evaluate(
        """(board) => {
          sessionStorage.clear();
          sessionStorage.setItem("analysis null ", board);
          localStorage.setItem("muted", "true");
        }""",
        board,
    )
    at.page.goto(address)
    expect(at("#moves")).to_contain_text("b3")
    assert '"sound":false' in at.page.evaluate("decodeURIComponent(document.cookie)")


def test_analyse_always_opens_its_game_and_a_review_goes_on_after_a_reload(site, window):
    match = site.match().play(SCHOLARS_MATE)
    link = f"{site.url}/games/{match.id}"
    at = analysis(site, window)
    # As the first release left a tab in which a file was opened over this game.
    stale = {"pgn": "1. b3 *", "turns": [0], "color": "white"}
    at.page.evaluate(
        "([k, v]) => sessionStorage.setItem(k, v)", [f"analysis null {match.id}", json.dumps(stale)]
    )
    for text, cause in {
        "https://example.org/abcd1234": "not a link to a game on this site",
        f"{link}x": "not found on this site",
    }.items():
        paste(at, text)
        expect(at("#fault")).to_contain_text(cause)
    assert "404" in at.errors.pop()

    at.page.reload()
    at.page.evaluate(HOLD_ENGINE, 2)
    paste(at, link)
    expect(at("#partial")).to_have_text("Based on only 3 of 7 half-moves")
    at.page.reload()
    expect(at("#announcer")).to_contain_text("The review is done")
    expect(at("#partial")).to_be_empty()
    expect(at("#moves .blunder")).to_have_text(["Nf6??"])

    at.page.goto(link)
    at.press("Review")
    expect(at("#moves .blunder")).to_have_text(["Nf6??"])
    upload(at, THREE_GAMES)
    at.expect_moves("e4 f6 d4")
    at.page.go_back()
    at.press("Review")
    expect(at("#moves .blunder")).to_have_text(["Nf6??"])
    at.page.goto(f"{site.url}/analysis")
    at.expect_moves("e4 f6 d4")


def comment(at, text):
    at.press("Comment")
    at("dialog textarea").fill(text)


def test_analysis_outlasts_its_tab_and_so_does_a_half_written_comment(site, window):
    me = window(site.url, viewport=SHORT_PHONE).become_guest()
    me.page.goto(f"{site.url}/analysis")
    type_in(me, "e4")
    me.page.evaluate("scrollTo(0, 0)")
    for part in (me("#lines"), me(".tools")):
        expect(part).to_be_in_viewport(ratio=1)
    comment(me, "Best by")
    expect(me("dialog")).to_contain_text("saved in this browser only")
    me.page.reload()
    expect(me("dialog textarea")).to_have_value("Best by")

    me("body[data-connected]").wait_for()
    me("dialog textarea").fill("Best by test")
    cookie = next(each for each in me.context.cookies() if each["name"] == "sessionid")
    mine = site.tab({"Cookie": f"sessionid={cookie['value']}", "Origin": site.url})
    table = mine.ask("table.open", room="main", initial=300, increment=0)["table"]
    site.guest().tab().ask("table.sit", table=table)
    me.reach_board()
    mine.ask("game.abort", game=table)
    me.page.close()

    me.page = me.new_tab(f"{site.url}/analysis")
    expect(me("dialog textarea")).to_have_value("Best by test")
    me.press("Save")
    expect(me("#moves .comment")).to_have_text("Best by test")
    older, me.page = me.page, me.new_tab(f"{site.url}/analysis")
    expect(me("#moves .comment")).to_have_text("Best by test")
    type_in(me, "c5")
    me.page.close()

    me.page = older
    type_in(me, "e5")
    me.expect_moves("e4 e5")
    me.press("e4 c5 (from another tab)")
    me.expect_moves("e4 c5")


def annotate(at, text):
    comment(at, text)
    at.press("Save")
    expect(at("#moves .comment")).to_have_text(text)


def stock_mates_in_one(count):
    Puzzle.objects.all().delete()
    stock.add(
        [
            Puzzle(key=key, fen=TWO_ROOKS, moves="a7a5 e1e8", rating=1000, themes=" mateIn1 ")
            for key in range(count)
        ]
    )


def test_no_way_into_analysis_replaces_a_board(site, window):
    stock_mates_in_one(1)
    at = analysis(site, window)
    upload(at, b'[White "Vera"]\n[Black "Sonja"]\n\n1. Nf3 d5 *\n\n1. g3 *')
    at.press("d5")
    annotate(at, "For Tuesday")

    at.page.goto(f"{site.url}/puzzles")
    solve(at)
    at.press("Analyse")
    annotate(at, "Back rank")
    at.page.reload()
    expect(at("#moves .comment")).to_have_text("Back rank")
    for page in ("computer", f"editor?fen={TWO_ROOKS}"):
        at.page.goto(f"{site.url}/{page}")
        at.press("Analyse")
        expect(at("#boards .quiet")).to_have_text(["Puzzle: a5 Re8#", "Vera – Sonja"])
    at.page.goto(f"{site.url}/analysis#pgn=1.+h4")
    at.expect_moves("h4")

    at.page.close()
    at.page = at.new_tab(f"{site.url}/analysis")
    expect(at("#moves .comment")).to_have_text("For Tuesday")
    paste(at, "1. a4")
    at.press("Clear")
    at.press("Vera – Sonja")
    expect(at("#moves .comment")).to_have_text("For Tuesday")
    expect(at("#picker option")).to_have_count(2)

    at.press("Remove Puzzle: a5 Re8#")
    at.press("Remove it")
    expect(at("#boards li")).to_have_count(0)


def test_a_board_with_work_on_it_is_never_pushed_out_by_others(site, window):
    at = analysis(site, window)
    # Two boards as an earlier release kept them, which knew only of a game and its edits.
    earlier = [
        {"game": game, "pgn": "1. f4", "edits": {"0": "1. f4 {Bird}"}, "revision": 0.5, "undo": []}
        for game in (None, "abc")
    ]
    at.page.evaluate(
        "boards => localStorage.setItem('analyses visitor', boards)",
        json.dumps({"boards": earlier}),
    )
    fill = """
      const board = { pgn: "1. e4 *", edits: { 0: "1. e4 *" } };
      const keep = (game, more) => it.keep({ ...board, game, ...more });
      const large = "x".repeat(700_000);
      for (let n = 0; n < 120; n++) keep(`reviewed${n}`, { untouched: true });
      for (let n = 0; n < 3; n++) keep(`opened${n}`, { untouched: true, pgn: large });
      return [0, 1, 2].map((n) => keep(`annotated${n}`, { pgn: large, title: `Large ${n}` }));
    """
    stored = call(at, "analysis-store", fill)

    at.page.close()
    at.page = at.new_tab(f"{site.url}/analysis")
    expect(at("#moves .comment")).to_have_text("Bird")
    expect(at("#boards .quiet")).to_have_text(["Large 1", "Large 0", "An earlier board"])
    assert stored == [True, True, False]


@pytest.mark.parametrize(("agent", "asked"), [("Chrome/120.0", True), ("Firefox/128.0", False)])
def test_a_browser_is_asked_to_keep_the_work_unless_it_would_prompt(site, window, agent, asked):
    me = window("about:blank", user_agent=f"Mozilla/5.0 {agent}")
    me.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    me.page.goto(f"{site.url}/computer")
    expect(me("#headline")).to_have_text("Your move")
    assert me.page.evaluate("'asked' in window") is asked


def test_a_visitors_work_stays_theirs_when_someone_else_signs_in(site, window):
    at = analysis(site, window)
    type_in(at, "b4")
    cookie = site.member("Noor").cookie["Cookie"].partition("=")[2]
    at.context.add_cookies([{"name": "sessionid", "value": cookie, "url": site.url}])
    at.page.reload()
    at.press("No")
    expect(at("dialog")).to_have_count(0)
    at.page.reload()
    expect(at("#fen")).to_have_value(chess.STARTING_FEN)
    expect(at("dialog")).to_have_count(0)

    at.page.close()
    at.context.clear_cookies()
    at.page = at.new_tab(f"{site.url}/analysis")
    at.expect_moves("b4")


def test_the_puzzle_of_the_day_counts_once_and_the_lobby_marks_it_as_done(site, window):
    stock_mates_in_one(3)
    me = window(site.url).become_guest()
    expect(me("#puzzle")).to_contain_text("White to move", use_inner_text=True)
    expect(me("#puzzle-done")).to_be_hidden()
    me("#puzzle").click()
    solve(me)
    counts = me("#streak, #best, #solved, #level")
    after_solving = counts.all_inner_texts()
    expect(me("#streak")).to_have_text("1")

    me.page.goto(site.url)
    expect(me("#puzzle-done")).to_be_visible()
    me("#puzzle").click()
    me.expect_moves("a5")
    type_in(me, "Re7")
    expect(me("#headline")).to_have_text("Not Re7")
    type_in(me, "solution")
    expect(me("#headline")).to_have_text("The solution")
    assert counts.all_inner_texts() == after_solving


def solve(at):
    at.expect_moves("a5")
    type_in(at, "Re8")
    expect(at("#headline")).to_have_text("Solved")


def test_a_visitors_progress_follows_them_and_no_older_tab_rolls_it_back(site, window):
    stock_mates_in_one(4)
    me = window(f"{site.url}/computer")
    me.click_move("e2e4")
    board = board_after(me, 2)
    me.page.goto(f"{site.url}/puzzles")
    solve(me)
    me.page.goto(site.url)
    me.become_guest().page.goto(f"{site.url}/computer")
    me.press("Yes")
    assert board_after(me, 2) == board

    older, me.page = me.page, me.new_tab(f"{site.url}/computer")
    type_in(me, "Ke2")
    board_after(me, 4)
    expect(older.locator("#moves button")).to_have_count(4)

    older.goto(f"{site.url}/puzzles")
    older.get_by_role("button", name="Yes").click()
    expect(older.locator("#streak")).to_have_text("1")
    me.page.goto(f"{site.url}/puzzles")
    solve(me)
    expect(older.locator("#streak")).to_have_text("2")
    me.page.close()
    me.page = older
    me.expect_moves("a5")
    me.press("Hint")
    open_puzzle = (
        "JSON.parse(Object.entries(localStorage).find(([k]) => /puzzles \\d/.test(k))[1]).open"
    )
    before = me.page.evaluate(open_puzzle)
    me("#theme").select_option("mateIn1")
    expect(me("#detail")).to_have_text("The new theme starts after this puzzle.")
    me.page.reload()
    expect(me("#solved")).to_have_text("2")
    assert me.page.evaluate(open_puzzle) == before


def test_the_computers_page_shows_the_true_state_and_analysis_forfeits_the_tick(site, window):
    me = window(f"{site.url}/computer")
    saved = '{"level": 1, "moves": ["e2e4", "f7f6", "d2d4", "g7g5"]}'
    me.page.evaluate("saved => localStorage.setItem('computer visitor', saved)", saved)
    me.page.reload()
    me("#color").select_option("black")
    me.press("Cancel")
    expect(me("#color")).to_have_value("white")
    me("#previous").click()
    expect(me("#headline")).to_have_text("An earlier position")

    me.press("Analyse")
    me.expect_moves("e4 f6 d4 g5")
    me.page.go_back()
    expect(me("#about-level")).to_contain_text("will not earn a tick")
    me("#moves").press("End")
    type_in(me, "Qh5")
    expect(me("#headline")).to_have_text("You won · 1–0")
    expect(me("#levels .beaten")).to_have_count(0)

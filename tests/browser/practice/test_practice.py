import re

import chess
import pytest
from playwright.sync_api import expect

from games.models import Game
from games.practice.models import Puzzle
from games.practice.puzzles import stock
from ratings.models import Entry
from tests.harness.clients import SCHOLARS_MATE
from tests.practice.shipped import stock_shipped_puzzles

MORPHYS_MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
TWO_ROOKS = "6k1/p4ppp/8/8/8/8/8/K2RR3 b - - 0 1"
DOUBLED_ROOKS = "2r3k1/p4ppp/8/8/8/8/4R3/K3R3 b - - 0 1"


def type_in(at, text):
    at("#typing input").fill(text)
    at("#typing input").press("Enter")


def board_after(at, plies):
    """It raises if a move on the page is not legal."""
    expect(at("#moves button")).to_have_count(plies)
    board = chess.Board()
    for san in at("#moves button").all_inner_texts():
        board.push_san(san)
    at.expect_position(board)
    return board


def play_the_computer(me):
    me.press("Play the computer Eight levels, with hints")
    me.press("Level 4")
    me.click_move("e2e4")
    board = board_after(me, 2)
    me.press("Hint")
    expect(me("#detail")).to_contain_text("Try")
    type_in(me, me("#detail").inner_text().removeprefix("Try ").rstrip("."))
    board_after(me, 4)
    me.press("Take back")
    me.page.reload()
    assert board_after(me, 2) == board
    expect(me("#levels [aria-pressed=true]")).to_have_text("4")

    me("#color").select_option("black")
    me.press("Start a new game")
    board = board_after(me, 1)
    expect(me("#board")).to_have_class(re.compile("orientation-black"))
    me.press("Analyse")
    expect(me("#fen")).to_have_value(board.fen())


def find_a_mate_in_two(me):
    me("textarea").fill(MORPHYS_MATE_IN_TWO)
    me.press("Load")
    expect(me("#lines button").first).to_contain_text("+M2 1. Ra6")
    expect(me("#bar")).to_have_attribute("aria-valuenow", "100")


def fail_a_puzzle_and_solve_one(me):
    Puzzle.objects.all().delete()
    stock.add(
        [
            Puzzle(
                key=1,
                fen=DOUBLED_ROOKS,
                moves="a7a6 e2e8 c8e8 e1e8",
                rating=1200,
                themes=" mateIn2 ",
            )
        ]
    )
    me.choose("Practise", "Puzzles")
    me.expect_moves("a6")
    stock.add([Puzzle(key=2, fen=TWO_ROOKS, moves="a7a5 e1e8", rating=1200, themes=" mateIn1 ")])
    me.click_move("e2e7")
    expect(me("#headline")).to_have_text("Not Re7")
    me.page.reload()  # It is the same puzzle, and it is failed only once.
    me.expect_moves("a6")
    me.press("Hint")
    expect(me("#detail")).to_have_text("Move the piece on e2.")
    me.click_move("e2e8")
    me.expect_moves("a6 Re8+ Rxe8")
    me.press("Show the solution")
    me.expect_moves("a6 Re8+ Rxe8 Rxe8#")
    expect(me(".tally dd")).to_have_text(["0", "0", "0", "1188"])

    me.press("Next puzzle")
    me.expect_moves("a5")
    me.click_move("d1d8")  # Not the move that is stored, but it mates too.
    expect(me("#headline")).to_have_text("Solved")
    expect(me("#about .tag")).to_have_text("Mate in 1")
    expect(me(".tally dd")).to_have_text(["1", "1", "1", "1219"])


def review(me, url):
    me.page.goto(url)
    me.press("Review")
    expect(me("#announcer")).to_contain_text("The review is done")
    expect(me("#moves .blunder")).to_have_text(["Nf6??"])
    expect(me("#graph .mark.blunder")).to_have_count(1)
    me.press("Blunders by Black: 1")
    expect(me("#score")).to_have_text("+M1")
    me.page.reload()
    expect(me("#moves [aria-current]")).to_have_text("Nf6??")
    expect(me("#moves .note").last).to_contain_text(re.compile(r"Blunder\. \w+ was best\."))


@pytest.mark.long
def test_the_computer_puzzles_and_a_review_change_no_rating_or_count(site, window):
    winner = site.guest()
    match = site.match(winner).play(SCHOLARS_MATE)
    before = winner.profile, Entry.objects.count(), Game.objects.count()
    me = window("about:blank")
    session = winner.cookie["Cookie"].removeprefix("sessionid=")
    me.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    fetched = []
    me.page.on("request", lambda request: fetched.append(request.url))
    me.page.goto(site.url)
    assert not [url for url in fetched if "stockfish" in url or "practice" in url]

    play_the_computer(me)
    find_a_mate_in_two(me)
    fail_a_puzzle_and_solve_one(me)
    review(me, f"{site.url}/games/{match.id}")

    assert (winner.profile, Entry.objects.count(), Game.objects.count()) == before


def test_a_chosen_theme_brings_its_puzzles_and_their_goal(site, window):
    stock_shipped_puzzles()
    me = window(f"{site.url}/puzzles")
    goals = {"Mate in 2": "mate in 2 moves", "Fork": "with a fork", "Pin": "with a pin"}
    for theme, goal in (goals | {"Hanging piece": "not protected"}).items():
        me("#theme").select_option(label=theme)
        expect(me("#detail")).to_contain_text(goal)
    moves = me.page.evaluate("JSON.parse(localStorage['puzzles visitor']).open.moves")
    expect(me("#moves button")).to_have_count(1)
    me.click_move(moves[1])
    expect(me("#headline")).to_have_text("Solved")
    expect(me("#about")).to_contain_text("Hanging piece")


def test_a_win_ticks_its_level_and_leads_to_the_next(site, window):
    me = window(f"{site.url}/computer")
    saved = '{"level": 1, "moves": ["e2e4", "f7f6", "d2d4", "g7g5"]}'
    me.page.evaluate("saved => localStorage.setItem('computer visitor', saved)", saved)
    me.page.reload()
    type_in(me, "Qh5")
    expect(me("#headline")).to_have_text("You won · 1–0")
    me.press("Next level")
    me.expect_moves("")
    expect(me("#levels [aria-pressed=true]")).to_have_text("2")
    expect(me("#levels .beaten")).to_have_accessible_name("Level 1, beaten")


@pytest.mark.long
def test_a_waiting_player_practises_until_their_game_closes_the_pages(site, window):
    me = window(site.url).become_guest()
    me.open_table()
    table = me("#seat a[href^='/tables/']").get_attribute("href").rpartition("/")[2]
    me("#seat").get_by_role("link", name="Practise").click()
    expect(me("#seat")).to_contain_text("Waiting for an opponent")
    me.click_move("d2d4")
    board_after(me, 2)
    # A tab that cannot follow to the game must close all the same.
    left_behind = me.new_tab(f"{site.url}/analysis")
    left_behind.route("**/games/*", lambda route: route.fulfill(status=204))
    expect(left_behind.locator("#seat")).to_be_visible()
    expect(left_behind.locator("#board line")).to_have_count(1, timeout=60_000)  # the best move

    site.guest().tab().ask("table.sit", table=table)
    assert me.reach_board() == table
    expect(left_behind.locator("#closed")).to_be_visible()
    expect(left_behind.locator("#board")).to_be_hidden()
    left_behind.unroute("**/games/*")
    me.press("Abort")
    expect(left_behind.locator("#board")).to_be_visible()


def test_the_editor_moves_a_king_and_takes_a_piece_dragged_from_its_palette(site, window):
    me = window(f"{site.url}/editor")
    me.press("Clear")
    me.page.get_by_label("White rook").hover()
    me.page.mouse.down()
    me.page.mouse.move(*me.centre_of("a2"), steps=4)
    me.page.mouse.up()
    me.press("White king")
    me.page.mouse.click(*me.centre_of("c6"))
    expect(me("#fen")).to_have_value("4k3/8/2K5/8/8/8/R7/8 w - - 0 1")

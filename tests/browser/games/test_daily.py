"""Two members, never online together, play a daily game."""

import pytest
from playwright.sync_api import expect

from chessdada.players.models import Player
from games.practice.models import Puzzle
from games.practice.puzzles import stock
from ratings import audit
from tests.browser.practice.test_practice import TWO_ROOKS
from tests.browser.windows import PHONE
from tests.daily.games import DAY, HOUR, DailyGame
from tests.daily.test_tournaments import daily_event
from tests.harness.clients import eventually


def visit(window, person, path="/", **options):
    """Open a page in a browser of the person's, who has closed any other."""
    visitor = window("about:blank", **options)
    cookie = {"name": "sessionid", "value": person.cookie["Cookie"].partition("=")[2]}
    visitor.context.add_cookies([cookie | {"url": person.site.url}])
    visitor.page.goto(person.site.url + path)
    return visitor


def leave(visitor, site):
    visitor.page.close(run_before_unload=True)
    eventually(lambda: not site.process.connections)
    assert visitor.warnings_shown == 0


def move(visitor, uci, san):
    visitor.reach_board()
    expect(visitor("#headline")).to_have_text("Your move")
    visitor.click_move(uci)
    visitor.press(f"Play {san}")
    expect(visitor("#next-game")).to_be_visible()


@pytest.mark.long
def test_a_rated_game_is_played_to_its_end_across_restarts(site, window):
    ann, bob = site.member("Ann"), site.member("Bob")
    at = visit(window, ann, "/players/Bob")
    at.press("Offer a daily game")
    at("[name=color]").select_option("white")
    at.press("Offer the game")
    expect(at("#offers")).to_contain_text("3 days a move · rated · you play White")
    leave(at, site)

    site.restart(down_for=HOUR)
    at = visit(window, bob, **PHONE)
    expect(at("#my-offers")).to_be_in_viewport()
    at.press("Accept the offer of Ann")
    expect(at("#far .clock")).to_have_text("3 days")
    at("#chat-form input").fill("Good luck")
    at("#chat-form input").press("Enter")
    expect(at("#chat-lines")).to_contain_text("Good luck")
    leave(at, site)

    site.skip(DAY + 5 * HOUR)
    at = visit(window, ann)
    expect(at("#my-move")).to_have_text("Your move 1")
    expect(at("#daily li")).to_contain_text(["1 day 19 hours left"])
    at("#daily q", has_text="Good luck").click()
    at.reach_board()
    at.click_move("e2e4")
    at("#confirm").wait_for()
    cover, clock = at("#confirm").bounding_box(), at("#near .clock").bounding_box()
    assert cover["x"] + cover["width"] >= clock["x"] + clock["width"]  # No half of it shows.
    at.press("Cancel")
    move(at, "f2f3", "f3")
    expect(at("#my-move")).to_be_hidden()
    leave(at, site)

    site.restart(down_for=4 * DAY)
    move(at := visit(window, bob, "/daily/next"), "e7e5", "e5")
    play_live_and_solve_a_puzzle(site, at, bob)
    leave(at, site)

    for person, uci, san in ((ann, "g2g4", "g4"), (bob, "d8h4", "Qh4#")):
        site.restart()
        move(at := visit(window, person, "/daily/next"), uci, san)
        if person is ann:
            leave(at, site)
    expect(at("#headline")).to_have_text("You won · 0–1")
    expect(at("#change")).to_contain_text("+20")
    at.press("Rematch")
    expect(at("[name=invite]")).to_have_value("Ann")
    expect(at("[name=color]")).to_have_value("white")
    assert (Player.objects.named("Bob").get().rating, list(audit.faults())) == (1240, [])


def play_live_and_solve_a_puzzle(site, at, bob):
    """From the daily game's page, which gives way to the live one's."""
    rival = site.guest().tab()
    terms = {"room": "main", "initial": 300, "increment": 0, "color": "white"}
    id = rival.ask("table.open", invite="Bob", **terms)["table"]
    at.press("Accept")
    at.page.wait_for_url(f"**/games/{id}")
    at.reach_board()
    for ply, uci in enumerate(("f2f3", "e7e5", "g2g4", "d8h4"), 1):
        if ply % 2:
            rival.ask("game.move", game=id, ply=ply, uci=uci)
        else:
            at.click_move(uci)
            rival.take("game.moved", ply=ply)
        expect(at(f"[data-ply='{ply}']")).to_be_visible()
    expect(at("#headline")).to_have_text("You won · 0–1")
    rival.close()
    Puzzle.objects.all().delete()
    stock.add([Puzzle(key=1, fen=TWO_ROOKS, moves="a7a5 e1e8", rating=1200, themes=" mateIn1 ")])
    at.choose("Practise", "Puzzles")
    at.expect_moves("a5")
    at.click_move("e1e8")
    expect(at("#headline")).to_have_text("Solved")


def test_aborting_a_tournaments_game_warns_of_the_forfeit(site, window):
    event = daily_event(site, 2, "round_robin")
    at = visit(window, event.people["P1_"], event.path)
    at.press("Your move")
    at.reach_board()
    at.press("Abort")
    expect(at("dialog")).to_contain_text("may lose it by forfeit")
    at.press("Abort the game")
    expect(at("#detail")).to_contain_text("the tournament may count it as a forfeit")
    assert event.sheet(1) == ["P1_ -+ P2_"]


def test_lists_follow_changes_and_a_move_leads_to_the_next_game(site, window):
    ann, bob = site.member("Ann"), site.member("Bob")
    first, second = DailyGame(bob, ann, days=1), DailyGame(ann, bob)
    at = visit(window, ann, "/daily")
    at("body[data-connected]").wait_for()
    expect(at("#to-move li")).to_have_count(1)
    first.play("e4")
    expect(at("#to-move li")).to_have_count(2)
    expect(at("#my-move strong")).to_have_text("2")
    at("#to-move a").first.click()
    move(at, "c7c5", "c5")
    at.press("Next game · 1 waiting")
    at.page.wait_for_url(f"**/games/{second.id}")
    move(at, "d2d4", "d4")
    at.press("Your daily games")
    expect(at("#to-wait li")).to_have_count(2)
    at("[name=invite]").fill("Nobody")
    at.press("Offer the game")
    expect(at("#new .errorlist")).to_contain_text("No member is called “Nobody”")

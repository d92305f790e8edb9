"""A daily game's time, and what its players may do meanwhile."""

import re
from unittest.mock import Mock

import pytest

from chessdada.players.models import Player
from chessdada.web.days import time_in_words
from games import lifecycle, log
from games.live.referee import Referee
from games.models import Event, Schedule
from games.rules.terms import DaysAMove
from lobby.daily.models import Turn
from lobby.models import Abort
from ratings import audit
from ratings.models import Entry
from tests.daily.games import DAY, HOUR, DailyGame, ids
from tests.harness.clients import FOOLS_MATE


def test_each_move_has_the_days_afresh_and_takes_no_seat(site, ann, bob):
    tab = ann.tab()
    daily = DailyGame(ann, bob)
    game = daily.game
    terms = {"kind": "daily", "speed": "daily", "days": 3, "initial": 3 * DAY, "increment": 0}
    assert {key: game[key] for key in terms} == terms
    assert (tab.heard("game.started"), ann.tab().hello["game"]) == ([], None)
    for move in ("e4", "e5", "Nf3"):
        site.skip(2 * DAY)
        assert daily.seconds_left == DAY
        assert daily.play(move).seconds_left == 3 * DAY
    assert daily.game["clock"]["white"] == 3 * DAY * 1000
    pgn = site.call("GET", f"/games/{daily.id}/pgn").text
    assert '[TimeControl "1/259200"]' in pgn
    assert "1. e4 e5 2. Nf3 *" in pgn


def test_coming_and_going_is_not_even_stored(site, ann, bob):
    daily = DailyGame(ann, bob).play("e4 e5")
    tab = ann.tab()
    tab.join(daily.id)
    tab.ask("game.leaving", game=daily.id)
    tab.ask("table.leave", table=None)
    tab.close()
    site.http.get(f"{site.url}/games/{daily.id}", headers=ann.cookie).raise_for_status()
    bob.call("DELETE", "/sessions").raise_for_status()
    site.wait(300)
    assert (daily.game["status"], daily.game["away"]) == ("live", {"white": None, "black": None})
    assert (Event.objects.count(), site.process[Referee].games_held) == (3, 0)


def test_it_is_lost_on_time_with_nobody_connected(site, ann, bob, monkeypatch):
    daily = DailyGame(ann, bob).play("e4 e5")
    site.skip(3 * DAY - 61)  # The reminder has been made by then.
    monkeypatch.setattr(log, "read", read := Mock(wraps=log.read))
    site.skip(60)
    read.assert_not_called()
    site.wait(1.299)
    assert daily.game["status"] == "live"
    site.wait(0.001)
    assert (daily.ending, daily.game["move_by"]) == (("0-1", "timeout"), None)
    assert (ann.profile["rating"], bob.profile["rating"]) == (1180, 1220)
    assert (Schedule.objects.count(), Turn.objects.count(), ids(ann, "games")) == (0, 0, [])


def test_a_time_out_is_a_draw_if_the_opponent_could_never_mate(site, ann, bob):
    players = [Player.objects.named(name).get().id for name in ("Ann", "Bob")]
    blocked = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"
    terms = {"room": "casual", "rated": False, "moment": site.process.moment, "fen": blocked}
    daily = DailyGame(ann, bob, lifecycle.start(*players, DaysAMove(1), **terms).id)
    daily.board.set_fen(blocked)
    daily.play("Kd1 Kd8")
    site.skip(DAY + 1)
    assert daily.ending == ("1/2-1/2", "timeout")


@pytest.mark.parametrize(("moves", "silent"), [("", "white"), ("e4", "black")])
def test_an_unanswered_first_move_aborts_it(site, ann, bob, moves, silent):
    daily = DailyGame(ann, bob, days=2).play(moves)
    site.skip(2 * DAY - 0.001)
    assert daily.game["status"] == "live"
    site.wait(0.001)
    assert (daily.ending, daily.game["aborted_by"]) == ((None, "aborted"), silent)
    assert (Entry.objects.count(), Abort.objects.count()) == (0, 0)


@pytest.mark.parametrize("moves", ["", "e4 e5"])
def test_three_days_out_of_service_cost_nobody_any_time(site, ann, bob, moves):
    daily = DailyGame(ann, bob, days=1).play(moves)
    site.skip(23 * HOUR)
    site.restart(down_for=3 * DAY)
    assert (daily.seconds_left, daily.game["clock"]["paused"]) == (HOUR, False)
    site.skip(HOUR - 1)
    assert daily.game["status"] == "live"
    site.wait(2)
    assert daily.game["status"] == "ended"


def test_the_time_between_outages_still_counts(site, ann, bob):
    daily = DailyGame(ann, bob).play("e4 e5")
    for _ in range(2):
        site.restart(down_for=HOUR)
        site.skip(DAY)
    assert (Event.objects.count(), daily.seconds_left) == (3, DAY)
    assert ann.tab().join(daily.id)["clock"]["white"] == DAY * 1000


def test_setting_the_time_back_does_not_put_off_the_deadline(site, ann, bob):
    daily = DailyGame(ann, bob, days=1).play("e4 e5")
    site.restart(down_for=-30 * DAY)
    assert daily.seconds_left == DAY
    site.skip(DAY + 1)
    assert daily.ending == ("0-1", "timeout")


def test_games_that_overlap_are_each_rated_from_their_start(site, ann, bob, cat):
    first, second = DailyGame(ann, bob).play("e4 e5"), DailyGame(cat, ann).play("e4 e5")
    live = site.match(ann, cat).play("d4 d5")
    first.ask(bob, "game.resign")
    live.black.ask("game.resign", game=live.id)
    second.ask(cat, "game.resign")
    assert (ann.profile["rating"], list(audit.faults())) == (1260, [])


def test_practice_stays_open_but_not_for_the_game_itself(site, ann, bob):
    daily = DailyGame(ann, bob).play("e4 e5")
    pages = ("computer", "puzzles", "analysis", f"analysis?game={daily.id}")
    statuses = [
        site.http.get(f"{site.url}/{page}", headers=ann.cookie).status_code for page in pages
    ]
    assert statuses == [200, 200, 200, 403]


def test_the_list_has_the_players_move_first_and_then_the_most_urgent(site, ann, bob):
    theirs, slow = DailyGame(bob, ann, days=1), DailyGame(ann, bob, days=7)
    urgent, tab = DailyGame(ann, bob, days=2), ann.tab()
    assert ids(ann, "games") == [urgent.id, slow.id, theirs.id]
    theirs.play("e4")
    assert tab.take("daily.changed")["my_move"] == 3
    assert ids(ann, "games") == [theirs.id, urgent.id, slow.id]


def test_a_takeback_gives_the_turn_back(site, ann, bob):
    daily = DailyGame(ann, bob, room="casual").play("e4 e5 Qh5")
    site.skip(DAY)
    for person in (ann, bob):
        daily.ask(person, "game.takeback")
    assert (Turn.objects.get().mover.username, daily.seconds_left) == ("Ann", 3 * DAY)


def test_chat_waits_and_spectators_are_heard_only_at_the_end(site, ann, bob, cat):
    daily, listening = DailyGame(ann, bob), ann.tab()
    daily.ask(ann, "chat.say", text="Good luck")
    daily.ask(cat, "chat.say", text="Play f3")
    assert [said["text"] for said in listening.heard("chat.said")] == ["Good luck"]

    def history(person):
        (tab := person.tab()).ask("chat.history", game=daily.id)
        return [said["text"] for said in tab.take("chat.state")["chat"]]

    site.skip(DAY)
    assert (history(bob), history(cat)) == (["Good luck"], ["Good luck", "Play f3"])
    assert "Good luck" in site.http.get(f"{site.url}/daily", headers=bob.cookie).text
    daily.play(FOOLS_MATE)
    assert history(bob) == ["Good luck", "Play f3"]
    assert ann.tab().refusal("table.rematch", game=daily.id) == "forbidden"
    found = [
        site.get("/players/Ann/games", speed=speed)["items"] for speed in ("daily", "classical")
    ]
    assert list(map(len, found)) == [1, 0]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (3 * DAY - 5, "3 days"),
        (DAY + HOUR + 300, "1 day 1 hour"),
        (DAY + 300, "1 day"),
        (2 * HOUR + 60, "2 hours 1 minute"),
        (1, "1 minute"),
        (-1, "0 minutes"),
    ],
)
def test_time_in_words(seconds, words):
    assert time_in_words(seconds * 1000) == words


def test_a_history_has_a_daily_game_where_it_changed_the_rating(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    game = DailyGame(ann, ben).play("e4 e5")
    site.wait(60)
    site.match(ann, ben).play("f3 e5 g4 Qh4#")
    site.wait(60)
    game.ask(ben, "game.resign")
    history = site.page("/players/Ann").text
    assert re.findall(r"<strong>(\d+)</strong></summary>", history) == ["1200", "1180"]

import time
from concurrent.futures import ThreadPoolExecutor

import chess
import pytest
from django.db import connections

from games import log
from games.models import Event, find_game
from games.queries import EventRow
from ratings.models import Entry
from tests.harness.clients import SCHOLARS_MATE, Match

EVENTS = [f"game.{kind}" for kind in ("moved", "offer", "clock", "away", "back", "ended")]


def test_a_new_game_has_the_protocols_shape(site):
    match = site.match(initial=180, increment=2)
    game = match.white.join(match.id)
    assert game == match.game
    assert game.pop("started_at").endswith("Z")
    player = {"rating": 1200, "provisional": True, "band": "blue", "guest": True, "bot": False}
    assert game == {
        "id": match.id,
        "seq": 2,
        "room": "main",
        "rated": True,
        "initial": 180,
        "increment": 2,
        "speed": "blitz",
        "white": {"name": match.people["white"].name, **player},
        "black": {"name": match.people["black"].name, **player},
        "moves": [],
        "clocks": [],
        "fen": chess.STARTING_FEN,
        "clock": {
            "white": 180_000,
            "black": 180_000,
            "running": None,
            "paused": False,
            "first_move": 30_000,
        },
        "draw_offer": None,
        "takeback": None,
        "initial_fen": None,
        "days": None,
        "move_by": None,
        "opening": None,
        "away": {"white": None, "black": None},
        "status": "live",
        "result": None,
        "reason": None,
        "aborted_by": None,
        "voided": False,
        "kind": "live",
        "played_on": None,
        "event": None,
        "round": None,
        "ended_at": None,
    }


def test_a_visitor_hears_every_event_once_and_in_order(site):
    match, visitor = site.match(increment=2), site.visitor()
    seq = visitor.join(match.id)["seq"]
    match.play("e4 e5")
    site.wait(3)
    match.play("Nf3")
    match.white.ask("game.draw", game=match.id)
    match.black.ask("game.decline", game=match.id)
    match.black.close()
    match.come_back("black")
    match.black.ask("game.resign", game=match.id)

    heard = visitor.heard(*EVENTS)
    assert [message.pop("seq") for message in heard] == list(range(seq + 1, match.game["seq"] + 1))
    assert {message.pop("game") for message in heard} == {match.id}
    clock = {
        "white": 299_000,
        "black": 300_000,
        "running": "black",
        "paused": False,
        "first_move": None,
    }
    opening = {"eco": "C40", "name": "King's Knight Opening"}
    assert heard[2:] == [
        {
            "type": "game.moved",
            "ply": 3,
            "uci": "g1f3",
            "san": "Nf3",
            "clock": clock,
            "opening": opening,
        },
        {"type": "game.offer", "color": "white"},
        {"type": "game.offer", "color": None},
        {"type": "game.clock", "clock": clock, "given_by": None},
        {"type": "game.away", "color": "black", "grace": 120_000},
        {"type": "game.clock", "clock": clock, "given_by": None},
        {"type": "game.back", "color": "black"},
        {
            "type": "game.ended",
            "result": "1-0",
            "reason": "resignation",
            "clock": {**clock, "running": None},
            "aborted_by": None,
        },
    ]


def test_a_move_is_stored_before_it_is_told(site, monkeypatch):
    match, stored_when_told = site.match(), []
    tell = site.process.hub.tell

    def checking(topic, message):
        if hasattr(message, "seq"):
            with ThreadPoolExecutor(1) as thread:
                stored_when_told.append(thread.submit(is_stored, message).result())
        tell(topic, message)

    def is_stored(message):
        try:
            return Event.objects.filter(game=message.game, seq=message.seq).exists()
        finally:
            connections.close_all()

    monkeypatch.setattr(site.process.hub, "tell", checking)
    match.play(SCHOLARS_MATE)
    assert stored_when_told == [True] * 8


def test_a_refusal_changes_nothing(site):
    match, stranger = site.match().play("e4"), site.guest().tab()
    before, move = match.game, {"game": match.id, "ply": 2, "uci": "e7e5"}
    assert site.visitor().refusal("game.move", **move) == "not_signed_in"
    assert stranger.refusal("game.move", **move) == "forbidden"
    for kind in ("resign", "draw", "decline", "leaving"):
        assert stranger.refusal(f"game.{kind}", game=match.id) == "forbidden"
    assert match.white.refusal("game.move", **move) == "not_your_turn"
    assert match.black.refusal("game.move", **move | {"ply": 4}) == "wrong_ply"
    assert match.black.refusal("game.move", **move | {"uci": "0000"}) == "illegal_move"
    assert match.black.refusal("game.move", **move | {"game": "nothing"}) == "not_found"
    assert match.black.refusal("game.join", game="no such game!") == "not_found"
    assert match.black.refusal("game.draw", game=match.id) == "too_soon"
    assert match.game == before


def test_a_move_sent_twice_is_acknowledged_twice_and_played_once(site):
    match = site.match(increment=5).play("d4 d5")
    ids = [match.white.send("game.move", game=match.id, ply=3, uci="e2e4") for _ in range(2)]
    assert [match.white.take(id=id)["type"] for id in ids] == ["ack", "ack"]
    assert len(match.black.heard("game.moved")) == 3
    assert match.game["clock"]["white"] == 305_000


def test_moving_joins_a_socket_that_has_not_joined(site):
    match = site.match().play("e4 e5")
    match.white.close()
    match.white = match.people["white"].tab()
    assert match.game["away"]["white"] == 120_000
    match.play("Nf3 Nc6")
    assert match.game["away"]["white"] is None
    assert [move["san"] for move in match.white.heard("game.moved")] == ["Nf3", "Nc6"]


def test_only_a_measured_round_trip_is_refunded_and_only_the_least_of_the_last_five(site):
    match = site.match().play("e4 e5")
    (connection,) = (
        c for c in site.process.connections if c.player == find_game(match.id).white_id
    )

    def measure(*round_trips):
        for milliseconds in round_trips:
            match.white.heard("ping")
            site.process.call(ping())
            n = match.white.heard("ping")[-1]["n"]
            site.wait(milliseconds / 1000)
            match.white.ask("pong", n=n)

    async def ping():
        connection.ping({}, site.clock.now())

    def refund_on(moves):
        site.wait(1)
        before = match.game["clock"]["white"]
        return match.play(moves).game["clock"]["white"] - before

    match.white.ask("pong", n=999)
    assert refund_on("a3 a6") == 0
    measure(40, 200, 250, 180, 900)
    assert refund_on("b3 b6") == 40
    measure(220)
    assert refund_on("c3 c6") == 180


def test_a_player_is_pinged_with_their_games_seq_even_without_joining(site):
    match = site.match().play("e4")
    tab = match.people["black"].tab()
    first, second = tab.take("ping"), tab.take("ping")
    assert first["games"] == second["games"] == {match.id: match.game["seq"]}
    assert second["n"] == first["n"] + 1


def test_a_flag_falls_with_nobody_connected(site):
    match = site.match(initial=60).play("e4 e5 Nf3")
    match.white.close()
    match.black.close()
    site.wait(60.299)
    assert match.game["status"] == "live"
    site.wait(0.001)
    assert (match.ending, match.ratings) == (("1-0", "timeout"), (1220, 1180))


def test_a_game_whose_players_never_come_is_aborted_and_frees_their_seats(site):
    host, guest = site.guest().tab(), site.guest().tab()
    table = host.ask("table.open", room="main", initial=60, increment=0)["table"]
    guest.ask("table.sit", table=table)
    site.wait(30)
    game = site.get(f"/games/{table}")
    assert (game["result"], game["reason"]) == (None, "aborted")
    assert guest.take("seat.freed")["game"] == table
    host.ask("table.open", room="main", initial=60, increment=0)


@pytest.mark.parametrize(("away", "ending"), [(119, (None, None)), (121, ("1-0", "disconnected"))])
def test_the_grace_is_two_minutes(site, away, ending):
    match = site.match().play("e4 e5")
    match.black.close()
    site.wait(away)
    game = match.come_back("black")
    assert (game["result"], game["reason"]) == ending


def test_closing_one_tab_of_two_changes_nothing(site):
    match = site.match().play("e4 e5")
    first = match.black
    match.come_back("black")
    first.ask("game.leaving", game=match.id)
    first.close()
    site.wait(130)
    assert (match.game["status"], match.white.heard("game.away")) == ("live", [])


@pytest.mark.parametrize(
    ("then", "allowance"),
    [
        (lambda match: None, 10_000),
        (lambda match: match.white.join(match.id), 120_000),
        (lambda match: match.play("Nf3"), 120_000),
    ],
    ids=["nothing", "a join", "a move"],
)
def test_a_notice_of_leaving_holds_until_a_later_join_or_move(site, then, allowance):
    match = site.match().play("e4 e5")
    match.white.ask("game.leaving", game=match.id)
    then(match)
    match.white.close()
    assert match.black.take("game.away")["grace"] == allowance


def test_without_a_notice_any_close_code_is_a_network_drop(site):
    match = site.match().play("e4 e5")
    match.white.socket.close(1001)
    assert match.black.take("game.away")["grace"] == 120_000


def test_asking_for_the_games_page_restores_the_grace_for_its_player_alone(site):
    match = site.match().play("e4 e5")
    match.white.ask("game.leaving", game=match.id)
    match.white.close()
    site.wait(4)
    site.page(f"/games/{match.id}")
    assert match.game["away"]["white"] == 6000

    site.http.get(f"{site.url}/games/{match.id}", headers=match.people["white"].cookie)
    assert match.game["away"]["white"] == 116_000


@pytest.mark.parametrize("flag_falls_after", [0, 0.002, 0.02])
def test_a_resignation_a_draw_and_a_flag_together_give_one_result(site, flag_falls_after):
    match = site.match(initial=10).play("e4 e5")
    match.white.ask("game.draw", game=match.id)
    site.wait(10.299)
    asked = [(match.white, match.white.send("game.resign", game=match.id))]
    asked += [(match.black, match.black.send("game.draw", game=match.id))]
    time.sleep(flag_falls_after)
    site.wait(0.001)

    answers = [tab.take(id=id).get("code", "ack") for tab, id in asked]
    by_reason = {"resignation": ["ack", "game_over"], "agreement": ["game_over", "ack"]}
    assert answers == by_reason.get(match.game["reason"], ["game_over", "game_over"])
    assert len(match.white.heard("game.ended")) == len(match.black.heard("game.rated")) == 1
    assert Entry.objects.count() == 2


def test_a_move_that_races_the_flag_stands_or_is_absent(site):
    white, black = site.guest(), site.guest()
    for _ in range(4):
        match = Match(white, black, initial=5).play("e4 e5")
        site.wait(4.999)
        sent = match.white.send("game.move", game=match.id, ply=3, uci="g1f3")
        site.wait(0.301)
        outcome = (
            match.white.take(id=sent)["type"],
            len(match.game["moves"]),
            match.game["reason"],
        )
        assert outcome in [("ack", 3, None), ("error", 2, "timeout")]
        match.white.answer("game.resign", game=match.id)


def test_an_ended_game_can_be_joined_and_says_how_it_ended(site):
    match = site.match().play(SCHOLARS_MATE)
    game = site.visitor().join(match.id)
    assert game == match.game
    assert (game["status"], game["result"], game["fen"]) == ("ended", "1-0", match.board.fen())
    assert match.black.refusal("game.resign", game=match.id) == "game_over"
    match.white.ask("game.move", game=match.id, ply=7, uci="h5f7")


def test_a_decision_that_loses_its_seq_is_stored_in_no_part(site):
    match, other = site.match(), site.match()
    seq = match.game["seq"]
    beaten = [EventRow(match.id, seq, "{}"), EventRow(match.id, seq + 1, "{}")]
    declined = '{"kind":"declined","at":0,"color":"white"}'
    fresh = [EventRow(other.id, seq + 1, declined), EventRow(other.id, seq + 2, declined)]
    assert log.append([beaten, fresh]) == [False, True]
    assert (match.game["seq"], other.game["seq"]) == (seq, seq + 2)
    # The referee has not heard of those two events, and finds out when its own insert loses.
    assert other.play("e4").game["seq"] == seq + 3


def test_a_ping_tells_a_player_who_is_on_another_page_how_long_they_have_to_return(site):
    match = site.match().play("e4 e5")
    assert "return_within" not in match.people["black"].tab().take("ping")
    match.black.ask("game.leaving", game=match.id)
    match.black.close()
    site.wait(3)
    assert match.people["black"].tab().take("ping")["return_within"] == 7000

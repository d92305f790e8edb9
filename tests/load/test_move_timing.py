"""Nothing slow that was sent before a move delays it, or is charged to its player."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from chessdada.players.sign_in import tokens
from games import log
from games.signals import game_finished
from lobby.chat import lines
from lobby.chat.broadcaster import ChatBroadcaster
from tests.harness.clients import eventually
from tests.lichess.programs import Program, under_way

KNIGHT = {"ply": 3, "uci": "g1f3"}


@pytest.fixture
def chatting(site, slow):
    """A five-second game in which White's line of chat is stuck in the server."""
    match, saying = site.match(initial=5).play("e4 e5"), slow(ChatBroadcaster, "say")
    site.wait(0.3)
    match.said = match.white.send("chat.say", game=match.id, text="Good luck!")
    saying.until_reached()
    match.release_chat = saying.release
    return match


def test_a_move_passes_its_own_players_chat(site, chatting):
    chatting.play("Nf3 Nc6 Bb5")
    site.wait(4)
    chatting.release_chat()
    assert chatting.white.take(id=chatting.said)["type"] == "ack"
    assert (chatting.game["status"], chatting.game["clock"]["white"]) == ("live", 4700)


@pytest.mark.parametrize(
    ("type", "field", "reason"),
    [
        ("game.resign", "game", "resignation"),
        ("game.draw", "game", "agreement"),
        ("table.leave", "table", "left"),
    ],
)
def test_so_do_resigning_leaving_and_accepting_a_draw(chatting, type, field, reason):
    chatting.black.ask("game.draw", game=chatting.id)
    chatting.white.ask(type, **{field: chatting.id})
    assert chatting.ending[1] == reason


def test_so_does_a_pong_and_its_round_trip_is_refunded(site, slow):
    match, saying = site.match(initial=5).play("e4 e5"), slow(ChatBroadcaster, "say")
    ping = match.white.take("ping")
    match.white.send("chat.say", game=match.id, text="Good luck!")
    site.wait(0.1)
    match.white.ask("pong", n=ping["n"])
    site.wait(0.9)
    saying.release()
    assert match.play("Nf3").game["clock"]["white"] == 4100


def test_commands_for_one_game_keep_their_order_and_others_wait_for_all(site):
    host, guest = site.guest().tab(), site.guest().tab()
    terms = {"room": "main", "initial": 60, "increment": 0}
    id = host.ask("table.open", color="black", **terms)["table"]
    sent = [
        guest.send("table.sit", table=id),
        guest.send("game.move", game=id, ply=1, uci="e2e4"),
        guest.send("game.resign", game=id),
        guest.send("table.open", **terms),
    ]
    answers = guest.heard("ack", "error")
    assert [(each["type"], each["id"]) for each in answers] == [("ack", each) for each in sent]


def test_a_slow_list_holds_up_no_join_and_no_move_by_either_api(site, slow):
    program, opponent = Program(site, "Tal"), site.member("Euwe").tab()
    path, _ = under_way(program, opponent)
    listing = slow(lines, "switches")
    opponent.send("room.join", room="main")
    listing.until_reached()

    program.post(f"{path}/move/g1f3")
    opponent.ask("game.join", game=program.game)
    assert opponent.refusal("game.move", game=program.game, ply=4, uci="e8e1") == "illegal_move"
    opponent.ask("game.move", game=program.game, ply=4, uci="b8c6")
    opponent.send("game.resign", game=program.game)
    assert opponent.take("game.ended")["result"] == "1-0"


def test_no_flag_falls_while_a_move_that_came_in_time_is_still_being_read(site, slow):
    program, opponent = Program(site, "Tal"), site.member("Euwe").tab()
    path, _ = under_way(program, opponent)
    site.wait(599)
    checking = slow(tokens, "bearer")
    with ThreadPoolExecutor(2) as threads:
        moving = threads.submit(program.post, f"{path}/move/g1f3")
        checking.until_reached()
        site.freeze(1.5)
        offering = opponent.send("game.draw", game=program.game)
        assert opponent.take(id=offering)["type"] == "ack"
        checking.release()
        moving.result()
    assert site.get(f"/games/{program.game}")["clocks"][2] == 1000


def test_a_flag_that_waited_for_a_command_falls_once_that_is_refused(site, slow):
    match, saying = site.match(initial=5).play("e4 e5"), slow(ChatBroadcaster, "say")
    match.black.send("chat.say", game=match.id, text="Tick, tock.")
    sitting = match.black.send("table.sit", table=match.id)
    saying.until_reached()
    match.black.ask("pong", n=-1)
    site.wait(5.4)
    saying.release()
    assert match.black.take(id=sitting)["type"] == "error"
    site.wait(0.1)
    assert match.ending == ("0-1", "timeout")


def test_the_time_that_the_event_loop_stood_still_is_not_charged(site, monkeypatch):
    match = site.match(initial=5).play("e4 e5")
    site.wait(4.5)
    clock, stopped, sent = site.clock, threading.Event(), threading.Event()
    monkeypatch.setattr(clock.lag, "_monotonic", lambda: clock.time / 1000)
    eventually(lambda: clock.lag._earlier == clock.time / 1000)

    def stand_still():
        stopped.set()
        sent.wait(30)
        site.freeze(1.5)
        clock.ring()

    site.process.loop.call_soon_threadsafe(stand_still)
    stopped.wait(30)
    moving = match.white.send("game.move", game=match.id, **KNIGHT)
    sent.set()
    assert match.white.take(id=moving)["type"] == "ack"
    assert match.game["clocks"][2] == pytest.approx(500, abs=1)


@pytest.fixture
def announced_at(site, monkeypatch):
    """A game in which White's third move took 80 ms to store."""

    def append(decisions):
        monkeypatch.undo()
        site.freeze(0.08)
        return log.append(decisions)

    match = site.match().play("e4 e5")
    monkeypatch.setattr(log, "append", append)
    match.play("Nf3").black.heard("game.clock")
    return match


def test_a_reply_is_charged_from_when_the_move_was_announced_with_no_extra_event(
    site, announced_at
):
    site.wait(3)
    assert announced_at.play("Nc6").game["clocks"][3] == 297_000
    assert announced_at.black.heard("game.clock") == []


def test_that_allowance_cannot_be_stretched(site, announced_at):
    site.wait(10)
    announced_at.black.ask("game.draw", game=announced_at.id)
    assert announced_at.black.refusal("game.move", game=announced_at.id, ply=4, uci="e8e1")
    assert announced_at.play("Nc6").game["clocks"][3] == 290_000


def test_an_ending_is_stored_ahead_of_other_peoples_chat(site, slow):
    match, talkers = site.match().play("e4 e5"), [site.guest().tab() for _ in range(3)]
    saying, said_before = slow(lines, "say"), []

    def note(**_):
        said_before.append(len(saying.calls))

    for tab in talkers:
        tab.send("chat.say", room="main", text="Hello")
    saying.until_reached()
    resigning = match.white.send("game.resign", game=match.id)
    eventually(lambda: sum(map(len, site.process.database._writer._queues[1:])) >= 3)
    game_finished.connect(note)
    try:
        saying.release()
        match.white.take(id=resigning)
    finally:
        game_finished.disconnect(note)
    assert said_before == [1]

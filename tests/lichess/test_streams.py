import socket
import threading
from contextlib import ExitStack

import httpx
import msgspec
import pytest

from chessdada.live.server import websocket
from chessdada.live.sockets.connection import player_group
from chessdada.players.models import Player
from chessdada.players.sign_in import personal_tokens
from lobby.chat.messages import ChatSaid
from tests.harness.clients import eventually
from tests.lichess.programs import RAPID, under_way
from tests.live.test_limits import shrink_send_buffer

EVENTS = "/api/stream/event"


def raw_stream(site, program, path=EVENTS, **buffers):
    client = socket.socket()
    for option, size in buffers.items():
        client.setsockopt(socket.SOL_SOCKET, getattr(socket, option), size)
    client.connect(("127.0.0.1", site.port))
    head = (
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {program.token}\r\n\r\n"
    )
    client.sendall(head.encode())
    return client


def test_closing_a_game_stream_starts_the_grace_and_reopening_it_ends_the_grace(site, tal, euwe):
    _, board = under_way(tal, euwe)
    board.close()
    assert euwe.take("game.away", color="white")["grace"] == 120_000
    site.wait(119)
    board = tal.board()
    assert next(board)["state"]["wtime"] == 481_000
    euwe.take("game.back", color="white")

    euwe.close()
    assert next(board) == {"type": "opponentGone", "gone": True, "claimWinInSeconds": 120}
    site.wait(120)
    assert [(state["status"], state["winner"]) for state in board] == [("timeout", "white")]


def test_a_move_without_a_stream_starts_the_grace_afresh_but_a_repeat_does_not(site, tal, euwe):
    path, board = under_way(tal, euwe)
    board.close()
    euwe.take("game.away")
    site.wait(100)
    tal.post(f"{path}/move/g1f3")
    site.wait(100)
    tal.post(f"{path}/move/g1f3")
    assert site.get(f"/games/{tal.game}")["away"]["white"] == 20_000


def test_a_flag_ends_the_stream_and_an_ended_games_stream_is_one_line(site, tal, euwe):
    tal.play(euwe, room="casual", initial=5)
    board = tal.board()
    tal.post(f"/api/board/game/{tal.game}/move/e2e4")
    euwe.ask("game.move", game=tal.game, ply=2, uci="e7e5")
    site.wait(6)
    last = list(board)[-1]
    assert (last["status"], last["winner"], last["wtime"]) == ("outoftime", "black", 0)
    assert [line["state"] for line in tal.board()] == [last]


def test_a_restart_cuts_streams_and_costs_their_players_nothing(site, tal, euwe):
    _, board = under_way(tal, euwe)
    site.restart(down_for=200)
    with pytest.raises(httpx.TransportError):
        list(board)
    assert next(tal.stream(EVENTS))["game"]["secondsLeft"] == 600
    board = tal.board()
    assert next(board)["state"]["status"] == "started"


def test_the_event_stream_repeats_what_is_open_and_makes_its_player_online(site, tal, euwe):
    received = euwe.ask("table.open", room="main", initial=600, increment=0, invite="Tal")["table"]
    sent = tal.post("/api/challenge/Euwe", **RAPID)["id"]
    site.wait(5)
    assert euwe.refusal("table.sit", table=sent) == "host_away"
    events = tal.stream(EVENTS)
    told = [next(events)["challenge"] for _ in range(2)]
    assert [(each["id"], each["direction"]) for each in told] == [(received, "in"), (sent, "out")]
    assert "Tal" in [player["name"] for player in site.get("/online")["items"]]

    euwe.ask("table.sit", table=sent)
    assert [next(events)["type"] for _ in range(2)] == ["challengeCanceled", "gameStart"]
    site.wait(2)
    tal.post(f"/api/board/game/{sent}/abort")
    assert next(events)["type"] == "gameFinish"


def test_every_stream_has_a_blank_line_each_six_seconds(site, tal, euwe):
    streams = [tal.stream(EVENTS), tal.stream("/api/board/seek", time=10, increment=0)]
    site.wait(6)
    assert [next(stream.raw) for stream in streams] == ["", ""]
    tal.play(euwe)
    next(board := tal.board())
    for _ in range(2):
        site.wait(6)
        assert next(board.raw) == ""


def test_a_seek_holds_its_place_until_the_last_copy_of_it_closes(site, tal, euwe):
    def queues():
        euwe.ask("room.join", room="main")
        return [queue["initial"] for queue in euwe.heard("room.state")[-1]["queues"]]

    seek = {"time": "7.5", "increment": 5, "rated": "True", "ratingRange": "1500-1900"}
    first, second = (tal.stream("/api/board/seek", **seek) for _ in range(2))
    euwe.ask("table.pair", room="main", initial=450, increment=5)
    site.wait(10)
    assert euwe.heard("game.started") == []
    euwe.ask("table.leave")

    first.close()
    eventually(lambda: len(site.process.connections) == 2)
    assert queues() == [450]
    second.close()
    eventually(lambda: queues() == [])

    seeking = tal.stream("/api/board/seek", **seek)
    tal.post("/api/challenge/Euwe", **RAPID)
    assert list(seeking) == []
    assert len(tal.get("/api/challenge")["out"]) == 1


def test_a_seek_does_not_outlive_a_restart_though_its_player_comes_back(site, tal):
    tal.stream("/api/board/seek", time=10, increment=0)
    site.restart()
    tal.stream(EVENTS)
    other = site.guest().tab()
    other.ask("table.pair", room="casual", initial=600, increment=0)
    site.wait(10)
    assert (other.heard("game.started"), tal.person.tab().hello["queued"]) == ([], None)


def test_revoking_a_token_closes_its_streams_and_sockets_and_no_others(site, tal, euwe):
    _, board = under_way(tal, euwe)
    events, by_token, signed_in = tal.stream(EVENTS), site.tab(tal.headers), tal.person.tab()
    owner = Player.objects.named("Tal").get()
    personal_tokens.revoke_personal(owner, personal_tokens.personal(owner).get().id)
    assert list(board)[-1]["status"] == "started"
    assert [event["type"] for event in events] == ["gameStart"]
    assert by_token.closing_code() == 4001
    euwe.take("game.away", color="white")
    signed_in.ask("pong", n=0)


@pytest.mark.long
def test_500_open_streams_add_no_threads(site, tal):
    tal.stream(EVENTS)
    before = set(threading.enumerate())
    with ExitStack() as stack:
        clients = [stack.enter_context(raw_stream(site, tal)) for _ in range(500)]
        assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}
        assert len(site.process.connections) == 501
        assert set(threading.enumerate()) <= before
    eventually(lambda: len(site.process.connections) == 1)


def test_a_stream_that_is_never_read_is_dropped_after_a_mebibyte(site, tal, euwe):
    tal.play(euwe)
    euwe.ask("chat.say", game=tal.game, text="x" * 300)
    said = msgspec.convert(euwe.take("chat.said"), ChatSaid)
    topic = player_group(Player.objects.named("Tal").get().id)

    async def say(lines):
        for _ in range(lines):
            site.process.hub.tell(topic, said)

    line = len('{"type":"chatLine","room":"player","username":"Euwe","text":""}\n') + 300
    with raw_stream(site, tal, f"/api/board/game/stream/{tal.game}", SO_RCVBUF=1024) as client:
        assert client.recv(12) == b"HTTP/1.1 200"
        shrink_send_buffer(site, client)
        site.process.call(say(int(0.95 * websocket.MAX_UNREAD_BYTES / line)))
        euwe.ask("chat.history", game=tal.game)
        assert len(site.process.hub.followers(topic)) == 1
        site.process.call(say(int(0.1 * websocket.MAX_UNREAD_BYTES / line)))
        eventually(lambda: not site.process.hub.followers(topic), patience=10)


def test_streams_and_requests_share_the_limits_of_sockets(site, tal, limits_on):
    oldest = tal.stream(EVENTS)
    for _ in range(10):
        tal.person.tab()
    assert list(oldest) == []
    statuses = [tal.request("GET", "/api/challenge").status_code for _ in range(60)]
    assert statuses == [200] * 59 + [429]
    site.wait(1)
    assert tal.get("/api/challenge") == {"in": [], "out": []}


def test_a_stream_tells_nginx_not_to_hold_its_lines_back(site, tal):
    with site.http.stream("GET", site.url + EVENTS, headers=tal.headers) as response:
        assert response.headers.get("X-Accel-Buffering") == "no"

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from chessdada.live.server import websocket
from tests.harness.clients import Tab
from tests.harness.network import Network


@pytest.mark.parametrize(
    ("frame", "id"),
    [
        ("", None),
        ("not json", None),
        ("[1]", None),
        ('{"id": 7}', 7),
        ('{"type": "no.such", "id": "a"}', "a"),
        ('{"type": 5, "id": 7}', 7),
        ('{"type": "game.join", "id": 7}', 7),
        ('{"type": "game.join", "id": 7, "game": "a\\u0000"}', 7),
        ('{"type": "game.move", "id": 7, "game": "a", "ply": 1.5, "uci": "e2e4"}', 7),
        ('{"type": "lobby.join", "id": {}}', None),
        ('{"type": "room.join", "room": "\\ud800"}', None),
        ('{"type": "lobby.join", "x": ' + "[" * 4000, None),
        (b'{"type": "lobby.join"}', None),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_message_is_answered_and_the_socket_stays_open(site, frame, id):
    tab = site.guest().tab()
    tab.socket.send(frame)
    error = tab.take("error")
    assert (error["code"], error["id"]) == ("bad_message", id)
    tab.ask("lobby.join")


def test_only_a_message_with_an_id_is_acknowledged_and_unknown_fields_are_ignored(site):
    tab = site.visitor()
    tab.socket.send('{"type": "lobby.join", "colour": "any"}')
    tab.socket.send('{"type": "lobby.join", "id": 0}')
    assert tab.heard("ack", "error") == [{"type": "ack", "id": 0}]


def test_a_frame_over_4_kib_closes_the_socket(site):
    tab = site.visitor()
    tab.socket.send(" " * 4096)
    assert tab.take("error")["code"] == "bad_message"
    tab.socket.send(" " * 4097)
    assert tab.closing_code() == 1009


def test_a_frame_that_is_not_utf8_closes_the_socket(site):
    tab = site.visitor()
    tab.socket.send(b"\xff\xfe", text=True)
    assert tab.closing_code() == 1007


def test_there_is_no_socket_at_another_path(site):
    with pytest.raises(InvalidStatus), connect(f"ws://127.0.0.1:{site.port}/other", proxy=None):
        pass


def test_a_connection_that_stops_answering_pings_is_dropped_and_the_grace_starts(site, monkeypatch):
    assert websocket.PING_SECONDS + websocket.PONG_SECONDS <= 30
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.5)
    monkeypatch.setattr(websocket, "PONG_SECONDS", 2)
    site.restart()
    match = site.match().play("e4 e5")
    with Network(site.port) as network:
        network.tabs, network.open_socket = [], site.open_socket
        Tab(network, match.people["black"].headers).join(match.id)
        match.black.close()
        network.dropping = True
        assert match.white.take("game.away")["grace"] == 120_000


def test_hello_and_the_acks_have_their_documented_fields(site):
    """These are put together from several apps, and so have no schema."""
    host, guest = site.guest().tab(), site.guest().tab()
    fields = {"player", "game", "color", "table", "queued", "invitations", "blocked"}
    assert fields <= host.hello.keys() == site.visitor().hello.keys()
    id = host.ask("table.open", room="main", initial=60, increment=0)["table"]
    assert guest.ask("table.sit", table=id)["game"] == id
    assert guest.ask("chat.history", game=id)["spectators"] == 0
    guest.ask("game.resign", game=id)
    assert {"table", "game"} <= guest.ask("table.rematch", game=id).keys()

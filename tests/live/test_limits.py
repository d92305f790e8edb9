import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from websockets.exceptions import ConnectionClosed, InvalidStatus

from chessdada.live import rate_limiters
from chessdada.live.server import http
from chessdada.live.sockets.connection_limits import ConnectionLimits
from chessdada.players.models import Player
from chessdada.players.sign_in.limits import AddressLimits
from tests.harness.clients import PASSWORD, eventually, submit

pytestmark = pytest.mark.usefixtures("limits_on")


def codes(tab, count):
    ids = [tab.send("pong", n=0) for _ in range(count)]
    return [tab.take(id=id).get("code", "ack") for id in ids]


def test_a_socket_may_send_20_messages_a_second_in_bursts_of_60(site):
    tab = site.visitor()
    assert codes(tab, 61) == ["ack"] * 60 + ["rate_limited"]
    assert "20 messages a second" in tab.answer("lobby.join")["message"]
    site.wait(1)
    assert codes(tab, 21) == ["ack"] * 20 + ["rate_limited"]
    site.wait(60)
    assert codes(tab, 61)[-2:] == ["ack", "rate_limited"]


def test_an_eleventh_socket_closes_the_players_oldest(site):
    guest = site.guest()
    tabs = [guest.tab() for _ in range(10)]
    tabs[0].ask("pong", n=0)
    guest.tab()
    assert tabs[0].closing_code() == 4002
    tabs[1].ask("pong", n=0)


def test_an_address_may_hold_3000_sockets(site):
    site.process[ConnectionLimits]._open["127.0.0.1"] = 2999
    last = site.visitor()
    with pytest.raises(InvalidStatus) as refused:
        site.visitor()
    assert (
        refused.value.response.status_code,
        b"3,000 sockets" in refused.value.response.body,
    ) == (
        429,
        True,
    )
    last.close()
    eventually(lambda: site.process[ConnectionLimits]._open["127.0.0.1"] == 2999)
    site.visitor()


def test_an_address_may_make_2000_players_an_hour(site):
    for _ in range(1999):
        site.process[AddressLimits].players.spend("127.0.0.1", site.clock.now())
    guest, account = site.guest(), {"name": "Tal", "password": PASSWORD}
    for path in ("/guests", "/accounts"):
        refused = site.call("POST", path, json=account)
        assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    with site.browser() as browser:
        assert "2,000 new players an hour" in submit(browser, "/", "/guest").text
    assert guest.call("POST", "/accounts", json=account).is_success

    site.freeze(3599)
    assert site.call("POST", "/guests").status_code == 429
    site.freeze(1)
    site.guest()


@pytest.mark.parametrize(
    ("host", "counted_as"),
    [
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("junk", "0.0.0.0"),
    ],
)
def test_what_counts_as_one_address(host, counted_as):
    assert rate_limiters.address_of(host) == counted_as


def sign_in(site, name, password, **headers):
    body = {"name": name, "password": password}
    return site.call("POST", "/sessions", json=body, headers=headers).status_code


def test_ten_failed_sign_ins_make_that_name_wait_and_leave_the_school_alone(site):
    site.member("Tal")
    site.member("Petrosian")
    assert [sign_in(site, name, "wrong") for name in ["Tal", "TAL"] * 5] == [401] * 10
    assert sign_in(site, "Tal", PASSWORD) == 429
    assert sign_in(site, "Petrosian", PASSWORD) == 200
    with site.browser() as browser:
        assert "15 minutes" in submit(browser, "/sign-in", name="tal", password=PASSWORD).text
        assert (
            submit(browser, "/admin/login/", username="tal", password=PASSWORD).status_code == 429
        )

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=14))
    assert sign_in(site, "Tal", PASSWORD) == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=1))
    assert sign_in(site, "Tal", PASSWORD) == 200


@pytest.mark.parametrize(
    ("proxies", "address"),
    [([], "192.0.2.7"), (["127.0.0.2/32"], "127.0.0.1"), (["127.0.0.0/8"], "192.0.2.7")],
)
def test_a_forwarded_address_is_believed_only_from_loopback_or_else_the_named_proxies(
    site, settings, proxies, address
):
    settings.PROXIES = proxies
    site.restart()
    sign_in(site, "Tal", "wrong", **{"X-Forwarded-For": "198.51.100.1, 192.0.2.7"})
    assert AccessAttempt.objects.get().ip_address == address


def test_a_body_over_64_kib_is_refused_before_the_rest_is_read(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=15) as client:
        client.sendall(
            b"POST /sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"
        )
        client.sendall(b"x" * 65_537)
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_endless_headers_and_a_request_that_never_ends_are_cut_off(site, monkeypatch):
    def cut_off_after(data):
        with socket.create_connection(("127.0.0.1", site.port), timeout=15) as client:
            try:
                client.sendall(b"GET / HTTP/1.1\r\n" + data)
                return client.recv(100) == b""
            except ConnectionError:
                return True

    assert cut_off_after(b"Filler: " + b"x" * 70_000)
    monkeypatch.setattr(http, "CLIENT_TIMEOUT_SECONDS", 0.5)
    tab = site.visitor()
    assert cut_off_after(b"Host: localhost")
    tab.ask("pong", n=0)


def test_clients_that_never_read_their_pages_keep_none_from_others(site, monkeypatch):
    monkeypatch.setattr(http, "CLIENT_TIMEOUT_SECONDS", 60)
    with ExitStack() as stack:
        for _ in range(10):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            client.connect(("127.0.0.1", site.port))
            eventually(lambda client=client: shrink_send_buffer(site, client))
            client.sendall(b"GET /ratings HTTP/1.1\r\nHost: localhost\r\n\r\n" * 16)
        served = site._server.server_state.connections
        eventually(lambda: sum(each.flow.write_paused for each in list(served)) == 10)
        assert site.page("/").status_code == 200


def shrink_send_buffer(site, client):
    for each in list(site._server.server_state.connections):
        if each.client == client.getsockname():
            each.transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, 1024
            )
            return True
    return False


def test_guesses_sent_in_parallel_do_not_outrun_the_count(site, monkeypatch):
    site.member("Tal")
    monkeypatch.setattr(
        Player, "check_password", lambda *_: time.sleep(0.1)
    )  # As slow as a real one.
    with ThreadPoolExecutor(24) as threads:
        statuses = list(threads.map(lambda _: sign_in(site, "Tal", "wrong"), range(24)))
    assert statuses.count(401) in (10, 11)
    assert set(statuses) == {401, 429}


def test_three_aborts_in_ten_minutes_bring_a_warning_and_then_a_five_minute_wait(site):
    fickle, patient = site.guest(), site.guest()
    first = site.match(fickle, patient)
    first.white.ask("game.resign", game=first.id)
    assert first.white.heard("warning") == []

    second = site.match(patient, fickle).play("e4")
    site.wait(30)
    assert "One more aborted game" in second.black.take("warning")["message"]
    assert second.white.heard("warning") == []

    third = site.match(fickle, patient)
    third.white.ask("table.leave", table=third.id)
    terms = {"room": "main", "initial": 60, "increment": 0}
    table = third.black.ask("table.open", **terms)["table"]
    site.wait(299)
    assert third.white.refusal("table.open", **terms) == "rate_limited"
    assert "aborted 3 games" in third.white.answer("table.sit", table=table)["message"]
    site.wait(1)
    third.white.ask("table.sit", table=table)


def test_aborts_further_apart_or_caused_by_outages_do_not_add_up(site):
    one, other = site.guest(), site.guest()
    for pause in (300, 301, 0):
        match = site.match(one, other)
        match.white.ask("game.abort", game=match.id)
        site.restart(down_for=pause)
    site.match(one, other)
    site.restart()
    site.wait(120)
    site.match(one, other)


def megabytes(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


@pytest.mark.skipif(
    not Path("/proc/self/status").exists(), reason="It reads memory use from /proc."
)
def test_a_game_plays_on_beside_a_flood_and_a_client_that_never_reads(migrated):
    site = migrated(CHESSDADA_RATE_LIMITS="on").start()
    match, flooder, deaf = site.match(), site.visitor(), site.visitor()
    before, done = megabytes(site), threading.Event()

    def flood():
        frame = json.dumps({"type": "game.join", "game": match.id, "padding": "x" * 3000})
        with suppress(ConnectionClosed):
            for _ in range(100_000):
                if not done.is_set():
                    flooder.socket.send(frame)

    threading.Thread(target=flood, daemon=True).start()
    try:
        # Each ping is answered with as many bytes, which this client leaves unread.
        pings = (b"\x89\xfd\0\0\0\0" + b"x" * 125) * 8000
        deaf.socket.socket.settimeout(30)
        deaf.join(match.id)
        deaf.socket.recv_flow_control.acquire()
        deaf.socket.socket.sendall(pings[: len(pings) // 2])
        match.play("e4 e5 Bc4 Nc6")
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(100):
                deaf.socket.socket.sendall(pings)
        deaf.socket.recv_flow_control.release()
        assert match.play("Qh5 Nf6 Qxf7#").ending == ("1-0", "checkmate")
        assert flooder.take("error")["code"] == "rate_limited"
        assert megabytes(site) < before + 30
    finally:
        done.set()


def test_a_socket_with_a_mebibyte_unread_is_dropped_and_its_neighbour_is_not(site):
    deaf, reader = site.visitor(), site.visitor()
    deaf.socket.recv_flow_control.acquire()
    filler = {"type": "filler", "text": "x" * 100_000}

    async def broadcast():
        for connection in site.process.connections:
            connection.send(filler)

    for _ in range(300):
        site.process.call(broadcast())
        reader.take("filler")
        if len(site.process.connections) == 1:
            break
    deaf.socket.recv_flow_control.release()
    assert deaf.closing_code() == 1006
    reader.ask("pong", n=0)

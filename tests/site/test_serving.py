import re
import signal
import socket

import pytest

from tests.harness.clients import PASSWORD, SCHOLARS_MATE, Tab, eventually


def test_a_bare_command_sets_up_a_safe_site_that_can_be_played_on(served):
    site = served()
    site.start("--port", str(site.port))
    assert f"ChessDada is at http://127.0.0.1:{site.port}" in site.log.read_text()
    assert site.match().play(SCHOLARS_MATE).ratings == (1220, 1180)

    key = site.folder / "data" / "secret_key"
    assert len(key.read_text()) >= 50
    assert key.stat().st_mode & 0o077 == 0
    assert "There is nothing here" in site.page("/no/such/page").text
    assert "CHESSDADA_URL" in site.http.get(site.url, headers={"Host": "rebound.example"}).text
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", site.port))

    script = site.page(re.search(r'type="module" src="(.+?)"', site.page("/").text)[1])
    assert script.headers["content-encoding"] == "gzip"
    assert "immutable" in script.headers["cache-control"]

    busy = site.run(
        "serve", "--port", str(site.port), CHESSDADA_DATA_DIR=str(site.folder / "other")
    )
    assert (busy.returncode, "Address already in use" in busy.stderr) == (1, True)
    site.signal(signal.SIGTERM)
    site.process.wait(15)
    # Someone may copy the database's file alone, so nothing may be left in its log.
    assert [file.name for file in key.parent.glob("*.sqlite3*")] == ["chessdada.sqlite3"]
    site.start("--port", str(site.port)).signal(signal.SIGINT)
    assert site.process.wait(15) == 0


@pytest.mark.long
def test_runserver_serves_sockets_and_timers(served):
    site = served(CHESSDADA_FIRST_MOVE_SECONDS="1")
    site.start("runserver", str(site.port))
    assert site.match().white.take("game.ended")["reason"] == "aborted"


@pytest.mark.long
def test_commands_work_before_and_beside_a_running_server(served):
    site = served()
    assert (
        "To make a new site, run `chessdada migrate`"
        in site.run("adjust_rating", "x", "1", "--reason", "x").stderr
    )
    made = site.run(
        "createsuperuser", "--noinput", "--username", "admin", DJANGO_SUPERUSER_PASSWORD=PASSWORD
    )
    assert made.returncode == 0, made.stderr
    site.start()
    assert site.call("POST", "/sessions", json={"name": "admin", "password": PASSWORD}).is_success

    guest = site.guest()
    tab = guest.tab()
    tab.ask("lobby.join")
    assert site.run("adjust_rating", guest.name, "2100", "--reason", "Titled").returncode == 0
    assert eventually(lambda: tab.take("lobby.diff")["players"][0]["band"] == "red")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CHESSDADA_GRACE_SECONDS", "two minutes"),
        ("CHESSDADA_LEAVE_SECONDS", "nan"),
        ("CHESSDADA_TIME_ZONE", "Mars/Olympus"),
        ("CHESSDADA_URL", "chess.example.org"),
        ("CHESSDADA_PROXIES", "the proxy"),
        ("CHESSDADA_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(served, name, value):
    result = served().run("check", **{name: value})
    assert result.returncode == 1
    assert re.fullmatch(rf"{name} must .*{re.escape(value)}.*\n", result.stderr)


def test_a_bad_database_url_is_named_without_its_password(served):
    for url in ("mysql://club:hunter2@db/chess", "postgresql://club:hunter2@127.0.0.1:1/chess"):
        result = served().run("serve", "--port", "0", DATABASE_URL=url)
        assert re.match("DATABASE_URL must start|CommandError: The database cannot", result.stderr)
        assert "hunter2" not in result.stderr


def test_a_public_site_passes_the_deployment_checks_and_is_secure_behind_its_proxy(migrated):
    site = migrated(CHESSDADA_URL="https://chess.example.org")
    checked = site.run("check", "--deploy", "--fail-level", "WARNING", CHESSDADA_RATE_LIMITS="on")
    assert checked.returncode == 0, checked.stderr

    public = {"Host": "chess.example.org", "Origin": "https://chess.example.org"}
    response = site.start().call("POST", "/guests", headers=public)
    assert "Secure" in response.headers["set-cookie"]
    assert "max-age" in response.headers["strict-transport-security"]
    assert "default-src 'self'" in response.headers["content-security-policy"]
    plain = site.call("GET", "/rooms", headers={**public, "X-Forwarded-Proto": "http"})
    assert plain.headers["location"] == "https://chess.example.org/api/v1/rooms"

    cookie = {"Cookie": f"sessionid={response.cookies['sessionid']}"}
    assert Tab(site, {**cookie, "Origin": public["Origin"]}).hello["player"]

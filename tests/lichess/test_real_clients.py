"""What Lichess's specification, and clients that were written against Lichess, rely on."""

import re

import httpx
import pytest

from chessdada.live.sockets.connection import RESTARTING
from chessdada.players.models import Player
from chessdada.players.sign_in import tokens
from tests.harness.clients import SCHOLARS_MATE
from tests.lichess.programs import RAPID, Program

EVENTS = "/api/stream/event"


def test_a_game_says_where_it_came_from_and_whose_turn_it_is(site, tal, euwe):
    events = tal.stream(EVENTS)
    path = tal.play(euwe)
    assert events.take("gameStart")["game"]["source"] == "friend"
    playing = tal.get("/api/account/playing")
    assert (playing["nowPlaying"][0]["source"], playing["nbMyTurn"]) == ("friend", 1)
    tal.post(f"{path}/move/e2e4")
    assert tal.get("/api/account/playing")["nbMyTurn"] == 0
    tal.post(f"{path}/abort")
    assert events.take("gameFinish")["game"]["source"] == "friend"

    tal.stream("/api/board/seek", time=10, increment=0)
    euwe.ask("table.pair", room="casual", initial=600, increment=0)
    site.wait(10)
    assert events.take("gameStart")["game"]["source"] == "lobby"


def test_a_challenge_that_is_kept_alive_ends_with_its_outcome(site, euwe):
    bot = Program.bot(site)
    for outcome, answer in {
        "declined": lambda id: euwe.ask("table.decline", table=id),
        "canceled": lambda id: bot.post(f"/api/challenge/{id}/cancel"),
        "accepted": lambda id: euwe.ask("table.sit", table=id),
    }.items():
        lines = bot.stream("/api/challenge/Euwe", keepAliveStream="true", **RAPID)
        challenge = next(lines)
        assert challenge["perf"] == {"icon": "#", "name": "Rapid"}
        answer(challenge["id"])
        assert list(lines) == [{"done": outcome}]
    assert "Finish your game" in bot.refusal("/api/challenge/Euwe", keepAliveStream="true", **RAPID)


def test_a_challenge_outlasts_the_stream_that_kept_it_alive(site, tal, euwe):
    events = tal.stream(EVENTS)
    lines = tal.stream("/api/challenge/Euwe", keepAliveStream="true", **RAPID)
    table = next(lines)["id"]
    lines.close()
    site.wait(25)
    euwe.ask("table.sit", table=table)
    assert events.take("gameStart")["game"]["id"] == table


@pytest.mark.parametrize("how", ["restart", "lost lease"])
def test_an_interruption_cuts_every_stream_but_a_persons_events(site, tal, euwe, how):
    bot = Program.bot(site)
    tal.play(euwe)
    site.member("Keres")
    challenge = bot.stream("/api/challenge/Keres", keepAliveStream="true", **RAPID)
    cut, events = [bot.stream(EVENTS), challenge, tal.board()], tal.stream(EVENTS)
    assert next(events)["type"] == "gameStart"

    async def close_every_connection():
        for connection in site.process.connections:
            connection.close(RESTARTING, "The server was interrupted.")

    site.restart() if how == "restart" else site.process.call(close_every_connection())
    for stream in cut:
        with pytest.raises(httpx.TransportError):
            list(stream)
    assert list(events) == []


def test_counts_exports_and_statuses(site, tal):
    euwe = site.member("Euwe")
    site.match(tal.person, euwe).play(SCHOLARS_MATE)
    site.match(site.guest(), euwe, room="casual").play(SCHOLARS_MATE)
    site.match(euwe)
    assert tal.get("/api/user/Euwe")["count"] == {
        **{"all": 2, "rated": 1, "win": 0, "draw": 0, "loss": 1},
        **{"playing": 1, "me": 1, "bookmark": 0, "import": 0},
    }
    mine = tal.get("/api/account")["count"], site.page("/api/user/Tal").json()["count"]
    assert [(each["all"], each["me"]) for each in mine] == [(1, 0), (1, 0)]

    def exported(kinds):
        answer = tal.request("GET", "/api/games/user/Tal", params={"perfType": kinds})
        return answer.status_code, answer.text.count("[Event ")

    assert exported("ultraBullet,blitz") == (200, 1)
    assert (exported("atomic"), exported("blits")) == ((200, 0), (400, 0))
    assert "playing" not in tal.get("/api/users/status", ids="tal")[0]


def test_new_tokens_have_lichesss_form_and_old_ones_still_work(db, monkeypatch):
    tal = Player.objects.create_user("Tal")
    assert all(re.fullmatch("[A-Za-z0-9_]+", tokens.issue(tal)) for _ in range(50))
    monkeypatch.setattr(tokens.secrets, "token_hex", lambda _: "an-old_token")
    assert tokens.bearer(f"Bearer {tokens.issue(tal)}").player == tal

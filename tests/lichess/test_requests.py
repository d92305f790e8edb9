"""What is refused, and what is harmless to send twice."""

from unittest.mock import Mock

import pytest
from django.db import OperationalError

from chessdada.web import paging
from lobby.models import Line, Room
from tests.lichess.programs import RAPID, ROUTES, Program, under_way

SEEK = {"time": 10, "increment": 0}


def test_what_we_do_not_support_is_refused_in_so_many_words(site, tal, euwe):
    path = tal.play(site.guest().tab())
    for asked, form, words in [
        ("/api/challenge/Euwe", RAPID | {"variant": "atomic"}, "not support variants"),
        ("/api/challenge/Euwe", RAPID | {"fen": "8/8/8/8/8/8/8/K6k w - - 0 1"}, "custom positions"),
        ("/api/challenge/Euwe", {}, "without a clock"),
        ("/api/challenge/Euwe", RAPID | {"days": 3}, "either a clock or days"),
        ("/api/challenge/Euwe", RAPID | {"acceptByToken": "x"}, "not support acceptByToken"),
        ("/api/challenge/Euwe", RAPID | {"clock.limit": 0}, "from 5 seconds"),
        ("/api/challenge/Euwe", RAPID | {"rated": "perhaps"}, "rated: "),
        ("/api/challenge/Nobody", RAPID, "no player called “Nobody”"),
        ("/api/challenge/ai", RAPID, "not support challenges to the computer"),
        ("/api/challenge/open", RAPID, "not support open challenges"),
        ("/api/board/seek", SEEK | {"variant": "chess960"}, "not support variants"),
        ("/api/board/seek", SEEK | {"color": "white"}, "not support choosing a colour"),
        ("/api/board/seek", SEEK | {"ratingRange": "high"}, "like 1200-1600"),
        ("/api/board/seek", SEEK, "Finish your game first"),
        (f"{path}/berserk", {}, "not support POST /api/board/game/"),
        (f"{path}/takeback/yes", {}, "only in an unrated game"),
        (f"{path}/move/e2e5", {}, "not a legal move"),
        ("/api/tournament", {}, "not support POST /api/tournament"),
        ("/team/chess/join", {}, "not support POST /team/chess/join"),
        ("/api/account", {}, "Use GET"),
        ("/api/account/", {}, "Use GET"),
        (f"/api/challenge/{'x' * 41}", RAPID, "not support POST /api/challenge/"),
        ("/api/token/test", {"x": "y" * 70_000}, "64 KiB"),
    ]:
        assert words in tal.refusal(asked, **form), asked
    assert "no 'atomic'" in tal.request("GET", "/api/player/top/10/atomic").json()["error"]


def test_a_script_is_kept_out_of_the_fast_rated_games_by_every_way_in(site, tal, euwe):
    assert "rapid or slower" in tal.refusal("/api/board/seek", rated="true", time=7, increment=1)
    bullet = {"clock.limit": 139, "clock.increment": 1}
    assert "blitz or slower" in tal.refusal("/api/challenge/Euwe", rated="true", **bullet)
    invited = euwe.ask("table.open", room="main", initial=60, increment=0, invite="Tal")["table"]
    assert "blitz or slower" in tal.refusal(f"/api/challenge/{invited}/accept")

    script, blitz = site.tab(tal.headers), {"room": "main", "initial": 300, "increment": 0}
    assert (
        script.refusal("table.pair", **blitz)
        == script.refusal("table.open", **blitz)
        == "forbidden"
    )
    assert (
        script.refusal("table.sit", table=euwe.ask("table.open", **blitz)["table"]) == "forbidden"
    )
    assert euwe.heard("game.started") == []

    tal.stream("/api/board/seek", rated="true", time=8, increment=0)
    assert tal.post("/api/challenge/Euwe", **bullet)["rated"] is False
    assert tal.post("/api/challenge/Euwe", rated="true", **bullet | {"clock.limit": 140})["rated"]


def test_rated_picks_a_room_of_that_kind_whatever_admins_have_done_to_them(site, tal, euwe):
    Room.objects.filter(slug="casual").update(rated=True)
    assert "no room for unrated" in tal.refusal("/api/challenge/Euwe", **RAPID)
    Room.objects.create(slug="garden", name="Garden", rated=False)
    nested = {"clock": {"limit": 600, "increment": 0}, "color": None}
    id = tal.request("POST", "/api/challenge/Euwe", json=nested).json()["id"]
    assert site.get(f"/tables/{id}")["room"] == "garden"


def test_a_challenge_and_its_answers_are_harmless_to_repeat(site, tal, euwe):
    first, again = (tal.post("/api/challenge/Euwe", **RAPID) for _ in range(2))
    assert first == again
    assert len(euwe.heard("table.invited", "table.closed")) == 1

    declined = euwe.ask("table.open", room="main", initial=600, increment=0, invite="Tal")["table"]
    for _ in range(4):
        tal.post(f"/api/challenge/{declined}/decline", reason="nonsense")
    assert euwe.take("table.declined")["reason"] == "generic"

    tal.play(euwe)
    tal.post(f"/api/challenge/{tal.game}/accept")
    for id in (first["id"], tal.game):
        assert "no such challenge" in tal.refusal(f"/api/challenge/{id}/cancel")
    assert site.get(f"/games/{tal.game}")["status"] == "live"


def test_cancelling_too_late_does_not_give_up_the_game(site, tal, euwe):
    tal.stream("/api/stream/event")
    id = tal.post("/api/challenge/Euwe", **RAPID)["id"]
    euwe.ask("table.sit", table=id)
    assert "has started" in tal.refusal(f"/api/challenge/{id}/cancel")
    assert site.get(f"/games/{id}")["status"] == "live"


def test_moves_chat_and_resigning_are_harmless_to_repeat(site, tal, euwe):
    path, _ = under_way(tal, euwe)
    for uci in ("e2e4", "g1f3", "g1f3"):
        tal.post(f"{path}/move/{uci}")
    assert "not your turn" in tal.refusal(f"{path}/move/b1c3")
    for room in ("player", "player", "spectator"):
        tal.post(f"{path}/chat", room=room, text="Hello")
    assert (Line.objects.count(), len(euwe.heard("chat.said"))) == (2, 1)
    for action in ("resign", "resign", "move/g1f3"):
        tal.post(f"{path}/{action}")
    assert "over" in tal.refusal(f"{path}/abort")
    game = site.get(f"/games/{tal.game}")
    assert (game["moves"], game["result"]) == (["e2e4", "e7e5", "g1f3"], "0-1")
    assert len(tal.person.history) == 1


@pytest.mark.parametrize("standing", [False, True])
def test_offering_a_draw_with_a_move_accepts_one_that_stands(site, tal, euwe, standing):
    path, _ = under_way(tal, euwe)
    if standing:
        euwe.ask("game.draw", game=tal.game)
    for _ in range(2):
        tal.post(f"{path}/move/g1f3?offeringDraw=true")
    game = site.get(f"/games/{tal.game}")
    outcome = (len(game["moves"]), game["draw_offer"], game["reason"])
    assert outcome == ((2, None, "agreement") if standing else (3, "white", None))


def test_only_a_games_players_may_act_in_it_and_each_kind_by_its_own_routes(site, tal, euwe):
    tal.play(euwe)
    stranger = Program(site, "Keres", ["board:play", "bot:play"])

    def errors(kind):
        parts = {"id": tal.game, "uci": "e2e4", "answer": "yes"}
        asked = [each for each in ROUTES if f"/{kind}/game/" in each.path and each.method == "POST"]
        found = {stranger.refusal(each.path.format(**parts), text="Hi") for each in asked}
        return found | {
            stranger.request("GET", f"/api/{kind}/game/stream/{tal.game}").json()["error"]
        }

    assert errors("board") == {"You are not playing in this game."}
    assert errors("bot") == {"This is not a bot account. Play through /api/board."}
    stranger.post("/api/bot/account/upgrade")
    assert errors("board") == {"This is a bot account. Play through /api/bot."}
    assert errors("bot") == {"You are not playing in this game."}


def test_an_export_has_the_last_position_if_asked(site):
    match = site.match().play("f3 e5 g4 Qh4#")
    as_json = {"Accept": "application/json"}
    for path in (f"/game/export/{match.id}", f"/api/games/user/{match.people['white'].name}"):
        asked, plain = (
            site.http.get(site.url + path + query, headers=as_json).json()
            for query in ("?lastFen=true", "")
        )
        assert (asked["lastFen"], "lastFen" in plain) == (match.board.fen(), False)
    assert len(match.id) == 16


def test_an_export_that_cannot_start_says_why(site, tal, monkeypatch):
    url = f"{site.url}/api/games/user/Tal"
    assert site.http.get(url, headers={"Accept": "text/plain; a*=bogus''x%41"}).status_code == 400
    monkeypatch.setattr(paging, "first", Mock(side_effect=OperationalError))
    assert site.http.get(url).status_code == 503


def test_junk_gets_an_error_and_never_a_traceback(site, tal, euwe):
    tal.play(euwe)
    keys = "text room reason ids nb max since until vs perfType time increment ratingRange clock"
    keys = [*keys.split(), "clock.limit", "clock.increment", "days", "offeringDraw"]
    bodies = [
        *({"json": dict.fromkeys(keys, junk)} for junk in ("\0", 10**30, [], -1)),
        *({"params": {key: junk}} for key in ("ids", "vs", "max", "nb") for junk in ("\0", 10**30)),
        {"content": b'{"text": "\\ud800"}', "type": "application/json"},
        {"content": b"[" * 5000, "type": "application/json"},
        {"content": b"\xff=\xfe", "type": "application/x-www-form-urlencoded; charset=rot13"},
        {"content": b"--", "type": "multipart/form-data"},
        {"content": b"a=1&" * 2000, "type": "application/x-www-form-urlencoded"},
    ]
    parts = {"id": tal.game, "name": "Euwe", "uci": "0000", "answer": "no", "count": "9" * 30}
    for route in ROUTES:
        if not any(word in route.path for word in ("stream", "resign", "abort", "/bot/game")):
            for body in map(dict, bodies):
                headers = tal.headers | (
                    {"Content-Type": body.pop("type")} if "type" in body else {}
                )
                url = site.url + route.path.format(speed="blitz", **parts)
                response = site.http.request(route.method, url, headers=headers, **body)
                assert response.status_code == 200 or response.json()["error"], (url, body)


def test_a_client_cannot_accept_an_invitation_to_a_set_position(tal, euwe):
    terms = {"room": "casual", "initial": 600, "increment": 0, "invite": "Tal"}
    table = euwe.ask("table.open", **terms, fen="4k3/8/8/8/8/8/8/R3K3 b - - 0 1")["table"]
    assert "no such challenge" in tal.refusal(f"/api/challenge/{table}/accept")

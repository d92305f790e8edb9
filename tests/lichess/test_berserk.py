"""Unmodified berserk, against people on our own socket."""

import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import chess.pgn
from django.utils import timezone

from chessdada.players.models import Player
from ratings.corrections import CONSOLE, Grounds, Opening
from tests.harness.clients import PATIENCE, eventually
from tests.harness.served import ROOT
from tests.lichess.programs import ROUTES, Program

# berserk has no method for these.
UNCALLED = {
    *(("POST", f"/api/bot/game/{{id}}/{verb}/{{answer}}") for verb in ("draw", "takeback")),
    ("GET", "/api/bot/game/{id}/chat"),
}


def take(stream, type):
    return next(line for line in stream if line["type"] == type)


def test_berserk_plays_and_reads_by_every_route(site):
    called = []
    tal, euwe = Program(site, "Tal"), site.member("Euwe").tab()
    Opening(Player.objects.named("Tal").get(), 1200, 30).apply(Grounds(CONSOLE, "From a list"))
    client = tal.berserk(called)
    events = client.board.stream_incoming_events()

    drawn = draw_a_game_found_by_seeking(client, events, euwe)
    won = win_a_game_by_challenge(client, events, euwe)
    aborted = answer_other_challenges(client, events, euwe)
    read_about_players(client, tal)
    export(client, drawn, won, aborted)
    allow_a_takeback(client, tal, euwe)
    play_as_a_bot(Program(site, "Patzer", ["bot:play"]).berserk(called), euwe)

    assert {
        (route.method, route.path)
        for route in ROUTES
        if not any(
            method == route.method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", route.path), path)
            for method, path in called
        )
    } == UNCALLED


def allow_a_takeback(client, tal, euwe):
    tal.play(euwe, room="casual")
    for ply, uci in enumerate(("e2e4", "e7e5", "g1f3", "f7f6"), 1):
        if ply % 2:
            client.board.make_move(tal.game, uci)
        else:
            euwe.ask("game.move", game=tal.game, ply=ply, uci=uci)
    euwe.ask("game.takeback", game=tal.game)
    client.board.accept_takeback(tal.game)
    assert euwe.take("game.taken_back")["ply"] == 3
    client.board.resign_game(tal.game)


def draw_a_game_found_by_seeking(client, events, euwe):
    with ThreadPoolExecutor() as threads:
        seeking = threads.submit(client.board.seek, 10, 5, rated=True)
        euwe.ask("table.pair", room="main", initial=600, increment=5)
        seeking.result(PATIENCE)
    started = take(events, "gameStart")["game"]
    id, white = started["gameId"], started["color"] == "white"
    assert (started["id"], started["opponent"]["username"]) == (
        euwe.take("game.started")["game"],
        "Euwe",
    )
    assert [
        (each["gameId"], each["speed"], each["isMyTurn"]) for each in client.games.get_ongoing()
    ] == [(id, "rapid", white)]

    states = client.board.stream_game_state(id)
    full = next(states)
    assert (full["type"], full["rated"], full["initialFen"]) == ("gameFull", True, "startpos")
    assert full["clock"] == {"initial": 600_000, "increment": 5000}
    assert full[started["color"]] == {
        "id": "tal",
        "name": "Tal",
        "rating": 1200,
        "provisional": False,
    }
    euwe.join(id)
    for ply, uci in enumerate(["e2e4", "e7e5", "g1f3"], 1):
        if ply % 2 == white:
            client.board.make_move(id, uci)
        else:
            euwe.ask("game.move", game=id, ply=ply, uci=uci)
        state = next(states)
    assert (state["moves"], state["wtime"]) == ("e2e4 e7e5 g1f3", timedelta(seconds=605))

    client.board.post_message(id, "Good luck ♞")
    assert euwe.take("chat.said")["text"] == "Good luck ♞"
    euwe.ask("chat.say", game=id, text="You too")
    assert [
        (line["room"], line["username"], line["text"]) for line in (next(states), next(states))
    ] == [("player", "Tal", "Good luck ♞"), ("player", "Euwe", "You too")]
    assert client.board.get_game_chat(id)[1] == {"user": "Euwe", "text": "You too"}

    theirs = "bdraw" if white else "wdraw"
    euwe.ask("game.draw", game=id)
    assert next(states)[theirs] is True
    client.board.decline_draw(id)
    assert theirs not in next(states)
    client.board.offer_draw(id)
    euwe.take("game.offer", color=started["color"])
    euwe.ask("game.draw", game=id)
    assert list(states)[-1]["status"] == "draw"
    assert take(events, "gameFinish")["game"]["ratingDiff"] == 0
    return id


def win_a_game_by_challenge(client, events, euwe):
    sent = client.challenges.create("euwe", True, clock_limit=180, clock_increment=2, color="black")
    id = sent["id"]
    assert (sent["rated"], sent["speed"], sent["destUser"]["name"]) == (True, "blitz", "Euwe")
    assert client.challenges.get_mine() == {"in": [], "out": [sent]}
    assert next(events) == {"type": "challenge", "challenge": sent}
    assert euwe.take("table.invited")["table"]["id"] == id
    euwe.ask("table.sit", table=id)
    assert next(events)["game"]["id"] == id

    states = client.board.stream_game_state(id)
    next(states)
    for ply, theirs, ours in ((1, "f2f3", "e7e5"), (3, "g2g4", "d8h4")):
        euwe.ask("game.move", game=id, ply=ply, uci=theirs)
        client.board.make_move(id, ours)
    mated = [(each["status"], each["winner"]) for each in states if each["moves"].endswith("d8h4")]
    assert mated == [("mate", "black")]
    assert take(events, "gameFinish")["game"]["ratingDiff"] == 16
    return id


def answer_other_challenges(client, events, euwe):
    id = client.challenges.create("Euwe", False, 60, 0)["id"]
    take(events, "challenge")
    client.challenges.cancel(id)
    assert next(events)["type"] == "challengeCanceled"

    def invited():
        euwe.ask("table.open", room="casual", initial=60, increment=0, invite="Tal")
        return take(events, "challenge")["challenge"]

    client.challenges.decline(invited()["id"], "tooFast")
    assert next(events)["challenge"]["declineReasonKey"] == "toofast"
    assert "slower" in euwe.take("table.declined")["message"]

    for give_up in (client.board.abort_game, client.board.resign_game):
        challenge = invited()
        client.challenges.accept(challenge["id"])
        assert (challenge["color"], challenge["direction"]) == ("random", "in")
        assert euwe.take("game.started", game=challenge["id"])["color"] == challenge["finalColor"]
        take(events, "gameStart")
        give_up(challenge["id"])
        assert take(events, "gameFinish")["game"]["status"]["name"] == "aborted"
    return challenge["id"]


def read_about_players(client, tal):
    assert client.oauth.test_tokens(tal.token, "nothing") == {
        tal.token: {
            "userId": "tal",
            "scopes": "board:play,challenge:read,challenge:write",
            "expires": None,
        },
        "nothing": None,
    }
    me = client.account.get()
    assert (me["id"], me["username"], "title" in me) == ("tal", "Tal", False)
    perf = {"games": 32, "rating": 1216, "rd": 50, "prog": 16, "prov": False}
    assert me["perfs"] == dict.fromkeys(
        ("bullet", "blitz", "rapid", "classical", "correspondence"), perf
    )
    assert client.users.get_public_data("EUWE")["perfs"]["blitz"]["prov"] is True
    assert client.users.get_realtime_statuses("tal", "nobody") == [
        {"id": "tal", "name": "Tal", "online": True}
    ]

    day, history = timezone.localdate(), client.users.get_rating_history("Tal")
    assert [each["name"] for each in history] == ["Bullet", "Blitz", "Rapid", "Classical"]
    assert history[1]["points"][-1] == (day.year, day.month - 1, day.day, 1216)
    assert client.users.get_leaderboard("blitz") == [
        {"id": "tal", "username": "Tal", "perfs": {"blitz": {"rating": 1216, "progress": 16}}}
    ]


def export(client, drawn, won, aborted):
    game = client.games.export(won)
    assert (game["moves"], game["status"], game["winner"]) == ("f3 e5 g4 Qh4#", "mate", "black")
    assert game["players"]["white"]["ratingDiff"] == -20
    record = chess.pgn.read_game(io.StringIO(client.games.export(won, as_pgn=True)))
    assert (record.headers["BlackRatingDiff"], record.end().clock()) == ("+16", 182)

    def ids(**filters):
        return [game["id"] for game in client.games.export_by_player("Tal", **filters)]

    (both,) = client.games.export_by_player("Tal", perf_type="blitz", pgn_in_json=True)
    assert both["pgn"].strip() == client.games.export(won, as_pgn=True, clocks=False).strip()
    assert both["clock"] == {"initial": 180, "increment": 2, "totalTime": 260}
    assert ids(max=1) == [aborted]
    assert ids(rated=True, sort="dateAsc") == [drawn, won]
    assert ids(perf_type="blitz,classical", vs="euwe", color="black") == [won]
    started = round(game["createdAt"].timestamp() * 1000)
    assert ids(since=started, until=started) == [won]
    texts = list(client.games.export_by_player("Tal", as_pgn=True, rated=True))
    assert [text.rpartition("\n")[2] for text in texts] == [
        "1. f3 e5 2. g4 Qh4# 0-1",
        "1. e4 e5 2. Nf3 1/2-1/2",
    ]


def play_as_a_bot(client, euwe):
    client.account.upgrade_to_bot()
    events = client.bots.stream_incoming_events()
    for give_up in (client.bots.resign_game, client.bots.abort_game):
        terms = {"room": "main", "initial": 60, "increment": 0, "color": "black"}
        euwe.ask("table.open", **terms, invite="Patzer")
        challenge = take(events, "challenge")["challenge"]
        assert (challenge["rated"], challenge["destUser"]["title"]) == (False, "BOT")
        client.bots.accept_challenge(id := challenge["id"])
        states = client.bots.stream_game_state(id)
        assert next(states)["white"]["title"] == "BOT"
        client.bots.post_message(id, "Hello")
        client.bots.make_move(id, "d2d4")
        give_up(id)
        assert list(states)[-1]["status"] == "aborted"
    assert [(bot["id"], bot["title"]) for bot in client.bots.get_online_bots()] == [
        ("patzer", "BOT")
    ]


def test_the_manuals_example_accepts_an_invitation_and_plays(site):
    tal, euwe = Program(site, "Tal"), site.member("Euwe").tab()
    example = re.search(r"```python\n(.+?)```", (ROOT / "docs" / "lichess.md").read_text(), re.S)[1]
    assert len(list(filter(None, example.splitlines()))) <= 10
    example = example.replace(":8000", f":{site.port}").replace("YOUR_TOKEN", tal.token)
    with subprocess.Popen(
        [sys.executable, "-c", example], stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            terms = {"room": "casual", "initial": 60, "increment": 0, "color": "black"}
            id = euwe.ask("table.open", **terms, invite="Tal")["table"]
            euwe.take("game.started")
            eventually(lambda: site.get(f"/games/{id}")["moves"] == ["e2e4"])
            assert run.communicate(timeout=PATIENCE)[0] == "Playing Euwe\n"
        finally:
            run.kill()

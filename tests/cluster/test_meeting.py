"""Finding a game and talking, with each player on a process of their own."""

from collections import Counter

import psycopg

from tests.cluster.test_races import across, together
from tests.harness.clients import FOOLS_MATE, PASSWORD, submit
from tests.lichess.programs import Program, under_way


def test_a_rush_on_the_queue_seats_everyone_once(calm_cluster):
    tabs = [site.guest().tab() for site in (calm_cluster.a, calm_cluster.b) * 6]
    terms = {"room": "casual", "initial": 77, "increment": 7}
    assert set(together(*((tab, "table.pair", terms) for tab in tabs))) == {"ack"}
    games = Counter(tab.take("game.started")["game"] for tab in tabs)
    assert list(games.values()) == [2] * 6


def test_players_of_two_processes_pair_chat_and_play_again(calm_cluster):
    tabs = [site.guest().tab() for site in (calm_cluster.a, calm_cluster.b)]
    for tab in tabs:
        tab.ask("table.pair", room="casual", initial=78, increment=7)
    assert len({tab.take("game.started")["game"] for tab in tabs}) == 1

    match = across(calm_cluster)
    for site in (calm_cluster.a, calm_cluster.b):
        site.visitor().join(match.id)
    assert match.white.take("game.spectators", count=2)
    match.play(FOOLS_MATE).white.ask("chat.say", game=match.id, text="Again?")
    assert match.black.take("chat.said")["text"] == "Again?"
    table = match.white.ask("table.rematch", game=match.id)["table"]
    assert match.black.take("table.invited")["table"]["rematch_of"] == match.id
    match.black.ask("table.rematch", game=match.id)
    assert match.white.take("game.started", game=table)["color"] == "black"


def test_a_game_stream_that_closes_on_one_process_may_reopen_on_the_other(calm_cluster):
    a, b = calm_cluster.a, calm_cluster.b
    tal, euwe = Program(a, "Tal"), b.guest().tab()
    events = tal.stream("/api/stream/event", b)
    path, board = under_way(tal, euwe)
    assert events.take("gameStart")["game"]["id"] == tal.game
    board.close()
    assert euwe.take("game.away", color="white")["grace"] > 100_000
    board = tal.board(site=b)
    euwe.take("game.back", color="white")
    assert next(board)["state"]["moves"] == "e2e4 e7e5"
    assert a.get(f"/games/{tal.game}")["away"] == {"white": None, "black": None}

    for action in ("move/g1f3", "move/g1f3", "resign"):
        tal.post(f"{path}/{action}")
    last = list(board)[-1]
    assert (last["moves"], last["status"], last["winner"]) == ("e2e4 e7e5 g1f3", "resign", "black")
    assert events.take("gameFinish")["game"]["ratingDiff"] == -20


def test_an_erasure_on_one_process_reaches_the_pages_of_the_other(calm_cluster):
    a, watcher = calm_cluster.a, calm_cluster.b.visitor()
    for name in ("Arbiter", "Heckler"):
        a.member(name)
    with psycopg.connect(a.environment["DATABASE_URL"]) as database:
        database.execute(
            "UPDATE players_player SET is_staff = true, is_superuser = true"
            " WHERE username = 'Arbiter'"
        )
        query = "SELECT id FROM players_player WHERE username = 'Heckler'"
        (id,) = database.execute(query).fetchone()
    with a.browser() as admin:
        submit(admin, "/admin/login/", username="Arbiter", password=PASSWORD)
        submit(admin, f"/admin/players/player/{id}/erase/", name="Heckler")
    assert watcher.take("player.renamed", was="Heckler")["erased"]

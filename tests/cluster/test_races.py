"""Two players on two real processes, who act at the same moment."""

import time

import psycopg

from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE, Match
from tests.lobby.test_lists import Follower
from tests.lobby.test_tables import open_table

ROUNDS = 6


def across(cluster, **table):
    return Match(cluster.a.guest(), cluster.b.guest(), **table)


def together(*messages):
    """Send each `(tab, type, fields)` before any is answered, and return the answers' codes."""
    sent = [(tab, tab.send(type, **fields)) for tab, type, fields in messages]
    return [tab.take(id=id).get("code", "ack") for tab, id in sent]


def until(moment):
    time.sleep(max(0, moment - time.monotonic()))


def test_a_game_is_played_across_processes_and_both_lobbies_see_it(calm_cluster):
    lobbies = [Follower(site, "lobby") for site in (calm_cluster.a, calm_cluster.b)]
    match = across(calm_cluster).play(SCHOLARS_MATE)
    for tab in (match.white, match.black):
        assert tab.take("game.started")["game"] == match.id
        assert tab.take("game.rated")["black"]["after"] == 1180
        assert [move["san"] for move in tab.heard("game.moved")] == SCHOLARS_MATE.split()
    for lobby in lobbies:
        assert lobby.settled()["players"][match.people["black"].name]["band"] == "green"


def test_a_resignation_a_draw_and_a_flag_together_give_one_result(calm_cluster):
    flags = []
    for _ in range(ROUNDS):
        match = across(calm_cluster, initial=5).play("e4 e5")
        flags.append((match, time.monotonic() + 5.3))
        match.white.ask("game.draw", game=match.id)
    for step, (match, flag) in enumerate(flags):
        until(flag - 0.03 + step * 0.006)
        game = {"game": match.id}
        answers = together((match.white, "game.resign", game), (match.black, "game.draw", game))
        by_reason = {"resignation": ["ack", "game_over"], "agreement": ["game_over", "ack"]}
        assert answers == by_reason.get(match.game["reason"], ["game_over", "game_over"])
    for match, _ in flags:
        for tab in (match.white, match.black):
            assert tab.take("game.ended")["reason"] == match.game["reason"]
            assert tab.heard("game.ended") == []
        assert [len(person.history) for person in match.people.values()] == [1, 1]


def test_a_move_that_races_the_flag_stands_or_is_absent(calm_cluster):
    races = [
        (
            across(calm_cluster, initial=5, increment=60).play("e4 e5"),
            time.monotonic() + 4.9 + step * 0.09,
        )
        for step in range(ROUNDS)
    ]
    for match, moment in races:
        until(moment)
        answer = match.white.answer("game.move", game=match.id, ply=3, uci="g1f3")
        game = match.black.join(match.id)
        outcome = (answer.get("code"), len(game["moves"]), game["reason"])
        assert outcome in [(None, 3, None), ("game_over", 2, "timeout")]


def test_nothing_is_stored_after_an_ending_and_only_one_sender_wins(calm_cluster):
    for step in range(2 * ROUNDS):
        match = across(calm_cluster).play("f3 e5 g4")
        mate = (match.black, "game.move", {"game": match.id, "ply": 4, "uci": "d8h4"})
        rival = (match.white, "game.resign" if step < ROUNDS else "game.draw", {"game": match.id})
        mated, rivalled = together(mate, rival) if step % 2 else together(rival, mate)[::-1]

        game = match.game
        assert game["seq"] == match.white.take("game.ended")["seq"]
        assert (len(game["moves"]), game["reason"]) == (
            (4, "checkmate") if mated == "ack" else (3, "resignation")
        )
        assert sorted([mated, rivalled]) == ["ack", "game_over"] or step >= ROUNDS
        with psycopg.connect(match.site.environment["DATABASE_URL"]) as database:
            last = "SELECT max(seq) FROM games_event WHERE game_id = %s"
            assert database.execute(last, [match.id]).fetchone() == (game["seq"],)


def test_two_players_who_sit_at_one_table_make_one_game(calm_cluster):
    a, b = calm_cluster.a, calm_cluster.b
    for _ in range(ROUNDS):
        table = {"table": open_table(a.guest().tab())}
        answers = together(
            (a.guest().tab(), "table.sit", table), (b.guest().tab(), "table.sit", table)
        )
        assert sorted(answers) == ["ack", "table_taken"]


def test_two_hosts_who_sit_at_each_others_tables_make_one_game(calm_cluster):
    for _ in range(ROUNDS):
        one, other = calm_cluster.a.guest().tab(), calm_cluster.b.guest().tab()
        ones, others = {"table": open_table(one)}, {"table": open_table(other)}
        assert together((one, "table.sit", others), (other, "table.sit", ones)).count("ack") == 1
        assert one.take("game.started")["game"] == other.take("game.started")["game"]


def test_two_players_who_both_click_rematch_make_one_game(calm_cluster):
    for _ in range(ROUNDS):
        match = across(calm_cluster).play(FOOLS_MATE)
        tabs = (match.white, match.black)
        for tab in tabs:
            tab.take("game.started")
        assert (
            together(*((tab, "table.rematch", {"game": match.id}) for tab in tabs)) == ["ack"] * 2
        )
        assert [tab.take("game.started")["color"] for tab in tabs] == ["black", "white"]
        assert len(match.site.get(f"/players/{match.people['white'].name}/games")["items"]) == 2


def test_on_a_reload_the_new_connection_may_be_seen_before_the_old_one_drops(calm_cluster):
    match = across(calm_cluster).play("e4 e5")
    old = match.black
    old.ask("game.leaving", game=match.id)
    seq = match.come_back("black", calm_cluster.a)["seq"]
    old.close()
    match.white.take("game.clock", seq=seq + 1)
    assert (match.game["away"]["black"], match.white.heard("game.away")) == (None, [])


def test_signing_out_on_one_process_closes_the_socket_on_the_other(calm_cluster):
    person = calm_cluster.a.guest()
    tab = person.tab(calm_cluster.b)
    person.call("DELETE", "/sessions")
    assert tab.closing_code() == 4001

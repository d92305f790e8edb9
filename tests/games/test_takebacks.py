"""Takebacks and gifts of time, over real sockets."""

import pytest

from tests.harness.clients import Match


@pytest.fixture
def match(site):
    return site.match(room="casual", initial=60, increment=2).play("e4 e5")


def clocks(match):
    return [match.game["clock"][color] for color in ("white", "black")]


@pytest.mark.parametrize(("asker", "standing"), [("white", 4), ("black", 3)])
def test_it_takes_back_the_askers_move_and_any_reply_and_sets_the_clocks_back(
    site, match, asker, standing
):
    readings = [clocks(match)]
    for seconds, san in [(3, "Nf3"), (5, "Nc6"), (7, "Bb5")]:
        site.wait(seconds)
        readings.append(clocks(match.play(san)))
    site.wait(4)
    onlooker = site.visitor()
    seq = onlooker.join(match.id)["seq"]
    match.take_back(asker)

    asked, taken = onlooker.heard("game.takeback_asked", "game.taken_back", "game.state")
    assert (asked["seq"], asked["color"]) == (seq + 1, asker)
    assert (taken["seq"], taken["ply"], taken["clock"]["running"]) == (seq + 2, standing, asker)
    assert (taken["clock"], taken["opening"]) == (match.game["clock"], match.game["opening"])
    assert match.game["fen"] == match.board.fen()
    assert clocks(match) == readings[standing - 2]


def test_a_decline_or_a_move_ends_a_request(match):
    match.play("Nf3").white.ask("game.takeback", game=match.id)
    assert match.game["takeback"] == "white"
    match.black.ask("game.takeback_decline", game=match.id)
    assert match.white.heard("game.takeback_asked")[-1]["color"] is None
    assert match.white.refusal("game.takeback", game=match.id) == "too_soon"

    match.play("Nc6").white.ask("game.takeback", game=match.id)
    match.play("Bb5").black.ask("game.takeback", game=match.id)
    assert (match.game["takeback"], len(match.game["moves"])) == ("black", 5)


def test_the_first_two_plies_stand(match):
    for tab in (match.white, match.play("Nf3").take_back("white").black):
        assert tab.refusal("game.takeback", game=match.id) == "too_soon"


@pytest.mark.parametrize("type", ["game.takeback", "game.takeback_decline", "game.give_time"])
def test_a_rated_game_allows_none_of_it(site, type):
    match = site.match().play("e4 e5 Nf3 Nc6")
    assert match.white.refusal(type, game=match.id) == "forbidden"


def test_a_late_resend_does_not_play_a_retracted_move_again(match):
    move = {"game": match.id, "ply": 3, "uci": "d1h5", "seq": match.game["seq"]}
    match.play("Qh5").take_back("white")
    assert match.white.refusal("game.move", **move) == "wrong_ply"
    assert len(match.game["moves"]) == 2
    match.white.ask("game.move", **move | {"seq": match.game["seq"]})
    assert match.game["moves"][2:] == ["d1h5"]


def test_a_request_and_a_takeback_outlast_a_restart(site, match):
    late = {"game": match.id, "ply": 3, "uci": "d1h5", "seq": match.game["seq"]}
    match.play("Qh5 Nc6").white.ask("game.takeback", game=match.id)
    site.restart()
    assert [match.come_back(color)["takeback"] for color in ("white", "black")] == ["white"] * 2
    match.black.ask("game.takeback", game=match.id)
    site.restart()
    assert [len(match.come_back(color)["moves"]) for color in ("white", "black")] == [2, 2]
    assert match.white.refusal("game.move", **late) == "wrong_ply"
    assert Match.at(match.id, match.white, match.black).play("Nf3").game["moves"][2:] == ["g1f3"]


def test_repetition_and_the_pgn_follow_the_moves_that_stand_and_the_timeline_shows_all(
    site, match, admin
):
    match.play("Nf3 Nf6 Ng1 Ng8").take_back("black").play("Ng8").take_back("black").play("Ng8")
    assert match.game["status"] == "live"
    match.play("Qh5").take_back("white").play("Nf3 Nf6 Ng1 Ng8")
    assert match.ending == ("1/2-1/2", "repetition")
    assert "Qh5" not in site.call("GET", f"/games/{match.id}/pgn").text
    assert "Qh5" in admin.get(f"/admin/games/game/{match.id}/change/").text


def test_time_is_given_to_the_opponent(match):
    match.white.ask("game.give_time", game=match.id)
    given = match.black.take("game.clock", given_by="white")
    assert [given["clock"][color] for color in ("white", "black")] == [60_000, 75_000]


def test_time_that_was_given_outlasts_takebacks_and_counts_once(match):
    match.play("Nf3 Nc6").black.ask("game.give_time", game=match.id)
    match.white.ask("game.give_time", game=match.id)
    assert clocks(match.take_back("white")) == [75_000, 75_000]
    assert clocks(match.play("d4 d5 c4").take_back("white")) == [77_000, 77_000]
    assert clocks(match.take_back("black")) == [77_000, 75_000]


def test_a_game_from_a_set_position_has_no_opening_after_a_takeback(site):
    match = site.match(room="casual", fen="r3k2r/p6p/8/8/8/8/P6P/R3K2R b KQkq - 0 30")
    taken = match.play("h6 h3 a6 a3").take_back("black").white.take("game.taken_back")
    assert (taken["ply"], taken["opening"], match.game["fen"]) == (2, None, match.board.fen())


@pytest.mark.parametrize("type", ["game.takeback", "game.takeback_decline", "game.give_time"])
def test_a_spectator_has_no_say(site, match, type):
    assert site.guest().tab().refusal(type, game=match.play("Nf3").id) == "forbidden"

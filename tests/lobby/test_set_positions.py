import io

import chess.pgn
import pytest

BLACK_FIRST = "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 b - - 3 40"
TERMS = {"room": "casual", "initial": 300, "increment": 0}


def test_black_moves_first_at_ply_1_and_the_pgn_reads_back(site):
    match = site.match(room="casual", fen=BLACK_FIRST)
    assert (match.game["initial_fen"], match.game["opening"]) == (BLACK_FIRST, None)
    assert match.white.refusal("game.move", game=match.id, ply=1, uci="b1b8") == "not_your_turn"
    match.play("Ra3 Rb8#")
    assert match.ending == ("1-0", "checkmate")
    text = site.call("GET", f"/games/{match.id}/pgn").text
    read = chess.pgn.read_game(io.StringIO(text))
    assert (read.headers["FEN"], read.headers["SetUp"]) == (BLACK_FIRST, "1")
    assert read.end().board() == match.board
    assert "40... Ra3" in text


def test_a_rematch_starts_from_the_same_position(site):
    match = site.match(room="casual", fen=BLACK_FIRST).play("Ra3 Rb8#")
    match.white.ask("table.rematch", game=match.id)
    table = match.black.take("table.invited")["table"]
    match.black.ask("table.sit", table=table["id"])
    assert site.get(f"/games/{table['id']}")["fen"] == BLACK_FIRST


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("k7/8/8/8/8/8/8/R6K w - - 0 1", "not to move is in check"),
        ("P6k/8/8/8/8/8/8/K7 w - - 0 1", "first or the last rank"),
        ("k7/8/8/8/8/8/8/1R5K w K - 0 1", "castling"),
        ("kR6/8/8/8/8/8/8/1R2K2R w - - 0 1 more", "cannot be read"),
        ("k7/2Q5/8/8/8/8/8/K7 b - - 0 1", "already over in that position: stalemate"),
        ("k7/8/8/8/8/8/8/KB6 w - - 0 1", "insufficient material"),
        ("k7/8/8/8/8/8/8/1R5K w - - 100 90", "fifty moves"),
        ("8/" * 60, "at most 100 characters"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(site, fen, cause):
    answer = site.guest().tab().answer("table.open", **TERMS, fen=fen)
    assert (answer["code"], cause in answer["message"]) == ("bad_message", True), answer


def test_only_an_unrated_room_has_one_and_quick_pairing_passes_it_over(site):
    host, other = site.guest().tab(), site.guest().tab()
    assert host.refusal("table.open", **TERMS | {"room": "main"}, fen=BLACK_FIRST) == "forbidden"
    table = host.ask("table.open", **TERMS, fen=BLACK_FIRST)["table"]
    assert host.take("table.opened")["table"]["fen"] == BLACK_FIRST

    other.ask("table.pair", **TERMS)
    site.wait(60)
    assert other.heard("game.started") == []
    other.ask("table.sit", table=table)
    assert other.take("game.started")["game"] == table

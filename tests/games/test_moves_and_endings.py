import pytest

from games import rules
from games.rules import commands
from tests.games.story import BLACK, WHITE, Story

BARE_KING = "4k3/8/8/8/8/8/8/Q3K3 w"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"


@pytest.mark.parametrize("uci", ["0000", "e2e5", "e7e5", "", "e2e4q", "E2E4", "P@e4", "e2e2", "♞"])
def test_an_illegal_move_is_refused(uci):
    game = Story()
    assert game.move(uci) == "illegal_move"
    assert game.state.moves == ()


def test_a_promotion_must_name_its_piece():
    game = Story(fen="4k3/P7/8/8/8/8/8/4K3 w")
    assert game.move("a7a8") == game.move("a7a8k") == "illegal_move"
    assert game.move("a7a8r") is None


def test_a_moves_checks_run_in_order():
    game = Story()
    assert game.move("junk", BLACK, ply=9) == "not_your_turn"
    assert game.move("junk", WHITE, ply=9) == "wrong_ply"
    assert game.move("junk", WHITE, ply=1) == "illegal_move"
    game.send(commands.Resign(WHITE))
    assert game.move("junk", BLACK, ply=9) == "game_over"


def test_a_move_sent_twice_is_one_move_with_one_increment():
    game = Story(60, 5).play("d4 d5")
    assert game.move("e2e4", WHITE, ply=3) is game.move("e2e4", WHITE, ply=3) is None
    assert (len(game.state.moves), game.clock(WHITE)) == (3, 65_000)


def test_only_the_same_move_by_the_same_player_counts_as_sent_twice():
    game = Story().play("e4 e5")
    assert game.move("e2e4", WHITE, ply=1) is None
    assert game.move("d2d4", WHITE, ply=1) == "wrong_ply"
    assert game.move("e2e4", BLACK, ply=1) == "not_your_turn"
    assert game.move("e2e4", WHITE, ply=-1) == "wrong_ply"


def test_the_mating_move_can_be_sent_again():
    assert Story().play("f3 e5 g4 Qh4#").move("d8h4", BLACK, ply=4) is None


def test_castling_onto_the_rook_is_understood_and_stored_as_the_kings_move():
    game = Story().play("e4 e5 Nf3 Nf6 Be2 Be7")
    assert game.move("e1h1") is game.move("e1h1", WHITE, ply=7) is None
    assert [(move.uci, move.san) for move in game.state.moves[6:]] == [("e1g1", "O-O")]


@pytest.mark.parametrize(
    ("fen", "san", "ending"),
    [
        ("7k/8/5K2/8/8/8/8/6Q1 w", "Qg6", ("1/2-1/2", "stalemate")),
        ("7k/8/8/8/8/8/1r6/KN6 w", "Kxb2", ("1/2-1/2", "insufficient_material")),
        ("6k1/8/6K1/8/8/8/8/R7 w - - 98 80", "Ra2", None),
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", ("1/2-1/2", "fifty_moves")),
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8#", ("1-0", "checkmate")),
    ],
)
def test_an_ending_on_the_board_comes_at_once(fen, san, ending):
    assert Story(fen=fen).play(san).ending == ending


def test_a_repetition_ends_the_game_when_it_is_on_the_board_and_not_a_move_earlier():
    game = Story().play(SHUFFLE)
    assert game.ending is None
    game.state = rules.replay(game.log)
    assert game.play("Ng8").ending == ("1/2-1/2", "repetition")


def test_a_position_with_other_castling_rights_is_another_position():
    game = Story().play("e4 e5" + " Ke2 Ke7 Ke1 Ke8" * 2)
    assert game.ending is None
    assert game.play("Ke2 Ke7").ending == ("1/2-1/2", "repetition")


@pytest.mark.parametrize(
    ("command", "reason"), [(commands.Resign, "resignation"), (commands.Leave, "left")]
)
def test_giving_up_loses_even_against_a_bare_king(command, reason):
    game = Story(fen=BARE_KING)
    game.send(command(WHITE))
    assert game.ending == ("0-1", reason)


def test_staying_away_loses_even_against_a_bare_king():
    assert Story(fen=BARE_KING).drop(WHITE).wait(120).ending == ("0-1", "disconnected")


@pytest.mark.parametrize("command", [commands.Resign, commands.Leave])
def test_giving_up_before_the_game_is_under_way_aborts_it(command):
    game = Story().play("e4")
    game.send(command(WHITE))
    assert game.ending == (None, "aborted")


def test_a_draw_cannot_be_offered_before_the_game_is_under_way():
    assert Story().play("e4").send(commands.Draw(WHITE)) == "too_soon"


def test_an_offer_outlasts_the_offerers_move_and_is_accepted_by_offering_back():
    game = Story().play("e4 e5")
    game.send(commands.Draw(WHITE))
    game.play("Nf3").send(commands.Draw(BLACK))
    assert game.ending == ("1/2-1/2", "agreement")


def test_an_offer_lapses_when_the_opponent_moves():
    game = Story().play("e4 e5")
    game.send(commands.Draw(BLACK))
    assert game.play("Nf3").state.draw_offer is None


def test_a_player_can_neither_accept_nor_decline_their_own_offer():
    game = Story().play("e4 e5")
    for command in (commands.Draw, commands.Draw, commands.Decline):
        game.send(command(WHITE))
    assert (game.ending, game.state.draw_offer) == (None, WHITE)


def test_the_same_player_may_offer_again_ten_plies_later():
    game = Story().play("e4 e5")
    game.send(commands.Draw(WHITE))
    game.send(commands.Decline(BLACK))
    assert game.play("a3 a6 b3 b6 c3 c6 d3 d6 h3").send(commands.Draw(WHITE)) == "too_soon"
    assert game.play("h6").send(commands.Draw(WHITE)) is None
    assert game.state.draw_offer is WHITE


def test_a_player_whose_time_is_up_cannot_accept_a_draw():
    game = Story(5).play("e4 e5")
    game.send(commands.Draw(BLACK))
    assert game.wait(5.25).send(commands.Draw(WHITE)) == "game_over"
    assert game.ending == ("0-1", "timeout")


def test_an_abort_that_comes_too_late_does_not_resign():
    game = Story().play("e4 e5")
    assert (game.send(commands.Abort(WHITE)), game.ending) == ("forbidden", None)
    game = Story().play("e4")
    assert (game.send(commands.Abort(WHITE)), game.ending) == (None, (None, "aborted"))

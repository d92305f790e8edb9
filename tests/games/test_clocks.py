import pytest

from chessdada.refusal import Refusal
from games import rules
from games.rules.terms import TimeControl
from tests.games.story import BLACK, WHITE, Story


@pytest.mark.parametrize(
    ("initial", "increment", "speed"),
    [
        (5, 0, "bullet"),
        (179, 0, "bullet"),
        (120, 1, "bullet"),
        (180, 0, "blitz"),
        (60, 3, "blitz"),
        (479, 0, "blitz"),
        (480, 0, "rapid"),
        (1499, 0, "rapid"),
        (1500, 0, "classical"),
        (900, 15, "classical"),
        (10_800, 180, "classical"),
    ],
)
def test_speed_follows_the_time_for_forty_moves(initial, increment, speed):
    assert TimeControl(initial, increment).speed == speed


@pytest.mark.parametrize(("initial", "increment"), [(4, 0), (10_801, 0), (60, -1), (60, 181)])
def test_a_time_control_out_of_bounds_is_refused(initial, increment):
    with pytest.raises(Refusal):
        TimeControl(initial, increment)


def test_no_clock_runs_and_no_increment_is_added_until_both_have_moved():
    game = Story(60, 5).wait(29).play("e4").wait(29).play("e5")
    assert (game.clock(WHITE), game.clock(BLACK)) == (60_000, 60_000)

    game.wait(2).play("Nf3").wait(1)
    assert (game.clock(WHITE), game.clock(BLACK)) == (63_000, 59_000)


@pytest.mark.parametrize("moves", ["", "e4"])
def test_each_side_has_thirty_seconds_for_its_first_move(moves):
    game = Story(5).wait(20 if moves else 0).play(moves).wait(29.999)
    assert game.ending is None
    assert game.wait(0.001).ending == (None, "aborted")


@pytest.mark.parametrize(
    ("took", "round_trip", "charged"), [(1, 0, 1000), (1, 120, 880), (1, 900, 700), (0.05, 200, 0)]
)
def test_a_move_is_refunded_its_round_trip_within_bounds(took, round_trip, charged):
    game = Story(60).play("e4 e5").wait(took).play("Nf3", round_trip)
    assert game.clock(WHITE) == 60_000 - charged


def test_refunds_come_out_of_a_quota_of_two_seconds_that_regains_150_ms_a_move():
    game, refunds = Story(60).play("Nf3 Nf6"), []
    for file in "abcdefgh":
        for white, black in ((f"{file}3", f"{file}6"), (f"{file}4", f"{file}5"))[
            : 2 * (file != "f")
        ]:
            before = game.clock(WHITE)
            game.wait(1).play(white, round_trip=300).play(black)
            refunds.append(game.clock(WHITE) - (before - 1000))
    assert refunds == [300] * 12 + [200, 150]


def test_the_quota_never_grows_past_two_seconds():
    assert Story().play("e4 e5 Nf3 Nc6 Bb5").state.white.quota == 2000


def test_a_flag_is_called_300_ms_late():
    game = Story(60).play("e4 e5")
    assert rules.next_deadline(game.state) == 60_300
    assert game.wait(60.299).ending is None
    assert game.wait(0.001).ending == ("0-1", "timeout")
    assert game.clock(WHITE) == 0


def test_a_late_move_stands_if_its_refund_saves_it():
    game = Story(60).play("e4 e5").wait(60.2).play("Nf3", round_trip=250)
    assert (game.ending, game.clock(WHITE)) == (None, 50)


def test_a_late_move_is_absent_if_the_flag_stands():
    game = Story(60, 10).play("e4 e5").wait(60.2)
    assert game.move("g1f3", round_trip=100) == "game_over"
    assert (game.ending, len(game.state.moves)) == (("0-1", "timeout"), 2)


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        ("4k1n1/8/8/8/8/8/8/Q3K3 w", "1/2-1/2"),
        ("4k1n1/8/8/8/8/8/8/R3K3 w", "0-1"),
        ("4kb2/8/8/8/8/8/8/R3K3 w", "1/2-1/2"),
        ("4k3/8/8/8/8/8/8/R3K3 w", "1/2-1/2"),
        ("4k3/8/8/8/8/8/8/R3K3 b", "1-0"),
    ],
)
def test_a_flag_is_a_draw_when_the_opponent_lacks_the_material_to_mate(fen, result):
    assert Story(60, fen=fen).wait(61).ending == (result, "timeout")

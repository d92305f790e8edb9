import pytest

from games.rules import commands
from tests.games.story import BLACK, WHITE, Story


def under_way(initial=600):
    return Story(initial).play("e4 e5")


def test_back_after_119_seconds_play_goes_on_and_the_clock_has_run():
    game = under_way().drop(WHITE).wait(119).join(WHITE).wait(60)
    assert (game.ending, game.clock(WHITE)) == (None, 421_000)


def test_back_after_121_seconds_is_a_loss_even_if_no_timer_has_fired():
    game = under_way().drop(BLACK)
    game.now += 121_000
    assert game.join(BLACK).ending == ("1-0", "disconnected")


@pytest.mark.parametrize("leaving", [False, True])
def test_closing_one_tab_of_two_changes_nothing(leaving):
    game = under_way().join(BLACK, tab=2).drop(BLACK, leaving=leaving)
    assert (game.wait(200).ending, game.state.countdowns) == (None, ())


def test_moving_joins_too():
    assert under_way().drop(WHITE).wait(100).play("Nf3").wait(100).ending is None


@pytest.mark.parametrize(
    ("initial", "ending"), [(119, "timeout"), (120, "timeout"), (121, "disconnected")]
)
def test_whichever_of_clock_and_grace_runs_out_first_decides(initial, ending):
    assert under_way(initial).drop(WHITE).wait(200).ending == ("0-1", ending)


def test_a_clock_that_runs_out_first_decides_although_its_flag_is_called_late():
    game = under_way(120).wait(0.1).drop(BLACK).wait(120.1)
    assert game.ending is None
    assert game.wait(0.1).ending == ("0-1", "timeout")


def test_for_a_player_who_is_away_when_the_game_gets_under_way_the_grace_starts_then():
    game = Story(600).play("e4").drop(WHITE).wait(25).play("e5").wait(119.9)
    assert game.ending is None
    assert game.wait(0.1).ending == ("0-1", "disconnected")


def test_with_both_away_the_first_whose_allowance_runs_out_loses():
    assert under_way().drop(BLACK).wait(1).drop(WHITE).wait(200).ending == ("1-0", "disconnected")
    game = under_way().drop(BLACK).wait(1).drop(WHITE, leaving=True)
    assert game.wait(200).ending == ("0-1", "left")


def test_closing_the_tab_allows_ten_seconds():
    game = under_way().drop(BLACK, leaving=True).wait(9.999)
    assert game.ending is None
    assert game.wait(0.001).ending == ("1-0", "left")


def test_closing_the_tab_before_the_game_is_under_way_aborts_it_even_if_it_then_is():
    game = Story().play("e4").drop(WHITE, leaving=True).wait(3).play("e5").wait(7)
    assert game.ending == (None, "aborted")


def test_asking_for_the_page_again_restores_the_grace():
    game = under_way().drop(BLACK, leaving=True).wait(9)
    game.send(commands.Reload(BLACK))
    assert game.wait(110.9).ending is None
    assert game.wait(0.1).ending == ("1-0", "disconnected")


def test_asking_for_the_page_does_not_lengthen_the_grace():
    game = under_way().drop(BLACK).wait(119)
    game.send(commands.Reload(BLACK))
    assert game.wait(1).ending == ("1-0", "disconnected")


def test_a_reload_before_the_first_move_leaves_only_the_first_move_limit():
    game = Story().drop(BLACK, leaving=True)
    game.send(commands.Reload(BLACK))
    assert game.wait(29).ending is None


def test_the_page_may_be_asked_for_just_before_the_notice_as_browsers_do():
    game = under_way()
    game.send(commands.Reload(BLACK))
    assert game.wait(1).drop(BLACK, leaving=True).wait(100).ending is None


def test_a_reload_that_has_finished_does_not_excuse_a_later_closing():
    game = under_way()
    game.send(commands.Reload(BLACK))
    game.drop(BLACK, leaving=True).join(BLACK, tab=2).drop(BLACK, tab=2, leaving=True)
    assert game.wait(10).ending == ("1-0", "left")


def test_the_connections_of_a_dead_process_count_as_dropped():
    game = under_way()
    game.lease += 1
    assert game.join(WHITE).wait(120).ending == ("1-0", "disconnected")


def test_asking_for_the_page_over_and_over_does_not_fill_the_log():
    game = under_way()
    events = len(game.log)
    for _ in range(100):
        game.wait(0.01).send(commands.Reload(BLACK))
    assert len(game.log) == events + 1

import pytest

from chessdada.live.models import Outage
from games import rules
from games.rules import commands, events
from games.rules.decide import NO_FACTS
from games.rules.terms import Terms
from tests.games.story import BLACK, WHITE, Story


def interrupted(seconds):
    return Story(60).play("e4 e5").wait(2).play("Nf3").wait(3).outage(seconds)


def test_clocks_stay_as_they_were_until_both_are_back():
    game = interrupted(3600).wait(50).join(WHITE).wait(69).join(BLACK)
    assert (game.ending, game.clock(WHITE), game.clock(BLACK)) == (None, 58_000, 57_000)
    assert game.wait(1).clock(BLACK) == 56_000


def test_a_move_is_accepted_during_the_pause_and_costs_nothing():
    game = interrupted(10).wait(30).play("Nc6").wait(30)
    assert (game.clock(WHITE), game.clock(BLACK)) == (58_000, 57_000)
    assert game.state.pause


def test_the_first_move_limit_waits_too():
    game = Story().wait(20).outage(100).wait(100).join(WHITE).join(BLACK).wait(9.999)
    assert game.ending is None
    assert game.wait(0.001).ending == (None, "aborted")


@pytest.mark.parametrize(
    ("seconds", "back", "ending"),
    [
        (299, WHITE, ("1-0", "disconnected")),
        (299, BLACK, ("0-1", "disconnected")),
        (300, WHITE, (None, "aborted")),
        (1, None, (None, "aborted")),
    ],
)
def test_unless_both_return_in_a_fresh_grace(seconds, back, ending):
    game = interrupted(seconds)
    if back:
        game.join(back)
    assert game.wait(119.999).ending is None
    assert game.wait(0.001).ending == ending


def test_a_game_that_was_not_under_way_is_aborted_if_only_one_returns():
    assert Story().play("e4").outage(5).join(WHITE).wait(120).ending == (None, "aborted")


def test_a_grace_that_was_running_starts_afresh():
    game = Story(600).play("e4 e5").drop(BLACK).wait(119).outage(5).join(WHITE).wait(119)
    assert game.join(BLACK).ending is None


def test_a_second_short_outage_does_not_hide_a_long_one():
    assert interrupted(3600).wait(5).outage(5).join(WHITE).wait(120).ending == (None, "aborted")


def test_players_whose_sockets_outlast_a_short_outage_play_straight_on():
    game = Story(60).play("e4 e5").wait(59).outage(4, sockets_survive=True)
    assert (game.state.pause, game.clock(WHITE)) == (None, 1000)


def test_a_clock_that_is_set_back_charges_nobody():
    game = interrupted(-86_400).join(WHITE).join(BLACK).wait(1).play("Nc6")
    assert (game.clock(WHITE), game.clock(BLACK)) == (58_000, 56_000)


@pytest.mark.parametrize(
    ("seconds", "ending"), [(5, ("1-0", "disconnected")), (3600, (None, "aborted"))]
)
def test_the_only_player_who_came_back_does_not_lose_by_closing_the_tab(seconds, ending):
    game = interrupted(seconds).join(WHITE).wait(5).drop(WHITE, leaving=True).wait(115)
    assert (game.ending, game.state.ending.aborted_by) == (ending, None)


def test_coming_back_first_and_leaving_does_not_cut_the_opponents_grace_short():
    game = interrupted(5).join(BLACK).drop(BLACK, leaving=True).wait(119).join(WHITE).wait(1)
    assert game.ending == ("1-0", "disconnected")


@pytest.mark.parametrize(
    ("uci", "outages", "left"),
    [("b8c6", [], 299_500), ("b8b6", [], 299_500), (None, [Outage(1, 2600, 2900)], 299_900)],
    ids=["a reply", "a refused reply", "an outage"],
)
def test_a_late_telling_is_allowed_for_and_the_log_agrees(uci, outages, left):
    link, terms = commands.Link("tab", 1), Terms(300_000, 0, 30_000, 120_000, 10_000)
    log = [events.Started(0, terms, 0)]

    def decide(command, now, facts=NO_FACTS):
        steps, _ = rules.decide(rules.replay(log), command, now, facts)
        log.extend(event for event, _ in steps)
        assert steps[-1].state == rules.replay(log)
        return steps[-1].state

    for ply, move in enumerate(["e2e4", "e7e5", "g1f3"], 1):
        decide(commands.Move(WHITE if ply % 2 else BLACK, link, ply, move), 1000)
    command = commands.Move(BLACK, link, 4, uci) if uci else commands.Tick()
    state = decide(command, 3000, rules.ServerFacts(outages, announced_at=2500))
    assert state.time_left(BLACK, 3000) == left

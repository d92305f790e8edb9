"""A process holds only the games that it serves, and the others still end on time."""

import random
from unittest.mock import Mock

import pytest

from chessdada.players.models import Player
from chessdada.refusal import Refusal
from games import lifecycle, log, rules, schedule
from games.live.referee import Referee
from games.models import Game, Schedule
from games.rules.terms import TimeControl
from games.signals import game_started
from tests.games.story import Story
from tests.lobby.test_tables import open_table


def start(site, white, black, initial=300, room="main"):
    ids = [Player.objects.named(person.name).get().id for person in (white, black)]
    control, moment = TimeControl(initial, 0), site.process.moment
    return lifecycle.start(*ids, control, room=room, rated=True, moment=moment)


def left_alone(site, **terms):
    match = site.match(**terms).play("e4 e5")
    match.white.close()
    match.black.close()
    return match


def test_a_game_is_held_only_while_somebody_here_follows_it(site):
    match, referee = site.match().play("e4 e5"), site.process[Referee]
    spectator = site.visitor()
    spectator.join(match.id)
    match.white.close()
    match.black.close()
    assert referee.held(match.id)
    spectator.close()
    site.wait(0)
    assert (referee.games_held, match.game["status"]) == (0, "live")


@pytest.mark.parametrize(
    ("initial", "seconds", "ending"),
    [(5, 5.3, ("0-1", "timeout")), (3600, 120, ("0-1", "disconnected"))],
)
def test_its_deadline_still_falls_on_time(site, initial, seconds, ending):
    match = left_alone(site, initial=initial)
    site.wait(seconds - 0.001)
    assert match.game["status"] == "live"
    site.wait(0.001)
    assert (match.ending, site.process[Referee].games_held) == (ending, 0)
    assert not Schedule.objects.exists()


def test_it_is_not_read_before_its_time_even_after_a_restart(site, monkeypatch):
    match = left_alone(site, initial=3600)
    site.wait(40)
    monkeypatch.setattr(log, "read", read := Mock(wraps=log.read))
    site.restart(down_for=7200)
    site.wait(119)
    read.assert_not_called()
    site.wait(1)
    assert (match.ending, match.game["clock"]["white"]) == ((None, "aborted"), 3_560_000)


@pytest.mark.parametrize("seed", range(30))
def test_no_move_brings_a_deadline_before_the_scheduled_time(seed):
    chance = random.Random(seed)
    game = Story(initial=chance.choice([5, 60]), increment=chance.choice([0, 2]))
    look_at = schedule.entry("", game.state, game.now).look_at
    while not game.state.ending and len(game.state.moves) < 60:
        assert look_at <= rules.next_deadline(game.state)
        if game.wait(chance.expovariate(1)).state.ending:
            break
        if chance.random() < 0.2:
            look_at = schedule.entry("", game.state, game.now).look_at
        game.move(chance.choice(sorted(game.state.position.board.legal_moves, key=str)).uci())


def test_two_players_with_no_table_or_connection_can_be_given_a_game(site):
    white, black, started = site.guest(), site.guest(), []

    def note(game, **_):
        started.append(game.id)

    waiting = black.tab()
    table = open_table(waiting)
    game_started.connect(note)
    try:
        game = start(site, white, black)
    finally:
        game_started.disconnect(note)
    assert waiting.take("table.closed")["table"] == table
    assert [waiting.take("game.started", color="black")["game"]] == started == [game.id]
    tab = white.tab()
    tab.ask("game.move", game=tab.hello["game"], ply=1, uci="e2e4")
    site.wait(30)
    assert waiting.take("seat.freed")["game"] == game.id


def test_that_is_refused_whole_for_a_player_who_is_in_a_game(site):
    match, waiting = site.match(), site.guest()
    table = open_table(waiting.tab())
    with pytest.raises(Refusal, match="Finish your game"):
        start(site, match.people["white"], waiting)
    assert (Game.objects.count(), waiting.tab().hello["table"]["id"]) == (1, table)

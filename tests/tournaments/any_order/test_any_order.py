"""Whatever an organiser does, and in whatever order, the standings and the ratings stay right."""

from collections import Counter
from random import Random

import pytest
from django.db import transaction

from chessdada.players.models import Player
from chessdada.refusal import Refusal
from lobby.tournaments import systems
from lobby.tournaments.models import Bye
from ratings import audit
from tests.tournaments.any_order import recount
from tests.tournaments.any_order.organiser import NoBoard, Organiser

STEPS = 70
# Each action, with how often it is chosen.
ALWAYS = {"enter": 2, "withdraw": 1, "change_a_result": 3}
IN_ROUNDS = ALWAYS | {
    **{"type_the_open_results": 5, "pair": 3, "pair_who_is_here": 3, "give_a_bye": 3, "swap": 4},
    **{"seat_latecomers": 2, "give_the_bye_a_game": 3, "take_back": 1, "set_rounds": 1},
    **{"keep_apart": 1, "delete_entry": 1},
}
ACTIONS = {
    "swiss": IN_ROUNDS,
    "keizer": IN_ROUNDS | {"confirm": 1},
    "round_robin": ALWAYS | {"type_the_open_results": 1, "confirm": 1},
    "arena": ALWAYS | {"start_a_game": 12, "end_a_game": 6},
}


def some_terms(system, random):
    return {
        "swiss": {"rounds": 7, "bye_points": random.choice([1, 0.5, 0])},
        "keizer": {
            "absence_limit": random.choice([None, 1]),
            "top_value": random.choice([None, 5]),
        },
        "round_robin": {"double": random.random() < 0.5},
        "arena": {"play": "live"},
    }[system]


def check(organiser):
    tournament = organiser.tournament
    system, boards = systems.of(tournament), list(tournament.boards.select_related("game"))
    shown = {system.entrant(each.player).player_id: each.points for each in system.standings}
    assert shown == pytest.approx(getattr(recount, tournament.system)(tournament))
    assert list(shown.values()) == sorted(shown.values(), reverse=True)
    if tournament.system != "arena":
        seats = [(board.round, player) for board in boards for player in board.players]
        seats += Bye.objects.values_list("round", "entrant__player")
        assert len(seats) == len(set(seats))
    for board in boards:  # No other action may change a result that was typed.
        if typed := organiser.typed.get(board.id):
            assert board.result == typed
    rated = [board for board in boards if board.is_rated]
    assert [board.game.result for board in rated] == [board.result for board in rated]
    games = Counter(player for board in rated for player in board.players)
    assert Counter({player.id: player.games for player in Player.objects.all()}) == games
    if tournament.is_finished:
        assert rated == [
            board for board in boards if board.result in recount.PLAYED and board.black
        ]


def run(system, seed):
    """Run one tournament to its end, and return the actions that were not refused."""
    random, done = Random(seed), set()
    organiser = Organiser(random, system=system, **some_terms(system, random))
    actions = random.choices(list(ACTIONS[system]), list(ACTIONS[system].values()), k=STEPS)
    for step, action in enumerate([*actions, "finish", *["change_a_result"] * 3]):
        try:
            getattr(organiser, action)()
            done.add(action)
        except (Refusal, NoBoard):
            assert action != "finish"
        print(seed, step, action)
        check(organiser)
    assert list(audit.faults()) == []
    return done


def test_every_system_is_tried():
    assert ACTIONS.keys() == systems.SYSTEMS.keys()


@pytest.mark.parametrize("system", ACTIONS)
def test_the_standings_equal_a_recount_and_the_audit_is_clean(db, full, system):
    done = set()
    for seed in range(60 if full else 2):
        with transaction.atomic():
            done |= run(system, seed)
            transaction.set_rollback(True)
    assert done == {*ACTIONS[system], "finish"}

"""Another program reads our TRF. Here it is gacrux, with its own reader."""

from datetime import date

import pytest
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from chessdada.files.names import with_family_first
from chessdada.players.models import Player
from games.models import Game
from lobby.tournaments.models import Board, Entrant
from tests.tournaments.events import Event


@pytest.fixture
def swiss(site):
    event = Event(site, 8, rounds=4)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0", "1-0", "1-0", "1-0")
    return event


def lines(event, code):
    return [line for line in event.call("GET", "/trf").text.splitlines() if line.startswith(code)]


def points_and_later_rounds(event, number):
    line = lines(event, "001")[number - 1]
    return float(line[80:84]), line[101:]


def read_by_gacrux(event):
    (reader := trf2json()).parse_file(event.call("GET", "/trf").text, 1)
    assert reader.get_status() == 0
    return reader.get_tournament(1)


def paired_by_gacrux(event, round):
    engine = pairing_dutch(read_by_gacrux(event), round, {"experimental": [], "verbose": 0})
    pairs = (pair for bracket in engine.compute_pairing(False) for pair in bracket["pairs"])
    return {(f"P{pair['w']}_", f"P{pair['b']}_" if pair["b"] else None) for pair in pairs}


def paired_here(event, round):
    boards = event.do("PUT", f"/rounds/{round}")["boards"]
    return {(board["white"], board["black"]) for board in boards}


@pytest.mark.parametrize(("points", "letter"), [(0, "Z"), (0.5, "H"), (1, "F")])
def test_a_bye_for_the_next_round_is_written_and_counted(swiss, points, letter):
    swiss.do("PUT", "/rounds/2/byes/P1_", points=points)
    assert points_and_later_rounds(swiss, 1) == (1 + points, f"0000 - {letter}")
    assert paired_by_gacrux(swiss, 2) == paired_here(swiss, 2)


def test_nobody_who_is_out_is_paired_and_only_a_no_show_keeps_a_booked_bye(swiss):
    for name in ("P1_", "P3_"):
        swiss.do("PUT", f"/rounds/2/byes/{name}", points=0.5)
    swiss.do("DELETE", "/entries/P1_")
    Player.objects.named("P2_").update(is_active=False)
    Entrant.objects.filter(player__username__in=["P3_", "P4_"]).update(absence="no_show")
    written = [points_and_later_rounds(swiss, number) for number in range(1, 6)]
    assert written == [
        (1, "0000 - Z"),
        (0, "0000 - Z"),
        (1.5, "0000 - H"),
        (0, "0000 - Z"),
        (0, ""),
    ]
    assert paired_by_gacrux(swiss, 2) == paired_here(swiss, 2)


def test_a_bye_for_a_later_round_is_written_only_when_that_round_is_next(swiss):
    swiss.do("PUT", "/rounds/3/byes/P1_", points=0.5)
    assert points_and_later_rounds(swiss, 1) == (1, "")
    assert paired_by_gacrux(swiss, 2) == paired_here(swiss, 2)
    swiss.type(2, "1-0", "1-0", "1-0", "1-0")
    assert points_and_later_rounds(swiss, 1)[1].endswith("0000 - H")
    assert paired_by_gacrux(swiss, 3) == paired_here(swiss, 3)


def test_a_bye_for_the_first_round_is_written_before_the_start(site):
    event = Event(site, 4, rounds=3)
    event.do("PUT", "/rounds/1/byes/P2_", points=0.5)
    assert [line[91:] for line in lines(event, "001")] == ["", "0000 - H", "", ""]


def test_players_who_are_kept_apart_do_not_meet(swiss, admin):
    assert ("P6_", "P1_") in paired_by_gacrux(swiss, 2)
    swiss.press(admin, "keep-apart", apart_one="P1_", apart_other="P6_")
    assert lines(swiss, "XXP") == ["XXP 1 6"]
    theirs = paired_by_gacrux(swiss, 2)
    assert ("P6_", "P1_") not in theirs
    assert theirs == paired_here(swiss, 2)


@pytest.mark.parametrize("ending", ["finish", "set-rounds?rounds=1"])
def test_nothing_is_written_for_a_round_that_will_not_be_played(swiss, admin, ending):
    swiss.do("PUT", "/rounds/2/byes/P1_", points=0.5)
    swiss.do("DELETE", "/entries/P2_")
    swiss.press(admin, "keep-apart", apart_one="P1_", apart_other="P6_")
    swiss.press(admin, ending)
    assert [points_and_later_rounds(swiss, number) for number in (1, 2)] == [(1, ""), (0, "")]
    assert lines(swiss, ("XXP", "260")) == []


def test_a_round_has_the_day_of_most_of_its_games_or_typed_results(swiss):
    swiss.do("PUT", "/rounds/2")
    Game.objects.update(played_on=date(2026, 3, 14))
    Game.objects.filter(board__number=1).update(played_on=date(2026, 3, 10))
    swiss.type(2, "--", "--", "--", "--")
    swiss.do("PUT", "/rounds/3")
    swiss.type(3, "1-0")
    Board.objects.exclude(typed_on=None).update(typed_on=date(2026, 3, 28))
    days = [each["startTime"].strip() for each in read_by_gacrux(swiss)["rounds"]]
    assert days == ["2026-03-14", "", "2026-03-28"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ada Lind", "Lind, Ada"),
        ("Ada Maria Lind-Oro", "Lind-Oro, Ada Maria"),
        ("Ada van der Lind", "van der Lind, Ada"),
        ("Ada Maria De La Cruz", "De La Cruz, Ada Maria"),
        ("Ben da Silva Oro", "da Silva Oro, Ben"),
        ("Al Park", "Park, Al"),
        ("Minh Le", "Le, Minh"),
        ("Ben Oro Jr.", "Oro Jr., Ben"),
        ("Ben von Oro III", "von Oro III, Ben"),
        ("Ben Jr", "Ben Jr"),
        ("Lind Oro, Ada", "Lind Oro, Ada"),
        ("Ada", "Ada"),
        ("Jr", "Jr"),
    ],
)
def test_a_name_is_written_with_the_family_name_first(name, written):
    assert with_family_first(name) == written

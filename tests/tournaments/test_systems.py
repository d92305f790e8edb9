"""Each system keeps to its own module, and a new one needs little more than its pairing."""

import re
from itertools import zip_longest
from pathlib import Path

import pytest

from lobby.tournaments.models import Tournament
from lobby.tournaments.systems import SYSTEMS
from lobby.tournaments.systems.base import System
from tests.club.organising import words
from tests.tournaments.events import Event

ROOT = Path(__file__).parents[2]
EXEMPT = re.compile(r"lobby/tournaments/systems/|/migrations/|chessdada/ops/demo/|/vendor/")
KEYS = "|".join(SYSTEMS)
CLASSES = "|".join(system.__name__ for system in SYSTEMS.values())
QUOTED_KEY, SYSTEM = rf"""["'](?:{KEYS})["']""", r"system(?:\.key|\.name|\.value|\"\])?"
COMPARISON = re.compile(
    "|".join(
        (
            rf"\bis_?(?i:{KEYS}|{CLASSES})\b",
            rf"\b{SYSTEM} *(?:[=!]=|(?:not )?in [(\[{{])",
            rf"[=!]= *[\w.]*\b{SYSTEM}(?![\w.])",
            rf"(?:[=!]= *|\bcase |\bin [(\[{{]){QUOTED_KEY}|{QUOTED_KEY} *[=!]=",
            rf"\bsystem(?:__\w+)?={QUOTED_KEY}|\bsystem__in\b",
            rf"""when=["'][^"']*\b(?:{KEYS})\b""",
            rf"tournaments\.systems(?:\.| import .*\b)(?:{KEYS})\b",
            rf"\bsystems\.(?:{KEYS})\b",
        )
    )
)


def test_nothing_outside_the_systems_asks_which_system_a_tournament_has():
    files = [
        path
        for package in ("chessdada", "games", "lobby", "ratings")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".js") and not EXEMPT.search(path.as_posix())
    ]
    assert ROOT / "lobby/tournaments/rounds.py" in files
    found = [
        f"{path.relative_to(ROOT)}: {match[0]}"
        for path in files
        for match in COMPARISON.finditer(path.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "line",
    [
        "if tournament.is_swiss:",
        '{% if tournament.system != "round_robin" %}',
        "if system.key in (one, other):",
        "if kind == tournament.system:",
        'const isLive = chosen === "arena";',
        'Tournament.objects.filter(system="arena")',
        '<div data-when="swiss round_robin">',
        "from lobby.tournaments.systems.arena import Arena",
        "isinstance(system, systems.swiss.Swiss)",
    ],
)
def test_the_search_finds_each_kind_of_comparison(line):
    assert COMPARISON.search(line)


class Neighbours(System):
    key, name = "neighbours", "Neighbours"
    about = "First plays second, third plays fourth, and so on."

    def pair_present(self, task, *, allow_rematches):
        points = task.crosstable.points()
        order = sorted(task.present, key=lambda player: -points[player])
        return list(zip_longest(order[::2], order[1::2]))


def test_a_system_that_only_pairs_inherits_everything_else(site, admin, monkeypatch):
    monkeypatch.setitem(SYSTEMS, Neighbours.key, Neighbours)
    event = Event(site, 5, rounds=2)
    Tournament.objects.update(system=Neighbours.key)  # The API read its list as it was imported.
    assert Neighbours.about in words(admin.get("/tournaments/new"))
    event.press(admin, "start")
    event.press(admin, "rounds/1/pair")
    assert event.sheet(1) == ["P1_ ? P2_", "P3_ ? P4_", "P5_ 1-0 None"]
    event.type(1, "0-1", "1/2-1/2")
    event.press(admin, "rounds/2/pair")
    assert event.sheet(2) == ["P2_ ? P5_", "P3_ ? P4_", "P1_ 1-0 None"]
    event.type(2, "1-0", "1-0")
    assert "Final standings" in words(event.press(admin, "finish"))
    assert event.points == {"P2_": 2, "P3_": 1.5, "P1_": 1, "P5_": 1, "P4_": 0.5}
    for view in ("pairings", "crosstable", "players"):
        assert "Neighbours, 2 rounds" in words(admin.get(f"{event.path}?view={view}"))
    assert "092 Individual: Neighbours" in event.call("GET", "/trf").text

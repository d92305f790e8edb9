"""Imports a random school's files in a random order, and answers each question truthfully.

Each pupil has a rating of their own, which matching ignores. It shows whose account is whose.
"""

import random
import re
from collections import Counter
from datetime import date, timedelta

import pytest
from django.core.management import CommandError

from chessdada.players.models import Membership
from games.models import Game
from ratings import audit
from ratings.models import Entry, Kind

NAMES = ["Oliver Smith", "Ivy Moss", "Wang Li", "Li Wang", "Zoë Park", "Zoe Park", "Oliver", "Amy"]
CLASSES = ["5A", "5B", "6A", "6B", "7A"]


class School:
    def __init__(self, chance, importing):
        self.chance, self.importing = chance, importing
        self.names = {1000 + number: chance.choice(NAMES) for number in range(14)}  # by rating
        self.listed, self.rated = set(), set()

    def rosters(self):
        """Return two years of class lists. Nothing could tell namesakes apart within one class."""
        seats, rosters = {}, []
        for _ in range(2):
            classes = {name: [] for name in CLASSES}
            for pupil, name in self.names.items():
                free = [each for each in CLASSES if seats.get((name, each), pupil) == pupil]
                for group in self.chance.sample(free, min(1, len(free))):
                    seats[name, group] = pupil
                    classes[group].append((pupil, group))
            rosters += [*classes.values(), [line for each in classes.values() for line in each]]
        return list(filter(None, rosters))

    def nights(self):
        days = (date(2025, 3, 1) + timedelta(days=night) for night in range(4))
        return [
            [
                (day, *pair, self.chance.choice(["1-0", "0-1", "1/2-1/2"]))
                for pair in zip(*[iter(self.chance.sample(list(self.names), 6))] * 2, strict=True)
            ]
            for day in days
        ]

    def handles(self):
        return dict(
            Entry.objects.filter(kind=Kind.OPENING).values_list("after", "player__username")
        )

    def run(self, what, text, answer):
        """Run a command, and answer each line that it refuses until it has no more questions."""
        options = []
        for _ in range(3):
            try:
                return self.importing(what, text, *options)
            except CommandError as refused:
                for number, cause in re.findall(r"(?m)^Line (\d+): (.*)", str(refused)):
                    options += answer(int(number), cause)
        return self.importing(what, text, *options)

    def import_roster(self, lines):
        lines, handles = self.chance.sample(lines, len(lines)), self.handles()
        rows = "".join(f"{self.names[pupil]},{group},{pupil}\n" for pupil, group in lines)

        def answer(number, cause):
            handle = handles.get(lines[number - 2][0])
            moves = [
                part for name in self.chance.sample(CLASSES, 2) for part in ("--move-from", name)
            ]
            return ["--same", f"{number}={handle}", *moves] if handle else ["--new", number]

        self.run("players", f"Name,Class,Rating\n{rows}", answer)
        self.listed |= set(lines)
        openings = Entry.objects.filter(kind=Kind.OPENING).values_list("after", "player")
        assert sorted(pupil for pupil, _ in openings) == sorted({pupil for pupil, _ in self.listed})
        pupils = {id: pupil for pupil, id in openings}
        seats = {
            (pupils[id], name)
            for id, name in Membership.objects.values_list("player", "group__name")
        }
        assert set(lines) <= seats <= self.listed

    def import_night(self, games):
        handles = self.handles()
        games = [game for game in games if set(game[1:3]) <= set(handles)]
        event, games = (
            self.chance.choice(["Ladder", "Club night", ""]),
            self.chance.sample(games, len(games)),
        )
        rows = "".join(
            f"{day},{self.names[white]},{self.names[black]},{result},{event}\n"
            for day, white, black, result in games
        )

        def answer(number, cause):
            _, white, black, _ = game = games[number - 2]
            if "--again" in cause:
                return ["--skip" if game in self.rated else "--again", number]
            return [
                "--white",
                f"{number}={handles[white]}",
                "--black",
                f"{number}={handles[black]}",
            ]

        if games:
            self.run("results", f"Date,White,Black,Result,Event\n{rows}", answer)
        self.rated |= set(games)
        stored = Game.objects.values_list(
            "played_on", "white__username", "black__username", "result"
        )
        right = (
            (day, handles[white], handles[black], result)
            for day, white, black, result in self.rated
        )
        assert Counter(stored) == Counter(right)


@pytest.mark.parametrize("seed", range(12))
def test_nobody_is_merged_or_split_and_no_game_is_rated_twice(importing, seed):
    school = School(chance := random.Random(seed), importing)
    files = [(school.import_roster, each) for each in school.rosters()]
    files += [(school.import_night, each) for each in school.nights()]
    for bring, lines in chance.sample(files * 2, 2 * len(files)):
        bring(lines)
    assert school.rated
    assert list(audit.faults()) == []

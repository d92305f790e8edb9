"""Serves the page that explains ratings, with numbers from the code that rates games."""

from dataclasses import dataclass
from itertools import zip_longest

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.players import bands
from chessdada.words import gettext
from ratings import elo
from ratings.stakes import Stake, stake

GAPS = (0, 50, 100, 200, 400, 800)
NEW, ESTABLISHED = 0, bands.PROVISIONAL_GAMES


@dataclass(frozen=True)
class Line:
    """One player's side of a worked example."""

    provisional: bool
    stake: Stake
    score: float
    change: int

    @property
    def exact(self) -> float:
        return self.stake.k * (self.score - self.stake.expected)

    @property
    def after(self) -> int:
        return self.stake.rating + self.change


def _line(rating: int, games: int, opponent: int, score: float) -> Line:
    staked = stake(rating, games, opponent)
    change = elo.change(rating, opponent, staked.k, score)
    return Line(bands.is_provisional(games), staked, score, change)


def _example(title: str, first: tuple[int, int], second: tuple[int, int], score: float) -> object:
    """Build a worked example. Each player is (rating, games), and `score` is the first one's."""
    lines = [_line(*first, second[0], score), _line(*second, first[0], 1 - score)]
    return {"title": title, "lines": lines}


def how_ratings_work(request: HttpRequest) -> HttpResponse:
    """Render the explanation, with its tables and worked examples."""
    start = bands.START
    near_floor = bands.FLOOR + 5
    context = {
        "start": start,
        "floor": bands.FLOOR,
        "provisional_games": bands.PROVISIONAL_GAMES,
        "k_provisional": elo.K_PROVISIONAL,
        "k_established": elo.K_ESTABLISHED,
        "scale": elo.SCALE,
        "gaps": [(gap, stake(start + gap, ESTABLISHED, start)) for gap in GAPS],
        "examples": [
            _example(gettext("Two newcomers, and one wins"), (start, NEW), (start, NEW), elo.WIN),
            _example(
                gettext("A newcomer beats a regular"), (start, NEW), (1400, ESTABLISHED), elo.WIN
            ),
            _example(
                gettext("An underdog draws"), (1350, ESTABLISHED), (1650, ESTABLISHED), elo.DRAW
            ),
        ],
        "bands": [
            (band, up and up.lowest - 1) for band, up in zip_longest(bands.BANDS, bands.BANDS[1:])
        ],
        "near_floor": stake(near_floor, ESTABLISHED, near_floor),
        "due_near_floor": elo.change(near_floor, near_floor, elo.K_ESTABLISHED, elo.LOSS),
        "grace": settings.GRACE_SECONDS,
        "leave": settings.LEAVE_SECONDS,
        "first_move": settings.FIRST_MOVE_SECONDS,
    }
    return render(request, "ratings/ratings.html", context)

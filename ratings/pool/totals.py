"""Defines the sums that the pool's figures are made from, and how a ledger entry adds to them."""

from datetime import date, datetime
from typing import NamedTuple, cast

import msgspec

from chessdada.players.bands import FLOOR, START
from ratings import elo
from ratings.models import Kind
from ratings.rankings import days_of_play

BANDS = 10  # of White's expected score, all equally wide
RECENT_GAMES = 20
_WHITES_SCORE = {"1-0": elo.WIN, "1/2-1/2": elo.DRAW, "0-1": elo.LOSS}


class Change(NamedTuple):
    """What the sums need of a ledger entry and of its game. Each field is named as in a query."""

    id: int
    kind: str
    at: datetime
    change: int
    player: int
    opponent: int | None
    k: int | None
    game__white: int | None
    game__white_rating: int | None
    game__black_rating: int | None
    game__result: str | None
    game__played_on: date | None
    game__ended_at: datetime | None

    @property
    def day(self) -> date:
        return days_of_play.day_of(self.game__played_on, self.game__ended_at, self.at)

    @property
    def games(self) -> int:
        """What it adds to its player's number of games."""
        return (self.kind == Kind.GAME) - (self.kind == Kind.VOID)

    @property
    def as_played(self) -> tuple[int, int, float]:
        """The ratings of its player and their opponent in the game, and the player's score."""
        white, black = cast(tuple[int, int], (self.game__white_rating, self.game__black_rating))
        score = _WHITES_SCORE[self.game__result or ""]
        return (
            (white, black, score) if self.player == self.game__white else (black, white, 1 - score)
        )


class Predictions(msgspec.Struct, array_like=True):
    """Sums over some games, from White's side."""

    games: int = 0
    expected: float = 0
    scored: float = 0
    squared_error: float = 0
    variance: float = 0  # of the score, if no game could be drawn

    def add(self, expected: float, score: float, games: int) -> None:
        """Count a game, or with -1 take it out."""
        self.games += games
        self.expected += games * expected
        self.scored += games * score
        self.squared_error += games * (score - expected) ** 2
        self.variance += games * expected * (1 - expected)


class Totals(msgspec.Struct):
    """The sums of a day or of a month."""

    exact: float = 0  # the games' changes before they were rounded
    rounded: int = 0
    floor: int = 0
    openings: int = 0
    corrections: int = 0
    bands: dict[int, Predictions] = {}
    # Only a month has this: how many of those who played in it ended it on each rating.
    ratings: dict[int, int] = {}

    def add(self, change: Change) -> None:
        if change.kind == Kind.GAME:
            (rating, opponent, score), k = change.as_played, cast(int, change.k)
            due = elo.change(rating, opponent, k, score)
            self.exact += k * (score - elo.expected(rating, opponent))
            self.rounded += due
            self.floor += change.change - due
        elif change.kind == Kind.OPENING:
            self.openings += change.change
        else:
            self.corrections += change.change
        if change.games and change.player == change.game__white:
            white, black, score = change.as_played
            expected = elo.expected(white, black)
            band = min(int(expected * BANDS), BANDS - 1)
            self.bands.setdefault(band, Predictions()).add(expected, score, change.games)

    def count_rating(self, rating: int, players: int) -> None:
        if count := self.ratings.pop(rating, 0) + players:
            self.ratings[rating] = count

    def include(self, other: "Totals") -> None:
        """Add another period's sums to these."""
        for name in ("exact", "rounded", "floor", "openings", "corrections"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for band, theirs in other.bands.items():
            ours = msgspec.structs.astuple(self.bands.get(band, Predictions()))
            sums = map(sum, zip(ours, msgspec.structs.astuple(theirs), strict=True))
            self.bands[band] = Predictions(*sums)
        for rating, players in other.ratings.items():
            self.count_rating(rating, players)


class Career(msgspec.Struct):
    """The sums of one player."""

    start: int = START
    gained: int = 0  # from games, with their voids and refunds
    # For each month's first day, as an ordinal: their games, and their change.
    months: dict[int, tuple[int, int]] = {}
    # The latest games, in order: the day, as an ordinal, and the opponent.
    recent: list[tuple[int, int]] = []

    def add(self, change: Change, day: date) -> None:
        if change.kind == Kind.OPENING:  # It comes before every game, whenever those were played.
            self.start += change.change
            return
        games, points = self.months.get(month := day.replace(day=1).toordinal(), (0, 0))
        self.months[month] = (games + change.games, points + change.change)
        if change.opponent is None:
            return
        self.gained += change.change
        game = (day.toordinal(), change.opponent)
        if change.kind == Kind.GAME:
            self.recent = sorted([*self.recent, game])[-RECENT_GAMES:]
        elif change.kind == Kind.VOID and game in self.recent:
            self.recent.remove(game)

    @property
    def games(self) -> int:
        return sum(games for games, _ in self.months.values())

    @property
    def last_played(self) -> date | None:
        """The day of their latest game, or its month's first if all in `recent` were voided."""
        days = [month for month, (games, _) in self.months.items() if games]
        days += [day for day, _ in self.recent]
        return date.fromordinal(max(days)) if days else None

    def ratings(self) -> set[tuple[int, int]]:
        """Return each month in which they played, paired with their rating at its end."""
        found, rating = set(), self.start
        for month, (games, points) in sorted(self.months.items()):
            rating += points
            if games:
                found.add((month, max(FLOOR, rating)))
        return found

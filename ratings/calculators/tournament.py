"""Rates many games: a tournament that is rounded once, or a batch that is rounded game by game."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from chessdada.refusal import BadMessage
from chessdada.words import gettext, joined
from ratings.calculators import fide, methods
from ratings.calculators.terms import NO_GAMES, Method, Played, rounded


@dataclass(frozen=True)
class Round:
    """The working for one game of a tournament."""

    opponent: int
    score: float
    expected: float
    change: float
    rating: int  # the one that this game starts from
    gap: int  # as it is counted


@dataclass(frozen=True)
class RatedTournament:
    """A tournament's change in rating and its performance, with the working for each game."""

    k: int
    k_reason: str | None
    score: float
    expected: float
    change: float
    rounded_change: int
    new_rating: int
    average_opponent: float
    p: float
    dp: int
    performance: int
    rows: list[Round]
    notes: list[str]


def rate(
    rating: int,
    games: Sequence[Played],
    factor: fide.Factor,
    method: Method = "fide",
    sequential: bool = False,
) -> RatedTournament:
    """Rate a series of games.

    Normally every game starts from `rating`, and the total is rounded once. With `sequential`, each
    change is rounded and applied before the next game.
    """
    if not games:
        raise BadMessage(NO_GAMES, "games")
    unrated = [each for each in games if not methods.is_rated(rating, each.opponent, method)]
    if not (games := [each for each in games if each not in unrated]):
        raise BadMessage(
            joined([methods.TOO_WIDE, gettext("That leaves no game to rate.")]), "games"
        )
    is_a_period = method in methods.FIDE and not sequential
    k = fide.k_in_period(factor.k, len(games)) if is_a_period else factor.k
    rows, current, expected = [], rating, Fraction()
    for game in games:
        due = methods.expected(current, game.opponent, method)
        gained = k * (game.score - due)
        gap = methods.counted_gap(current, game.opponent, method)
        rows.append(
            Round(game.opponent, float(game.score), float(due), float(gained), current, gap)
        )
        expected += due
        if sequential:
            current += rounded(gained)

    score = sum((game.score for game in games), Fraction())
    change = k * (score - expected)
    new_rating = current if sequential else rating + rounded(change)
    average = Fraction(sum(game.opponent for game in games), len(games))
    p = fide.share(score, len(games))

    notes = methods.notes_on_gaps([(row.rating, row.opponent) for row in rows], method)
    if unrated:
        opponents = ", ".join(map(str, sorted({each.opponent for each in unrated})))
        notes.append(
            joined(
                [
                    methods.TOO_WIDE,
                    gettext("That leaves out any game against %(opponents)s.", opponents=opponents),
                ]
            )
        )
    if k != factor.k:
        notes.append(
            gettext(
                "K × games may not exceed %(max_k_times_games)s in a rating period, so over "
                "%(number)s games K is %(k)s, not %(other_k)s.",
                max_k_times_games=fide.MAX_K_TIMES_GAMES,
                number=len(games),
                k=k,
                other_k=factor.k,
            )
        )
    if new_rating != rating + rounded(change):
        notes.append(
            gettext("Each game is rounded by itself, so the total can differ from their sum.")
        )
    notes += methods.notes_on_floor(rating, new_rating, method)
    return RatedTournament(
        k=k,
        k_reason=factor.reason,
        score=float(score),
        expected=float(expected),
        change=float(change),
        rounded_change=new_rating - rating,
        new_rating=new_rating,
        average_opponent=float(average),
        p=float(p),
        dp=fide.dp(p),
        performance=rounded(average + fide.dp(p)),
        rows=rows,
        notes=notes,
    )

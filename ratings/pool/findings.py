"""Says in a few plain sentences what the pool's figures mean."""

import math

from ratings.pool.report import DEVIATIONS, Pool

MIN_GAMES = 100
MIN_FAVOURITES = 30
# A smaller miss is not worth an admin's attention, even if it is more than chance.
NOTABLE_MISS = 0.03
NOTABLE_DRIFT = 25  # points for each player


def sentences(pool: Pool) -> list[str]:
    """Return the paragraphs with which the page opens."""
    if not pool.games:
        return ["No rated game was played in this period, so there is nothing to judge yet."]
    if pool.games < MIN_GAMES:
        return [
            f"There are too few games to tell whether the ratings are healthy. That takes about "
            f"{MIN_GAMES} rated games, and this period has {pool.games}. Until then, the figures "
            "below are mostly luck."
        ]
    return [_about_predictions(pool), _about_points(pool), *_about_groups(pool)]


def _about_predictions(pool: Pool) -> str:
    """Judge the games with a clear favourite. Taking both colours cancels White's advantage."""
    games, expected, scored, variance = 0, 0.0, 0.0, 0.0
    for band in pool.calibration:
        if (is_white := band.band_from >= 0.6) or band.band_to <= 0.4:
            games += band.games
            expected += band.games * (band.expected if is_white else 1 - band.expected)
            scored += band.games * (band.scored if is_white else 1 - band.scored)
            variance += band.games * band.expected * (1 - band.expected)
    if games < MIN_FAVOURITES:
        return (
            "Too few games had a clear favourite to tell whether the ratings predict results. "
            "That is usual while most ratings are new, or if people play only their equals."
        )
    figures = (
        f"In {games:,} games with a clear favourite, the favourite was expected to score "
        f"{expected / games:.0%} and scored {scored / games:.0%}."
    )
    if abs(scored - expected) <= max(DEVIATIONS * math.sqrt(variance), NOTABLE_MISS * games):
        return f"The ratings predict results well. {figures}"
    if scored > expected:
        return (
            f"Players differ more than their ratings show. {figures} This is usual while many "
            "ratings are new, and more games put it right."
        )
    return (
        f"The ratings exaggerate the gaps between players. {figures} Look for opening ratings or "
        "adjustments that were too high or too low, and for players who are improving fast."
    )


def _about_points(pool: Pool) -> str:
    """Say whether games and corrections move the level of ratings. An opening only sets it."""
    causes = pool.points.by_cause
    moved = pool.points.total - causes.openings
    each = moved / max(1, pool.players)
    if abs(each) < NOTABLE_DRIFT:
        return (
            "Games and corrections have added or removed few points for each player, so they are "
            "not pushing the ratings up or down. That leaves out opening ratings, which only set "
            "where players start."
        )
    if moved > 0:
        return (
            f"Games and corrections have added {moved:,} points, or {each:.0f} for each player, "
            "which pushes the ratings up. The causes are below."
        )
    return (
        f"Games and corrections have removed {-moved:,} points, or {-each:.0f} for each player, "
        "which pushes the ratings down. The causes are below."
    )


def _about_groups(pool: Pool) -> list[str]:
    if not pool.isolated_groups:
        return []
    return [
        "At least one group seldom plays anyone else, so its ratings cannot be compared with the "
        "rest. See “Groups that keep to themselves” below."
    ]

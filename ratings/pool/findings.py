"""Says in a few plain sentences what the pool's figures mean."""

import math
from typing import NamedTuple

from chessdada.words import Number, gettext, joined, percentage
from ratings.pool.report import DEVIATIONS, Pool

MIN_GAMES = 100
MIN_FAVOURITES = 30
# A smaller miss is not worth an admin's attention, even if it is more than chance.
NOTABLE_MISS = 0.03
NOTABLE_DRIFT = 25  # points for each player


class Finding(NamedTuple):
    text: str
    needs_a_look: bool


def sentences(pool: Pool) -> list[str]:
    """Return the paragraphs with which the page opens."""
    if not pool.games:
        return [
            gettext("No rated game was played in this period, so there is nothing to judge yet.")
        ]
    if pool.games < MIN_GAMES:
        return [
            gettext(
                "There are too few games to tell whether the ratings are healthy. That takes "
                "about %(min_games)s rated games, and this period has %(games)s. Until then, the "
                "figures below are mostly luck.",
                min_games=MIN_GAMES,
                games=pool.games,
            )
        ]
    found = [_about_predictions(pool), _about_points(pool), *_about_groups(pool)]
    verdicts = (
        gettext("The ratings look healthy, and nothing needs doing."),
        gettext("The ratings are mostly healthy, but one thing is worth a look."),
        gettext("The ratings need attention, for more than one reason."),
    )
    concerns = sum(each.needs_a_look for each in found)
    return [verdicts[min(concerns, 2)], *(each.text for each in found)]


def _about_predictions(pool: Pool) -> Finding:
    """Judge the games with a clear favourite. Taking both colours cancels White's advantage."""
    games, expected, scored, variance = 0, 0.0, 0.0, 0.0
    for band in pool.calibration:
        if (is_white := band.band_from >= 0.6) or band.band_to <= 0.4:
            games += band.games
            expected += band.games * (band.expected if is_white else 1 - band.expected)
            scored += band.games * (band.scored if is_white else 1 - band.scored)
            variance += band.games * band.expected * (1 - band.expected)
    if games < MIN_FAVOURITES:
        return Finding(
            gettext(
                "Too few games had a clear favourite to tell whether the ratings predict results. "
                "That is usual while most ratings are new, or if people play only their equals."
            ),
            needs_a_look=False,
        )
    due, got = percentage(expected / games), percentage(scored / games)
    figures = gettext(
        "In %(games)s games with a clear favourite, the favourite was expected to score %(due)s "
        "and scored %(got)s.",
        games=Number(games),
        due=due,
        got=got,
    )
    if abs(scored - expected) <= max(DEVIATIONS * math.sqrt(variance), NOTABLE_MISS * games):
        return Finding(
            joined([gettext("The ratings predict results well."), figures]), needs_a_look=False
        )
    if scored > expected:
        return Finding(
            joined(
                [
                    gettext("Players differ more than their ratings show."),
                    figures,
                    gettext(
                        "This is usual while many ratings are new, and more games put it right."
                    ),
                ]
            ),
            needs_a_look=True,
        )
    return Finding(
        joined(
            [
                gettext("The ratings exaggerate the gaps between players."),
                figures,
                gettext(
                    "The usual causes are ratings that were typed in too high or too low, and "
                    "players who are improving fast. Playing puts that right in time, so choose a "
                    "recent day below to see whether it still holds."
                ),
            ]
        ),
        needs_a_look=True,
    )


def _about_points(pool: Pool) -> Finding:
    """Say whether games and corrections move the level of ratings."""
    moved = pool.points.moved
    each = moved / max(1, pool.players)
    if abs(each) < NOTABLE_DRIFT:
        return Finding(
            gettext(
                "Games and corrections have added or removed few points for each player, so they "
                "are not pushing the ratings up or down. That leaves out opening ratings, which "
                "only set where players start."
            ),
            needs_a_look=False,
        )
    if moved > 0:
        return Finding(
            gettext(
                "Games and corrections have added %(moved)s points, or %(each)s for each player, "
                "which pushes the ratings up. The causes are below.",
                moved=Number(moved),
                each=Number(each),
            ),
            needs_a_look=True,
        )
    return Finding(
        gettext(
            "Games and corrections have removed %(moved)s points, or %(each)s for each player, "
            "which pushes the ratings down. The causes are below.",
            moved=Number(-moved),
            each=Number(-each),
        ),
        needs_a_look=True,
    )


def _about_groups(pool: Pool) -> list[Finding]:
    if not pool.isolated_groups:
        return []
    text = gettext(
        "At least one group seldom plays anyone else, so its ratings cannot be compared with the "
        "rest. See “Groups that keep to themselves” below."
    )
    return [Finding(text, needs_a_look=True)]

"""Breaks a player's latest results down by colour, speed and opening."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.text import capfirst

from chessdada.db import ordered
from chessdada.words import gettext
from games.head_to_head import Score
from games.models import Games, speed_of
from games.openings import Opening
from games.rules.terms import SPEED_NAMES, Color

GAMES_COUNTED = 300
OPENINGS_SHOWN = 5
_READ = ("started_at", "id", "white", "result", "opening", "kind", "initial", "increment")


@dataclass(frozen=True)
class Breakdown:
    games: int
    tables: dict[str, dict[str, Score]]  # the score under each heading, and then each label

    @property
    def is_cut(self) -> bool:
        return self.games == GAMES_COUNTED


def of(games: Games, player: int) -> Breakdown:
    """Count the player's latest games that have a result and were not voided."""
    sides = games.filter(voided=False).exclude(result="").of(player)
    rows = ordered.first(tuple(s.values_list(*_READ, named=True) for s in sides), GAMES_COUNTED)
    scores: dict[str, Score] = defaultdict(Score)
    by_opening: dict[str, Score] = defaultdict(Score)
    for row in rows:
        color = Color.WHITE if row.white == player else Color.BLACK
        for label in filter(None, (color, speed_of(row.kind, row.initial, row.increment))):
            scores[label] = scores[label].plus(color, row.result)
        if opening := Opening.parse(row.opening):
            by_opening[opening.family] = by_opening[opening.family].plus(color, row.result)
    commonest = sorted(by_opening.items(), key=lambda item: (-item[1].games, item[0]))
    tables = {
        gettext("Colour"): {str(color.label): scores[color] for color in Color if color in scores},
        gettext("Speed"): {
            capfirst(str(name)): scores[speed]
            for speed, name in SPEED_NAMES.items()
            if speed in scores
        },
        gettext("Opening"): dict(commonest[:OPENINGS_SHOWN]),
    }
    return Breakdown(len(rows), {heading: table for heading, table in tables.items() if table})

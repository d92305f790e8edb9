"""The Keizer system: a ladder for a whole season, in which whoever has come is paired."""

from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from chessdada.refusal import Code, Refusal
from chessdada.words import Text, gettext, gettext_lazy, pgettext, pgettext_lazy
from games.rules.terms import Color
from lobby.tournaments.rules import fractions, keizer_pairing, keizer_scores
from lobby.tournaments.rules.crosstable import Crosstable, Pair, ScorePart, Standing, Task
from lobby.tournaments.rules.keizer_scores import Kind, Scoring, Table
from lobby.tournaments.systems.base import KEPT_APART, System

WORDS: dict[Kind, Text] = {
    "win": pgettext_lazy("in a score’s parts", "Won"),
    "draw": pgettext_lazy("in a score’s parts", "Drew"),
    "loss": pgettext_lazy("in a score’s parts", "Lost"),
    "open": gettext_lazy("No result"),
    "bye": gettext_lazy("Had the bye"),
    "forfeit_win": gettext_lazy("Won by forfeit"),
    "forfeit_loss": gettext_lazy("Lost by forfeit"),
    "duty": gettext_lazy("On club duty"),
    "absence": gettext_lazy("Absent"),
    "absence_over_limit": gettext_lazy("Absent, over the limit"),
}


class Keizer(System):
    key, name = "keizer", gettext_lazy("Keizer")
    about = gettext_lazy(
        "A ladder for a whole season. Whoever comes plays someone near them in the table."
    )
    max_rounds, usual_rounds = 9999, None
    settings = ("open_rounds", "play", "ladder")
    usual_tiebreaks = ()
    first_colors = (Color.BLACK,)  # The lower placed of two has White.
    sitting_out_points = (0,)
    points_for_a_win = None
    has_club_duty = True

    @property
    def bye_sign(self) -> str:
        return pgettext("one letter that stands for a bye", "B")

    @property
    def scoring(self) -> Scoring:
        tournament = self.tournament
        return Scoring(
            tournament.top_value,
            Fraction(tournament.absence_share),
            Fraction(tournament.bye_share),
            Fraction(tournament.duty_share),
            tournament.absence_limit,
        )

    @property
    def first_value(self) -> int:
        return self.scoring.first_value(len(self.entrants))

    @property
    def last_round(self) -> int:
        return self.tournament.rounds or self.max_rounds

    @property
    def bye_worth(self) -> str:
        share = fractions.written(self.scoring.bye_share)
        return gettext("%(share)s of your own value", share=share)

    @property
    def rates_on_demand(self) -> bool:
        """It does once a round is complete, since the next may be a week away."""
        return not self.tournament.boards.open().exists()

    @cached_property
    def crosstable(self) -> Crosstable:
        rounds = self.tournament.rounds or self.tournament.round + 1
        return replace(super().crosstable, rounds=rounds, duties=self.duties)

    def pair_present(self, task: Task, *, allow_rematches: bool) -> list[Pair]:
        order = keizer_scores.table(task.crosstable, self.scoring, task.round - 1).order
        if pairs := keizer_pairing.pair(task, order, self.tournament.rematch_after):
            return pairs
        raise Refusal(Code.NO_PAIRING, KEPT_APART)

    @cached_property
    def _table(self) -> Table:
        return keizer_scores.table(self.crosstable, self.scoring, self.crosstable.rounds_scored)

    @cached_property
    def standings(self) -> list[Standing]:
        """The places in order. The `details` of each are what that place is worth next round."""
        order, scores, _ = self._table
        values = self.scoring.values(order)
        return [
            Standing(place, player, float(scores[player]), {}, {}, values[player])
            for place, player in enumerate(order, 1)
        ]

    def score_parts(self, player: int) -> list[ScorePart]:
        rounds = self.crosstable.rounds_scored
        parts = [ScorePart(None, gettext("Own value"), None, "", self._table.values[player])]
        for step in keizer_scores.steps(self.crosstable, self.scoring, rounds, player):
            product = f"{fractions.written(step.share)} × {step.value}" if step.share else ""
            words, points = str(WORDS[step.kind]), float(step.points)
            parts.append(ScorePart(step.round, words, step.opponent, product, points))
        return parts

    def sitting_out_sign(self, round: int, player: int, points: float) -> str:
        return (
            pgettext("club duty, in a crosstable", "duty") if (round, player) in self.duties else ""
        )

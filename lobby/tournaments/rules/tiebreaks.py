"""The tie-breaks that an organiser can choose, by their codes in FIDE's C.07."""

from typing import NamedTuple

from chessdada.words import Text, gettext_lazy


class Tiebreak(NamedTuple):
    name: Text
    meaning: Text


TIEBREAKS = {
    "BH-C1": Tiebreak(
        gettext_lazy("Buchholz, cut 1"), gettext_lazy("The opponents’ scores, without the lowest.")
    ),
    "BH": Tiebreak(gettext_lazy("Buchholz"), gettext_lazy("The sum of the opponents’ scores.")),
    "SB": Tiebreak(
        gettext_lazy("Sonneborn-Berger"),
        gettext_lazy("Each opponent’s score, times the points won from them."),
    ),
    "SB-C1": Tiebreak(
        gettext_lazy("Sonneborn-Berger, cut 1"),
        gettext_lazy("Sonneborn-Berger, without its least part."),
    ),
    "DE": Tiebreak(
        gettext_lazy("Direct encounter"),
        gettext_lazy(
            "The place among those who are level, by their games with each other. 1 is best, and "
            "0 means that those games do not decide."
        ),
    ),
    "WIN": Tiebreak(
        gettext_lazy("Wins"), gettext_lazy("The rounds that gave a full point, played or not.")
    ),
    "WON": Tiebreak(
        gettext_lazy("Games won"),
        gettext_lazy("The games won. A forfeit counts only in a round robin."),
    ),
    "BPG": Tiebreak(gettext_lazy("Games with Black"), gettext_lazy("The games played with Black.")),
    "BWG": Tiebreak(gettext_lazy("Wins with Black"), gettext_lazy("The games won with Black.")),
    "REP": Tiebreak(
        gettext_lazy("Rounds elected to play"),
        gettext_lazy("The rounds, less those sat out or forfeited."),
    ),
    "PS": Tiebreak(
        gettext_lazy("Progressive scores"),
        gettext_lazy("The sum of the player’s score after each round."),
    ),
    "PS-C1": Tiebreak(
        gettext_lazy("Progressive scores, cut 1"),
        gettext_lazy("Progressive scores, without round 1."),
    ),
    "FB": Tiebreak(
        gettext_lazy("Fore Buchholz"),
        gettext_lazy("Buchholz, as if the last round’s games were all drawn."),
    ),
    "AOB": Tiebreak(
        gettext_lazy("Average of opponents’ Buchholz"),
        gettext_lazy("The mean Buchholz of the opponents."),
    ),
    "KS": Tiebreak(
        gettext_lazy("Koya"), gettext_lazy("The points won from those who scored at least half.")
    ),
    "ARO": Tiebreak(
        gettext_lazy("Average rating of opponents"),
        gettext_lazy("The mean of their ratings at the start."),
    ),
    "ARO-C1": Tiebreak(
        gettext_lazy("Average rating, cut 1"),
        gettext_lazy("The opponents’ mean rating, without the lowest."),
    ),
    "TPR": Tiebreak(
        gettext_lazy("Performance rating"),
        gettext_lazy("The opponents’ mean rating, adjusted by the score."),
    ),
    "PTP": Tiebreak(
        gettext_lazy("Perfect performance"),
        gettext_lazy("The lowest rating that would expect this score."),
    ),
    "APRO": Tiebreak(
        gettext_lazy("Opponents’ performance"),
        gettext_lazy("The mean of the opponents’ performance ratings."),
    ),
    "APPO": Tiebreak(
        gettext_lazy("Opponents’ perfect performance"),
        gettext_lazy("The mean of their perfect performances."),
    ),
}
# Article 8 rules these out for a round robin, where they are the same for all who are level.
BUCHHOLZ = ("BH-C1", "BH", "FB", "AOB")
PERFORMANCE = "PERF"  # an arena's only one
MEANINGS = TIEBREAKS | {
    PERFORMANCE: Tiebreak(
        gettext_lazy("Performance"),
        gettext_lazy(
            "The mean of the opponents’ ratings, each 400 higher for a win and 400 lower for a "
            "loss."
        ),
    )
}

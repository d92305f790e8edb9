"""The tie-breaks that an organiser can choose, by their codes in FIDE's C.07."""

from typing import NamedTuple


class Tiebreak(NamedTuple):
    name: str
    meaning: str


TIEBREAKS = {
    "BH-C1": Tiebreak("Buchholz, cut 1", "The opponents’ scores, without the least of them."),
    "BH": Tiebreak("Buchholz", "The sum of the opponents’ scores."),
    "SB": Tiebreak("Sonneborn-Berger", "Each opponent’s score, times the points won from them."),
    "SB-C1": Tiebreak("Sonneborn-Berger, cut 1", "Sonneborn-Berger, without its least part."),
    "DE": Tiebreak(
        "Direct encounter",
        "The place among those who are level, by their games with each other. 1 is best, and 0 "
        "means that those games do not decide.",
    ),
    "WIN": Tiebreak("Wins", "The rounds that gave a full point, played or not."),
    "WON": Tiebreak("Games won", "The games won. A forfeit counts only in a round robin."),
    "BPG": Tiebreak("Games with Black", "The games played with Black."),
    "BWG": Tiebreak("Wins with Black", "The games won with Black."),
    "REP": Tiebreak("Rounds elected to play", "The rounds, less those sat out or forfeited."),
    "PS": Tiebreak("Progressive scores", "The sum of the player’s score after each round."),
    "PS-C1": Tiebreak("Progressive scores, cut 1", "Progressive scores, without round 1."),
    "FB": Tiebreak("Fore Buchholz", "Buchholz, as if the last round’s games were all drawn."),
    "AOB": Tiebreak("Average of opponents’ Buchholz", "The mean Buchholz of the opponents."),
    "KS": Tiebreak("Koya", "The points won from those who scored at least half."),
    "ARO": Tiebreak("Average rating of opponents", "The mean of their ratings at the start."),
    "ARO-C1": Tiebreak("Average rating, cut 1", "The opponents’ mean rating, without the lowest."),
    "TPR": Tiebreak("Performance rating", "The opponents’ mean rating, adjusted by the score."),
    "PTP": Tiebreak("Perfect performance", "The lowest rating that would expect this score."),
    "APRO": Tiebreak("Opponents’ performance", "The mean of the opponents’ performance ratings."),
    "APPO": Tiebreak("Opponents’ perfect performance", "The mean of their perfect performances."),
}
# Article 8 rules these out for a round robin, where they are the same for all who are level.
BUCHHOLZ = ("BH-C1", "BH", "FB", "AOB")
PERFORMANCE = "PERF"  # an arena's only one
MEANINGS = TIEBREAKS | {
    PERFORMANCE: Tiebreak(
        "Performance",
        "The mean of the opponents’ ratings, each 400 higher for a win and 400 lower for a loss.",
    )
}

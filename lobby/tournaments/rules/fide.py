"""FIDE's Dutch pairing, Berger tables and tie-breaks. This is the only module that calls gacrux.

gacrux has no documented interface, so its version is pinned. It is given the dicts that its own
reader of TRF files makes.
"""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from gacrux.berger import bergertables
from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.tiebreak import tiebreak
from msgspec.structs import replace

from lobby.tournaments.rules.crosstable import PLAYED, Crosstable, Pair, Standing, Task, Working

_LETTERS = {"1-0": "WL", "0-1": "LW", "1/2-1/2": "DD", "+-": "WZ", "-+": "ZW", "--": "ZZ"}
_BYE_LETTERS = {0: "Z", 0.5: "D", 1: "W"}
_ALLOCATED_BYE = "P"
# FIDE's tie-breaks count an unplayed round by whether the pairings were fixed in advance.
PAIRED_BY_SCORE, FIXED_PAIRINGS = "swiss", "pre_determined"


def dutch(task: Task) -> list[Pair] | None:
    """Return a Swiss round's boards in order, or None if there is no legal pairing.

    This takes seconds for a large field.
    """
    from gacrux.pairingdutch import pairing_dutch  # It loads networkx, which most sites never need.

    if len(task.present) < 2:
        return None
    tournament = _described(task.crosstable, task.round - 1)
    for competitor in tournament["competitors"]:
        competitor["present"] = competitor["cid"] in task.present
    tournament["prohibited"] = [
        {"firstRound": task.round, "lastRound": task.round, "competitors": list(pair)}
        for pair in task.apart
    ]
    options = {"experimental": [], "verbose": 0}
    try:
        brackets = pairing_dutch(tournament, task.round, options).compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    boards = sorted(
        (pair["board"], pair["w"], pair["b"]) for each in brackets for pair in each["pairs"]
    )
    pairs: list[Pair] = [(white, black or None) for _, white, black in boards]
    assert task.is_answered_by(pairs), "gacrux has lost a player, or seated one twice."
    return pairs


def berger(players: int, *, double: bool = False, first_is_white: bool = True) -> list[list[Pair]]:
    """Return every round of a round robin. Whoever rests has no board."""
    table = bergertables(players)["pairing"]
    usual: list[list[Pair]] = []
    swapped: list[list[Pair]] = []
    for boards in table.values():
        played = [pair for pair in boards.values() if max(pair.values()) <= players]
        usual.append([(pair["white"], pair["black"]) for pair in played])
        swapped.append([(pair["black"], pair["white"]) for pair in played])
    first, second = (usual, swapped) if first_is_white else (swapped, usual)
    if not double:
        return first
    # FIDE's C.05 swaps these two rounds, so that nobody has one colour three times running.
    return [*first[:-2], *reversed(first[-2:]), *second]


@lru_cache(maxsize=32)  # Every viewer of a page asks for the same.
def standings(
    crosstable: Crosstable,
    codes: Sequence[str],
    left_out: frozenset[int] = frozenset(),
    pairings: str = PAIRED_BY_SCORE,
) -> list[Standing]:
    """Return the standings, best first. Players who stay level share a rank.

    Those who are `left_out` have no place, and their games count for nobody.
    """
    counted = (each for each in crosstable.pairings if not left_out & {each.white, each.black})
    crosstable = replace(crosstable, pairings=tuple(counted))
    rounds, points = crosstable.rounds_scored, crosstable.points()
    if rounds == 0:
        found = [Standing(1, each, 0, dict.fromkeys(codes, 0), {}) for each in crosstable.players]
    else:
        tournament = _described(crosstable, rounds)
        names = {code: code.replace("-", "/") for code in codes}
        if "KS" in names and left_out and crosstable.rounds > len(crosstable.ratings):
            # For Koya's limit, gacrux takes off one game for each of them, and here there are two.
            names["KS"] = f"KS/L-{len(left_out)}"
        options = {
            "tiebreak": ["PTS", *names.values()],
            "check": True,  # It then gives the workings.
            pairings: True,
        }
        scorer = tiebreak(tournament, rounds, options)
        if pairings == FIXED_PAIRINGS:
            _count_forfeit_wins_as_games(scorer, crosstable)
        scored = scorer.compute_tiebreaks(tournament, options)
        found = [_standing(each, codes) for each in scored["competitors"]]
    found = [each for each in found if each.player not in left_out]
    # A bye counts as soon as its round is paired, which may be before that round has any result.
    keys = {each.player: (-points[each.player], each.rank) for each in found}
    order = sorted(keys.values())
    return [
        each._replace(rank=order.index(keys[each.player]) + 1, points=points[each.player])
        for each in sorted(found, key=lambda each: (keys[each.player], each.player))
    ]


def _count_forfeit_wins_as_games(scorer: Any, crosstable: Crosstable) -> None:
    """Add forfeit wins to the counts of games, as article 15.2 of C.07 says and gacrux does not."""
    for round, white, black, result in crosstable.pairings:
        counts = {"+-": (white, ["won"]), "-+": (black, ["won", "bpg", "bwg"])}
        winner, names = counts.get(result, (None, []))
        for name in names:
            for key in (round, "val"):
                scorer.addtbval(scorer.cmps[winner]["tbval"][f"points_{name}"], key, 1)


def _standing(scored: dict[str, Any], codes: Sequence[str]) -> Standing:
    points, *values = (float(value or 0) for value in scored["tiebreakScore"])
    workings = map(_workings, scored["tiebreakDetails"][1:])
    by_code = (dict(zip(codes, values, strict=True)), dict(zip(codes, workings, strict=True)))
    return Standing(scored["rank"], scored["cid"], points, *by_code)


def _workings(details: dict[Any, Any]) -> list[Working]:
    return sorted(
        Working(int(key), f"{float(value):g}", int(key) in details.get("cut", ()))
        for key, value in details.items()
        if str(key).isdigit() and isinstance(value, int | Decimal)
    )


def _described(crosstable: Crosstable, rounds: int) -> dict[str, Any]:
    """Describe a tournament as it stands after some rounds."""
    games = [
        _game(round, white, black, _LETTERS[result] if black else _ALLOCATED_BYE, result in PLAYED)
        for round, white, black, result in crosstable.pairings
        if round <= rounds and result
    ]
    games += [
        _game(round, player, None, _BYE_LETTERS[points], played=False)
        for round, player, points in crosstable.byes
        if round <= rounds
    ]
    scores = {"W": Decimal("1.0"), "D": Decimal("0.5"), "L": Decimal("0.0"), "Z": Decimal("0.0")}
    unplayed = {"F": "W", "H": "D", "P": _BYE_LETTERS[crosstable.bye_points], "A": "D", "U": "Z"}
    return {
        "tournamentType": "Swiss",  # The tie-breaks go by their option instead.
        "numRounds": crosstable.rounds,
        "currentRound": rounds,
        "teamTournament": False,
        "topColor": "w" if crosstable.first_is_white else "b",
        "scoreSystem": {"game": scores | unplayed},
        "competitors": [
            {"cid": number, "rank": number, "present": True, "rating": {"rating": rating}}
            for number, rating in enumerate(crosstable.ratings, 1)
        ],
        "gameList": games,
    }


def _game(round: int, white: int, black: int | None, letters: str, played: bool) -> dict[str, Any]:
    return {
        "round": round,
        "white": {"cid": white, "result": letters[0]},
        "black": {"cid": black, "result": letters[1]} if black else None,
        "played": played,
        "rated": played and black is not None,
    }

"""Pairs a Keizer round from the top of the table."""

from collections import Counter, defaultdict

from lobby.tournaments.rules import matching
from lobby.tournaments.rules.crosstable import PLAYED, Pair, Pairing, Task


def pair(task: Task, order: list[int], rematch_after: int) -> list[Pair] | None:
    """Return the boards in order, or None if those who are kept apart leave no way.

    `order` is the table before this round. The bye is chosen first, and passes to the next in line
    only if the others cannot be paired at all.
    """
    present = set(task.present)
    players = [each for each in order if each in present]
    earlier = [each for each in task.crosstable.pairings if each.round < task.round]
    games = [each for each in earlier if each.black and each.result in PLAYED]
    whites = Counter(game.white for game in games)
    in_line: list[int | None] = (
        [*_in_line_for_bye(players, earlier)] if len(players) % 2 else [None]
    )
    for bye in in_line:
        paired = [each for each in players if each != bye]
        if (found := _without_rematches(task, paired, games, rematch_after)) is not None:
            boards: list[Pair] = [
                (higher, lower) if whites[higher] < whites[lower] else (lower, higher)
                for higher, lower in found
            ]
            return [*boards, (bye, None)] if bye else boards
    return None


def _in_line_for_bye(players: list[int], earlier: list[Pairing]) -> list[int]:
    """Sort players by their byes, and then from the lowest place up. A forfeit win is a bye."""
    byes = Counter(each.white for each in earlier if not each.black or each.result == "+-")
    byes.update(each.black for each in earlier if each.black and each.result == "-+")
    return sorted(players, key=lambda player: (byes[player], -players.index(player)))


def _without_rematches(
    task: Task, players: list[int], games: list[Pairing], rounds: int
) -> list[tuple[int, int]] | None:
    """Avoid the opponents of the last `rounds` rounds, or else of as many rounds as can be."""
    last_met = {
        (min(white, black), max(white, black)): round
        for round, white, black, _ in sorted(games)
        if black and round >= task.round - rounds
    }
    for since in (*sorted(set(last_met.values())), task.round):
        barred = defaultdict(set)
        for one, other in (*task.apart, *(two for two, met in last_met.items() if met >= since)):
            barred[one].add(other)
            barred[other].add(one)
        if (found := matching.from_the_top(players, barred)) is not None:
            return found
    return None

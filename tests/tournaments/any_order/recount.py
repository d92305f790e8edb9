"""Counts each system's points straight from the stored boards, by the rules in the manual."""

from collections import Counter
from fractions import Fraction
from math import ceil

from lobby.tournaments.models import Bye

HALF = Fraction(1, 2)
PLAYED = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (HALF, HALF)}
SCORES = PLAYED | {"+-": (1, 0), "-+": (0, 1), "--": (0, 0)}


def _sides(tournament):
    """Yield each seat's board, player, opponent and score. The bye has no opponent."""
    for board in tournament.boards.order_by("round", "number"):
        white, black = SCORES.get(board.result, (0, 0))
        yield board, board.white_id, board.black_id, white
        if board.black_id:
            yield board, board.black_id, board.white_id, black


def _field(tournament):
    return list(tournament.entrants.order_by("-rating", "id").values_list("player", flat=True))


def swiss(tournament):
    points = dict.fromkeys(_field(tournament), 0)
    for _, player, opponent, score in _sides(tournament):
        points[player] += score if opponent else tournament.bye_points
    for bye in Bye.objects.filter(entrant__tournament=tournament, round__lte=tournament.round):
        points[bye.entrant.player_id] += bye.points
    return points


def round_robin(tournament):
    sides = [side for side in _sides(tournament) if side[2]]
    played = Counter(player for board, player, _, _ in sides if board.result in PLAYED)
    games_each = (tournament.entrants.count() - 1) * (1 + tournament.double)
    points = {
        entrant.player_id: 0
        for entrant in tournament.entrants.all()
        if not entrant.absence or 2 * played[entrant.player_id] >= games_each
    }
    for _, player, opponent, score in sides:
        if player in points and opponent in points:
            points[player] += score
    return points


def arena(tournament):
    points, streaks = dict.fromkeys(_field(tournament), 0), Counter()
    for board, player, _, score in _sides(tournament):
        if board.result in PLAYED:
            if not (score == HALF and board.plies is not None and board.plies < 20):
                points[player] += score * (4 if streaks[player] >= 2 else 2)
            streaks[player] = streaks[player] + 1 if score == 1 else 0
    return points


def keizer(tournament):
    order, sides = _field(tournament), list(_sides(tournament))
    seats = {(board.round, player): (board, *rest) for board, player, *rest in sides}
    duties = Bye.objects.filter(entrant__tournament=tournament, club_duty=True)
    on_duty = set(duties.values_list("round", "entrant__player"))

    def values():
        top = tournament.top_value or ceil(1.5 * len(order))
        return {player: max(1, top - place) for place, player in enumerate(order)}

    def score(player, rounds, worth):
        total, absences = worth[player], 0
        for round in range(1, rounds + 1):
            board, opponent, won = seats.get((round, player), (None, None, 0))
            if (round, player) in on_duty and not board:
                total += Fraction(tournament.duty_share) * worth[player]
            elif not board:
                absences += 1
                if tournament.absence_limit is None or absences <= tournament.absence_limit:
                    total += Fraction(tournament.absence_share) * worth[player]
            elif opponent and board.result in PLAYED:
                total += won * worth[opponent]
            elif won or not opponent:
                total += Fraction(tournament.bye_share) * worth[player]
        return total

    scores = values()
    last = max((each.round for each, _, other, _ in sides if other and each.result), default=0)
    for rounds in range(1, last + 1):
        scores = {player: score(player, rounds, values()) for player in order}
        order.sort(key=scores.get, reverse=True)
    return scores

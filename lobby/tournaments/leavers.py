"""Forfeits the games that a player leaves behind in a round robin, until they come back."""

from django.db.models import Q

from chessdada.players.models import Player
from lobby.tournaments import systems
from lobby.tournaments.models import Absence, Tournament
from lobby.tournaments.play import news
from lobby.tournaments.rules.crosstable import forfeit


def lock(tournament: Tournament, players: list[int]) -> dict[int, Player]:
    """Lock players who are to leave or come back, with any opponents whose boards that changes."""
    if systems.of(tournament).forfeits_on_leaving:
        players = [*players, *tournament.entrants.values_list("player", flat=True)]
    return Player.objects.lock(*players)


def settle_boards(tournament: Tournament, players: list[int]) -> None:
    """Forfeit or reopen the unplayed boards of players who have just left or come back.

    A result that the organiser typed stays, also if it is a forfeit.
    """
    if not (tournament.is_running and systems.of(tournament).forfeits_on_leaving):
        return
    theirs = tournament.boards.filter(Q(white__in=players) | Q(black__in=players), game=None)
    unplayed = theirs.filter(Q(result="") | Q(forfeited_on_leaving=True))
    gone = tournament.entrants.filter(absence__in=(Absence.WITHDRAWN, Absence.REMOVED))
    have_left = set(gone.values_list("player", flat=True))
    for board in unplayed:
        board.forfeited_on_leaving = not have_left.isdisjoint(board.players)
        board.result = forfeit(board.players, have_left) if board.forfeited_on_leaving else ""
        if board.result:
            board.waits_until, board.ready = None, ""
            news.withdraw_ready(board, *board.players)
        board.save()

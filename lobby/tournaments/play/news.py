"""Tells a tournament's players of their pairings, of delays to their games, and of its end."""

from collections.abc import Iterable, Iterator

from chessdada.notifications.models import OTHER
from chessdada.notifications.telling import Event, notify, notify_each, withdraw
from chessdada.words import gettext, joined
from lobby.tournaments.models import Board, Tournament


def tell_paired(
    tournament: Tournament, boards: Iterable[Board], bye_worth: str, *, interrupts: bool = True
) -> None:
    """Tell each player their opponent, or of their bye, which always interrupts."""
    url, events = tournament.get_absolute_url(), []
    for board in boards:
        about = _about(tournament, board.round)
        for player, other, text in _pairings(tournament, board, bye_worth):
            event = Event("pairing", text, url, about, other, interrupts=interrupts or not other)
            events.append((player, event))
    notify_each(events)


def withdraw_pairings(tournament: Tournament, players: Iterable[int]) -> None:
    """Take back what these players were told of the latest round."""
    withdraw(_about(tournament, tournament.round), *players)


def tell_ready(board: Board, player: int, opponent: int, *, interrupts: bool) -> None:
    text = gettext(
        "%(other)s has asked to start your game in %(tournament)s. See Tournaments.",
        other=OTHER,
        tournament=board.tournament,
    )
    url, about = board.tournament.get_absolute_url(), _about(board.tournament, board.round, "ready")
    notify(opponent, Event("tournament", text, url, about, player, interrupts=interrupts))


def withdraw_ready(board: Board, *players: int) -> None:
    withdraw(_about(board.tournament, board.round, "ready"), *players)


def tell_finished(tournament: Tournament) -> None:
    """Tell every entrant of the finish, in place of what they were told of its rounds."""
    text = gettext("%(tournament)s has finished. See the final standings.", tournament=tournament)
    event = Event("tournament_ended", text, tournament.get_absolute_url(), _about(tournament))
    notify_each((entrant.player_id, event) for entrant in tournament.entrants.all())


def tell_set_aside(tournament: Tournament, players: Iterable[int]) -> None:
    text = gettext(
        "The organiser has ended all games in %(tournament)s. Nobody is to blame.",
        tournament=tournament,
    )
    event = Event("tournament", text, tournament.get_absolute_url(), interrupts=True)
    notify_each((player, event) for player in players)


def _about(tournament: Tournament, *parts: int | str) -> str:
    return ":".join(map(str, ("round", tournament.id, *parts)))


def _pairings(
    tournament: Tournament, board: Board, worth: str
) -> Iterator[tuple[int, int | None, str]]:
    """Yield each player of a board, their opponent, and the words for their pairing."""
    round, number = board.round, board.number
    if board.black_id is None:
        yield (
            board.white_id,
            None,
            gettext(
                "Round %(round)s of %(tournament)s: you have the bye, which is worth %(worth)s.",
                round=round,
                tournament=tournament,
                worth=worth,
            ),
        )
        return
    waits = gettext("It starts when you are both here and free.") if board.waits_until else ""
    white = gettext(
        "Round %(round)s of %(tournament)s: you have White against %(other)s, on board %(number)s.",
        round=round,
        tournament=tournament,
        other=OTHER,
        number=number,
    )
    black = gettext(
        "Round %(round)s of %(tournament)s: you have Black against %(other)s, on board %(number)s.",
        round=round,
        tournament=tournament,
        other=OTHER,
        number=number,
    )
    yield board.white_id, board.black_id, joined([white, waits])
    yield board.black_id, board.white_id, joined([black, waits])

"""Tells a tournament's players of their pairings, of delays to their games, and of its end."""

from collections.abc import Iterable, Iterator

from chessdada.notifications.telling import Event, notify, notify_each, withdraw
from games.rules.terms import Color
from lobby.tournaments.models import Board, Tournament


def tell_paired(
    tournament: Tournament, boards: Iterable[Board], bye_worth: str, *, interrupts: bool = True
) -> None:
    """Tell each player their opponent, or of their bye, which always interrupts."""
    url, events = tournament.get_absolute_url(), []
    for board in boards:
        about = _about(tournament, board.round)
        for player, other, words in _pairings(board, bye_worth):
            text = f"Round {board.round} of {tournament}: {words}"
            event = Event("pairing", text, url, about, other, interrupts=interrupts or not other)
            events.append((player, event))
    notify_each(events)


def withdraw_pairings(tournament: Tournament, players: Iterable[int]) -> None:
    """Take back what these players were told of the latest round."""
    withdraw(_about(tournament, tournament.round), *players)


def tell_ready(board: Board, player: int, opponent: int, *, interrupts: bool) -> None:
    text = f"{{other}} has asked to start your game in {board.tournament}. See Tournaments."
    url, about = board.tournament.get_absolute_url(), _about(board.tournament, board.round, "ready")
    notify(opponent, Event("tournament", text, url, about, player, interrupts=interrupts))


def withdraw_ready(board: Board, *players: int) -> None:
    withdraw(_about(board.tournament, board.round, "ready"), *players)


def tell_finished(tournament: Tournament) -> None:
    """Tell every entrant of the finish, in place of what they were told of its rounds."""
    text = f"{tournament} has finished. See the final standings."
    event = Event("tournament_ended", text, tournament.get_absolute_url(), _about(tournament))
    notify_each((entrant.player_id, event) for entrant in tournament.entrants.all())


def tell_set_aside(tournament: Tournament, players: Iterable[int]) -> None:
    text = f"The organiser has ended all games in {tournament}. Nobody is to blame."
    event = Event("tournament", text, tournament.get_absolute_url(), interrupts=True)
    notify_each((player, event) for player in players)


def _about(tournament: Tournament, *parts: int | str) -> str:
    return ":".join(map(str, ("round", tournament.id, *parts)))


def _pairings(board: Board, bye_worth: str) -> Iterator[tuple[int, int | None, str]]:
    """Yield each player of a board, their opponent, and the words for their pairing."""
    if board.black_id is None:
        yield board.white_id, None, f"you have the bye, which is worth {bye_worth}."
        return
    waits = " It starts when you are both here and free." if board.waits_until else ""
    for color, player, other in (
        (Color.WHITE, board.white_id, board.black_id),
        (Color.BLACK, board.black_id, board.white_id),
    ):
        game = f"you have {color.title()} against {{other}}, on board {board.number}"
        yield player, other, f"{game}.{waits}"

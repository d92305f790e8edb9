"""A board's result: taking it from a game, typing it, rating it, and changing it afterwards."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple, cast

from chessdada.live.feed.changes import publish
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.days import site_date
from chessdada.words import gettext, gettext_lazy
from games.models import Game
from games.recording import PlayedGame
from games.rules import terms
from games.rules.events import Ended
from lobby.tournaments import already_recorded, systems
from lobby.tournaments.locking import changing
from lobby.tournaments.models import Absence, Board, Boards, NotNow, Tournament, players_of
from lobby.tournaments.play import news
from lobby.tournaments.rules.crosstable import PLAYED
from lobby.tournaments.topics import TOURNAMENT
from ratings.corrections import Grounds, Void
from ratings.models import Entry
from ratings.recorded import Batch

WORDS = {
    "1-0": gettext_lazy("White won"),
    "1/2-1/2": gettext_lazy("It was a draw"),
    "0-1": gettext_lazy("Black won"),
    "+-": gettext_lazy("White wins by forfeit"),
    "-+": gettext_lazy("Black wins by forfeit"),
    "--": gettext_lazy("Both lose by forfeit"),
}


class Shown(NamedTuple):
    """A board's players by name, and its result, as the caller saw them. None is not checked."""

    white: str | None = None
    black: str | None = None  # It is empty for the bye.
    result: str | None = None
    recorded: str | None = None  # the ids of the recorded games that a page asked about

    @classmethod
    def posted(cls, fields: Mapping[str, Any]) -> "Shown":
        return cls(*(fields.get(f"shown_{part}", "") for part in cls._fields))

    def has_players_of(self, board: Board) -> bool:
        return all(
            name is None or name.lower() == str(getattr(board, color) or "").lower()
            for color, name in (("white", self.white), ("black", self.black))
        )


UNCHECKED = Shown()


class BoardChanged(NotNow):
    def __init__(self) -> None:
        super().__init__(gettext("This board has changed, so nothing was done. Look at it again."))


def find_board(tournament: Tournament, round: int, number: int) -> Board:
    if board := tournament.boards.filter(round=round, number=number).first():
        return board
    raise Refusal(
        Code.NOT_FOUND,
        gettext("Round %(round)s has no board %(number)s.", round=round, number=number),
    )


def locked_board(
    tournament: Tournament, round: int, number: int, shown: Shown = UNCHECKED
) -> Board:
    """Lock a board's players and return the board. Refuse if they are not those `shown`."""
    Player.objects.lock(*find_board(tournament, round, number).players)
    if not shown.has_players_of(board := find_board(tournament, round, number)):
        raise BoardChanged()
    return board


def score_board(game: Game, ending: Ended, **_: object) -> None:
    """Give a tournament game's result to its board. This receives `game_finished`."""
    if not game.event or game.played_on:  # It is no tournament's, or it was not played here.
        return
    board = Board.objects.select_related("tournament").filter(game=game).first()
    if board is None:
        return
    publish(TOURNAMENT(board.tournament_id))
    if ending.result:
        board.result, board.set_aside = ending.result, False
        board.plies = len(game.final["moves"]) if game.final else 0
        board.save()
        return
    system = systems.of(board.tournament)
    # With nobody to blame, the game is started again unless its board is set aside.
    blamed = ending.aborted_by if system.way.runs_by_itself and not board.set_aside else None
    system.close_unplayed(board, [game.player_id(blamed)] if blamed else [])


def type_result(
    id: str,
    round: int,
    number: int,
    result: str,
    by: Player,
    reason: str = "",
    shown: Shown = UNCHECKED,
    recorded_game: str | None = None,
) -> None:
    """Set a board's result, or with "" take it out.

    A page says what it has `shown`, so that it cannot score other players or undo a newer result.
    If the game may have been recorded already, `recorded_game` must say which it is, or `ANOTHER`.
    """
    with changing(id) as tournament:
        system, board = systems.of(tournament), locked_board(tournament, round, number, shown)
        if result == board.result and _agrees_with(board, recorded_game, shown):
            # The forfeit is now the organiser's own, and stays if the player comes back.
            tournament.boards.filter(id=board.id).update(forfeited_on_leaving=False)
            return
        _check(tournament, board, result)
        if shown.result not in (None, board.result):
            raise BoardChanged()
        if (was_rated := board.is_rated) and not reason.strip():
            raise BadMessage(
                gettext("This result has been rated, so changing it needs a reason."), "reason"
            )
        game = already_recorded.chosen(board, result, by, recorded_game, shown.recorded)
        is_to_be_rated = tournament.rated and result in PLAYED and game is None
        board.typed_on = board.day_of_a_typed_result if is_to_be_rated else None
        if was_rated:
            Void(cast(str, board.game_id)).apply(Grounds(by.username, reason))
        board.result, board.game, board.plies = result, game, None
        board.forfeited_on_leaving = False
        board.set_aside = system.way.runs_by_itself and not result
        board.waits_until, board.ready = None, ""
        news.withdraw_ready(board, *board.players)
        board.save()
        if result in PLAYED and round == tournament.round:  # They were there after all.
            theirs = tournament.entrants.filter(player__in=board.players)
            theirs.filter(absence=Absence.NO_SHOW).update(absence="")
        if was_rated or system.has_closed(round):
            rate(tournament, tournament.boards.filter(id=board.id), by.id)
        if not result:
            tournament.due_at = None
        tournament.dead_end = ""


def _agrees_with(board: Board, recorded_game: str | None, shown: Shown) -> bool:
    """Say whether a board's game is what an answer about recorded games says that it is."""
    if recorded_game == already_recorded.ANOTHER:
        return board.game_id not in (shown.recorded or "").split()
    return not recorded_game or recorded_game == board.game_id


def _check(tournament: Tournament, board: Board, result: str) -> None:
    if board.black_id is None:
        raise NotNow(gettext("That is the bye, which has no result to change."))
    if board.is_in_progress:
        raise NotNow(gettext("That game is being played."))
    if not result and systems.of(tournament).has_closed(board.round):
        raise NotNow(gettext("That round has closed, so its boards must keep a result."))
    if result:
        check_possible(tournament, result)


def check_possible(tournament: Tournament, result: str) -> None:
    if result not in systems.of(tournament).results:
        raise BadMessage(gettext("A board of this tournament cannot have that result."), "result")


def preview_correction(board: Board, result: str) -> list[Entry]:
    """Return the entries that giving a rated board another result would write just now."""
    right = [_as_played(board, result, board.day_of_a_typed_result)] if result in PLAYED else []
    return Batch(right, [cast(str, board.game_id)]).preview().all_entries


def _as_played(board: Board, result: str, day: date, line: int = 0) -> PlayedGame:
    return PlayedGame(
        board.white_id,
        cast(int, board.black_id),
        cast(terms.Result, result),
        day,
        board.tournament.name,
        str(board.round),
        again=True,
        line=line,
        group=board.tournament.group_id,
    )


def confirm(id: str, by: Player, previewed: str | None = None) -> int:
    """Rate the typed results now, if the tournament's system allows it, and return how many."""
    with changing(id, previewed) as tournament:
        if not systems.of(tournament).rates_on_demand:
            raise NotNow(gettext("Here, typed results are rated when their round closes."))
        return rate(tournament, tournament.boards.all(), by.id)


def rate(tournament: Tournament, among: Boards, by: int | None) -> int:
    """Turn typed results into recorded games, and return how many. The tournament is locked."""
    boards = list(among.unrated())
    batch = Batch(
        _as_played(board, board.result, board.typed_on or site_date(), place)
        for place, board in enumerate(boards)
    )
    if boards:
        Player.objects.lock(*players_of(boards))
    for part in batch.apply(by):
        for played, game in part.added:
            boards[played.line].game, boards[played.line].typed_on = game, None
    Board.objects.bulk_update(boards, ["game", "typed_on"])
    return len(boards)

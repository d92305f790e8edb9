"""Starts a board's game, and takes its result back to the board."""

from typing import cast

from django.utils import timezone

from chessdada.db import sql
from chessdada.live.changes import publish
from chessdada.live.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from games import lifecycle
from games.models import Game
from games.rules.events import Ended
from games.rules.terms import Color
from lobby.models import Room
from lobby.presence import online
from lobby.tables import writing
from lobby.tournaments import results
from lobby.tournaments.models import Absence, Board, NotNow, Play, Tournament, changing
from lobby.tournaments.reading import still_entered
from lobby.tournaments.topics import BOARD_NEWS, TOURNAMENT

READY_FOR_MS = 10 * 60 * 1000


def is_free(player: int) -> bool:
    """Say whether a player is connected and in no game. A waiting seat does not count."""
    seat = writing.seat_of(player)
    return not (seat and seat.playing) and online.is_connected(player)


def room_of(tournament: Tournament) -> str:
    """Return the slug of the tournament's room, or the lobby's if that can no longer be used."""
    rooms = [room for room in Room.objects.all() if room.group_id in (None, tournament.group_id)]
    return tournament.room if tournament.room in (room.slug for room in rooms) else rooms[0].slug


def start_game(tournament: Tournament, board: Board, room: str, moment: Moment) -> None:
    """Start a board's game, and save the board. The caller has locked its players."""
    board.game = lifecycle.start(
        board.white_id,
        cast(int, board.black_id),
        tournament.time_control,
        room=room,
        rated=tournament.rated,
        moment=moment,
        group=tournament.group_id,
        event=tournament.name,
        round="" if tournament.is_arena else str(board.round),
    )
    board.waits_until, board.ready = None, ""
    board.save()


def say_ready(
    id: str, round: int, number: int, player: int, moment: Moment, *, ready: bool = True
) -> None:
    """Note that a player is ready for their arranged game, or start it if their opponent is too."""
    with changing(id) as tournament:
        tournament.check_running()
        board = results.locked_board(tournament, round, number)
        if tournament.play != Play.ARRANGED or player not in board.players:
            raise Refusal(Code.FORBIDDEN, "That game is not yours to start.")
        if board.result or board.game_id:
            return
        color = Color.WHITE if player == board.white_id else Color.BLACK
        if not ready:
            tournament.boards.filter(id=board.id, ready=color).update(ready="", waits_until=None)
            return
        _check_may_start(tournament, board, player)
        if ready_side(board, moment.now) is color.other:
            start_game(tournament, board, room_of(tournament), moment)
        else:
            board.ready, board.waits_until = color, moment.now + READY_FOR_MS
            board.save()
            publish(BOARD_NEWS(board.id))


def ready_side(board: Board, now: int) -> Color | None:
    return Color(board.ready) if board.ready and now < (board.waits_until or 0) else None


def _check_may_start(tournament: Tournament, board: Board, player: int) -> None:
    deadline = tournament.paired.get(number=board.round).deadline
    if board.set_aside or (deadline and deadline < timezone.now()):
        raise NotNow("This board is now for the organiser to decide.")
    if len(still_entered(tournament, board.players)) < 2:
        raise NotNow(
            "One of you is no longer in the tournament, so the organiser decides this board."
        )
    opponent = Player.objects.get(id=next(each for each in board.players if each != player))
    if not is_free(opponent.id):
        raise Refusal(Code.HOST_AWAY, f"{opponent} is offline or in another game just now.")


def score_board(game: Game, ending: Ended, **_: object) -> None:
    """Give a tournament game's result to its board. This receives `game_finished`."""
    if not game.event or not sql.execute(
        "SELECT 1 FROM tournaments_board WHERE game_id = %s", game.id
    ):
        return
    board = Board.objects.select_related("tournament").get(game=game)
    tournament = board.tournament
    publish(TOURNAMENT(tournament.id))
    if ending.result:
        board.result, board.set_aside = ending.result, False
        board.plies = len(game.final["moves"]) if game.final else 0
        board.save()
        return
    board.game = None  # With nobody to blame, it is started again unless it is set aside.
    if ending.aborted_by and tournament.runs_by_itself and not board.set_aside:
        forfeit(tournament, board, [game.player_id(ending.aborted_by)])
    if tournament.is_arena:
        board.delete()
    else:
        board.save()


def forfeit(tournament: Tournament, board: Board, missing: list[int]) -> None:
    """Score an unsaved board against those who are missing, and have them sit out later rounds.

    Where the rounds go on side by side, one missed game must not cost a player all the others.
    """
    board.result = "".join("-" if player in missing else "+" for player in board.players)
    board.waits_until = None
    if not tournament.shows_every_round:
        tournament.entrants.filter(player__in=missing, absence="").update(absence=Absence.NO_SHOW)

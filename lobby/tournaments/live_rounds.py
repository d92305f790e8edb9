"""Moves a live Swiss or round robin along. Each step checks again, under lock, that it is due."""

from collections.abc import Collection
from typing import NamedTuple

from chessdada.db import sql
from chessdada.live.changes import publish
from chessdada.live.heartbeat import Moment
from chessdada.players.models import Player
from lobby.models import LINGER_MS
from lobby.tournaments import playing, running
from lobby.tournaments.models import Board, Tournament, changing
from lobby.tournaments.reading import still_entered
from lobby.tournaments.topics import BOARD_NEWS

BOARDS_PER_TRANSACTION = 2  # Moves wait while their games are started.

# Each row has a player who is in no game and was lately online, and 1 if they are connected now.
_IDLE = """
    SELECT here.player_id,
        max(CASE WHEN here.closed_at IS NULL AND lease.id IS NOT NULL THEN 1 ELSE 0 END)
    FROM lobby_presence here LEFT JOIN live_lease lease ON lease.id = here.lease
    WHERE (here.closed_at IS NULL OR here.closed_at > %s) AND here.player_id IN ({ids})
        AND NOT EXISTS (
            SELECT 1 FROM lobby_seat seat JOIN lobby_table t ON t.id = seat.table_id
            WHERE seat.player_id = here.player_id AND t.game_id IS NOT NULL
        )
    GROUP BY here.player_id
"""


class Whereabouts(NamedTuple):
    """Where some players are, as sets of their ids."""

    entered: set[int]  # They are to be paired.
    free: set[int]  # Those of them who are connected and in no game.
    near: set[int]  # The free, and those who are between one page and the next.

    @classmethod
    def of(cls, tournament: Tournament, players: Collection[int], now: int) -> "Whereabouts":
        entered = still_entered(tournament, players)
        if not entered:
            return cls(entered, set(), set())
        query = _IDLE.format(ids=sql.marks(entered))
        idle = sql.execute_for_many(query, 2, now - LINGER_MS, *entered)
        return cls(
            entered, {id for id, is_connected in idle if is_connected}, {id for id, _ in idle}
        )

    def missing(self, board: Board, now: int) -> list[int]:
        """Return those who forfeit a board now. Nobody waits for a player who has withdrawn."""
        is_late = board.waits_until is not None and board.waits_until <= now
        return [
            each for each in board.players if each not in (self.near if is_late else self.entered)
        ]

    def calls_for_a_change(self, board: Board, now: int) -> bool:
        are_ready = self.free.issuperset(board.players)
        return are_ready or board.waits_until is None or bool(self.missing(board, now))


def boards_due(tournament: Tournament, now: int) -> list[list[int]]:
    """Return the ids of the boards to start or to forfeit, in lots of one transaction each."""
    if not (boards := list(tournament.boards.waiting())):
        return []
    where = Whereabouts.of(tournament, [player for each in boards for player in each.players], now)
    return in_lots([board.id for board in boards if where.calls_for_a_change(board, now)])


def in_lots(ids: list[int]) -> list[list[int]]:
    return [
        ids[at : at + BOARDS_PER_TRANSACTION] for at in range(0, len(ids), BOARDS_PER_TRANSACTION)
    ]


def serve_boards(id: str, ids: list[int], moment: Moment) -> None:
    """Start the games whose players are there, and begin or end the wait for the others."""
    with changing(id) as tournament:
        running.allow_for_outages(tournament, moment)
        # Only a change under the tournament's lock can touch a board that has no game.
        boards = list(tournament.boards.waiting().filter(id__in=ids))
        if (
            tournament.held
            or not tournament.is_running
            or not boards
            or tournament.outage > moment.outage
        ):
            return
        players = Player.objects.lock(*(player for board in boards for player in board.players))
        where, room = (
            Whereabouts.of(tournament, list(players), moment.now),
            playing.room_of(tournament),
        )
        for board in boards:
            if where.free.issuperset(board.players):
                playing.start_game(tournament, board, room, moment)
                continue
            if missing := where.missing(board, moment.now):
                playing.forfeit(tournament, board, missing)
            elif board.waits_until is None:
                board.waits_until = moment.now + tournament.wait_seconds * 1000
                publish(BOARD_NEWS(board.id))
            board.save()


def is_between_rounds(tournament: Tournament) -> bool:
    return tournament.is_running and not tournament.held and not tournament.boards.open().exists()


def end_round(id: str, moment: Moment) -> None:
    """Begin the break after a round that has all its results, or finish after the last."""
    with changing(id) as tournament:
        running.allow_for_outages(tournament, moment)
        if not is_between_rounds(tournament):
            return
        if tournament.round == tournament.rounds:
            running.close(tournament)
        elif tournament.due_at is None and not tournament.dead_end:
            tournament.due_at = moment.now + (
                tournament.break_seconds * 1000 if tournament.round else 0
            )

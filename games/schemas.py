"""Games as clients see them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, Literal, cast

import msgspec

from chessdada.players import schemas as players
from games import models, movetext, openings, rules
from games.openings import Opening
from games.rules.terms import Color, Reason, Result, Speed

Kind = Literal["live", "recorded", "daily"]


@dataclass(frozen=True)
class Clock:
    white: int
    black: int
    running: Color | None
    paused: bool
    first_move: int | None


@dataclass(frozen=True)
class Away:
    white: int | None
    black: int | None


@dataclass(frozen=True)
class Progress:
    """The part of a game that its log decides."""

    seq: int
    moves: list[str]
    clocks: list[int]  # what each move left on its player's clock
    fen: str
    clock: Clock | None  # A recorded game has neither this nor `clocks`.
    draw_offer: Color | None
    away: Away
    status: Literal["live", "ended"]
    result: Result | None
    reason: Reason | None
    aborted_by: Color | None
    takeback: Color | None  # who has asked for one
    move_by: datetime | None  # in a daily game in progress

    @property
    def turn(self) -> Color:
        return Color.WHITE if self.fen.split()[1] == "w" else Color.BLACK


@dataclass(frozen=True)
class Game(Progress):
    id: str
    kind: Kind
    room: str
    rated: bool
    # The time control of a recorded game is not known, so these three are None for it.
    initial: int | None
    increment: int | None
    speed: Speed | None
    days: int | None  # for each move of a daily game
    white: players.Player
    black: players.Player
    voided: bool
    started_at: datetime
    ended_at: datetime | None
    played_on: date | None  # Only a recorded game has this.
    event: str | None
    round: str | None
    initial_fen: str | None  # None for the usual start
    opening: Opening | None


def clock(state: rules.State, now: int) -> Clock:
    return Clock(
        white=state.time_left(Color.WHITE, now),
        black=state.time_left(Color.BLACK, now),
        running=state.running,
        paused=state.pause is not None,
        first_move=state.first_move_left(now),
    )


def progress(state: rules.State, now: int) -> Progress:
    away = {countdown.color: max(0, countdown.until - now) for countdown in state.countdowns}
    move_by = state.move_by if state.terms.per_move else None
    return Progress(
        seq=state.seq,
        moves=[move.uci for move in state.moves],
        clocks=[move.left for move in state.moves],
        fen=state.position.board.fen(),
        clock=clock(state, now),
        draw_offer=state.draw_offer,
        away=Away(away.get(Color.WHITE), away.get(Color.BLACK)),
        status="ended" if state.ending else "live",
        result=state.ending.result if state.ending else None,
        reason=state.ending.reason if state.ending else None,
        aborted_by=state.ending.aborted_by if state.ending else None,
        takeback=state.takeback,
        move_by=None if move_by is None else datetime.fromtimestamp(move_by / 1000, UTC),
    )


def opening(row: models.Game, so_far: Progress) -> Opening | None:
    if row.opening:
        return Opening.parse(row.opening)
    return None if row.initial_fen else openings.of(so_far.moves)


def game(row: models.Game, so_far: Progress) -> Game:
    return Game(
        **vars(so_far),
        id=row.id,
        kind=cast(Kind, row.kind),
        room=row.room,
        rated=row.rated,
        initial=None if row.is_recorded else row.initial,
        increment=None if row.is_recorded else row.increment,
        speed=row.speed,
        days=row.days,
        white=players.player_as_rated(row.white, row.white_rating, row.white_games),
        black=players.player_as_rated(row.black, row.black_rating, row.black_games),
        voided=row.voided,
        started_at=row.started_at,
        ended_at=row.ended_at,
        played_on=row.played_on,
        event=row.event or None,
        round=row.round or None,
        initial_fen=row.initial_fen or None,
        opening=opening(row, so_far),
    )


def to_store(final: Progress, san: str) -> dict[str, Any]:
    """Return the `final` of an ended game's row, from its last state and its moves in SAN."""
    return {**msgspec.to_builtins(final), "san": san}


def san(row: models.Game, so_far: Progress) -> list[str]:
    if row.final is None:
        return movetext.in_san(so_far.moves, row.initial_fen)
    return cast(str, row.final["san"]).split()


def ended_game(row: models.Game) -> Game:
    return game(row, msgspec.convert(row.final, Progress))

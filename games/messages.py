"""The socket messages of a game, and which of them announces each event."""

from chessdada.live.sockets.messages import Key, Message, Order, Request
from games import openings, rules, schemas
from games.openings import Opening
from games.rules import events
from games.rules.terms import Color, Reason, Result


class AboutAGame(Request):
    """A request about one game. No slow message that was sent before it holds it up."""

    game: Key

    @property
    def order(self) -> Order:
        return Order(self.game, overtakes=True)


class Join(AboutAGame, tag="game.join"):
    pass


class Move(AboutAGame, tag="game.move"):
    ply: int
    uci: str
    seq: int | None = None


class Resign(AboutAGame, tag="game.resign"):
    pass


class Abort(AboutAGame, tag="game.abort"):
    pass


class Draw(AboutAGame, tag="game.draw"):
    pass


class Decline(AboutAGame, tag="game.decline"):
    pass


class Takeback(AboutAGame, tag="game.takeback"):
    pass


class DeclineTakeback(AboutAGame, tag="game.takeback_decline"):
    pass


class GiveTime(AboutAGame, tag="game.give_time"):
    pass


class Leaving(AboutAGame, tag="game.leaving"):
    pass


class GameState(Message, tag="game.state"):
    game: schemas.Game


class _Announcement(Message):
    game: str
    seq: int


class GameMoved(_Announcement, tag="game.moved"):
    ply: int
    uci: str
    san: str
    clock: schemas.Clock
    opening: Opening | None  # if this move has reached a position that has a name


class GameOffer(_Announcement, tag="game.offer"):
    color: Color | None


class GameTakebackAsked(_Announcement, tag="game.takeback_asked"):
    color: Color | None


class GameTakenBack(_Announcement, tag="game.taken_back"):
    ply: int
    clock: schemas.Clock
    opening: openings.Opening | None  # that of the moves which stand


class GameClock(_Announcement, tag="game.clock"):
    clock: schemas.Clock
    given_by: Color | None = None  # who has just given their opponent time


class GameAway(_Announcement, tag="game.away"):
    color: Color
    grace: int


class GameBack(_Announcement, tag="game.back"):
    color: Color


class GameEnded(_Announcement, tag="game.ended"):
    result: Result | None
    reason: Reason
    clock: schemas.Clock
    aborted_by: Color | None


def announcement(game: str, step: rules.Step, now: int) -> Message:
    event, state = step
    match event:
        case events.Moved(uci=uci, san=san):
            ply, clock = len(state.moves), schemas.clock(state, now)
            has_a_name = ply <= openings.MAX_PLIES and not state.terms.fen
            opening = openings.at(state.position.board) if has_a_name else None
            return GameMoved(game, state.seq, ply, uci, san, clock, opening)
        case events.TakebackAsked() | events.TakebackDeclined():
            return GameTakebackAsked(game, state.seq, state.takeback)
        case events.TakenBack(ply=ply):
            opening = None if state.terms.fen else openings.of([move.uci for move in state.moves])
            return GameTakenBack(game, state.seq, ply, schemas.clock(state, now), opening)
        case events.TimeGiven(color=color):
            return GameClock(game, state.seq, schemas.clock(state, now), color)
        case events.Offered() | events.Declined():
            return GameOffer(game, state.seq, state.draw_offer)
        case events.CountdownStarted(color=color, until=until):
            return GameAway(game, state.seq, color, max(0, until - now))
        case events.CountdownStopped(color=color):
            return GameBack(game, state.seq, color)
        case events.Ended(result=result, reason=reason, aborted_by=aborted_by):
            return GameEnded(game, state.seq, result, reason, schemas.clock(state, now), aborted_by)
        case _:
            return GameClock(game, state.seq, schemas.clock(state, now))


def game_group(game: str) -> str:
    return f"game:{game}"

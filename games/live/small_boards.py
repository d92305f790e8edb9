"""Sends positions to the small boards of the lobby and of tournaments.

They are no spectators. They get a game's position at most once a second, and a move does no work
for them.
"""

from typing import Annotated

import msgspec

from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.messages import Key, Message, Request
from chessdada.web.viewer import Viewer
from games import rules
from games.live.referee import Referee
from games.live.states import RecentStates
from games.models import Game
from games.queries import latest_seqs

MAX_FOLLOWED = 50
# With more followers than this, positions are sent less often, so that their cost stays level.
FOLLOWERS_PER_SECOND = 300


class FollowBoards(Request, tag="boards.follow"):
    games: Annotated[list[Key], msgspec.Meta(max_length=MAX_FOLLOWED)]


class BoardState(Message, tag="board.state"):
    game: str
    fen: str
    last_move: str | None


class SmallBoards(Service):
    def __init__(self, process: Process, referee: Referee, states: RecentStates) -> None:
        super().__init__(process)
        self._referee = referee
        self._states = states
        self._followed: dict[Connection, set[str]] = {}
        self._sent: dict[str, tuple[rules.State, BoardState]] = {}
        self._allowance = 0

    async def follow(self, connection: Connection, ids: list[str]) -> None:
        """Follow these games in place of any others. One that is hidden or over is passed over."""
        before = self._followed.get(connection, set())
        states = await self.process.database.read(self._read_seen, connection.viewer, ids)
        if connection.closed:
            return
        for id in before - states.keys():
            self.process.hub.unfollow(connection, _group(id))
        for id in states.keys() - before:
            self.process.hub.follow(connection, _group(id))
            connection.send(self._sent.setdefault(id, (states[id], _message(id, states[id])))[1])
        self._followed[connection] = set(states)
        if not states:
            del self._followed[connection]

    async def on_disconnected(self, connection: Connection) -> None:
        self._followed.pop(connection, None)

    async def every_second(self) -> None:
        hub = self.process.hub
        self._sent = {id: sent for id, sent in self._sent.items() if hub.followers(_group(id))}
        self._allowance += FOLLOWERS_PER_SECOND
        if self._allowance < len(self._followed):
            return
        self._allowance = 0
        known = {id: state for id, (state, _) in self._sent.items() if not state.ending}
        held = {id: game.state for id in known if (game := self._referee.held(id))}
        others = {id: state for id, state in known.items() if id not in held}
        read = await self.process.database.read(self._read_changed, others) if others else {}
        for id, state in (held | read).items():
            if id in self._sent and state.seq > self._sent[id][0].seq:
                if (message := _message(id, state)) != self._sent[id][1]:
                    hub.tell(_group(id), message)
                self._sent[id] = state, message

    def _read_seen(self, viewer: Viewer, ids: list[str]) -> dict[str, rules.State]:
        games = Game.objects.seen_by(viewer).in_progress().filter(id__in=ids)
        seen = games.values_list("id", flat=True)
        return {id: sent[0] if (sent := self._sent.get(id)) else self._read(id) for id in seen}

    def _read(self, id: str) -> rules.State:
        if held := self._referee.held(id):
            return held.state
        self._states.remember(id, state := self._states.read(id))
        return state

    def _read_changed(self, known: dict[str, rules.State]) -> dict[str, rules.State]:
        changed = (id for id, seq in latest_seqs(known).items() if seq > known[id].seq)
        return {id: self._states.read(id, known[id]) for id in changed}


def _message(id: str, state: rules.State) -> BoardState:
    return BoardState(id, state.position.board.fen(), state.moves[-1].uci if state.moves else None)


def _group(game: str) -> str:
    return f"board:{game}"

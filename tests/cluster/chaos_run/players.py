"""Players for the chaos run. They recover as the protocol tells a client to, and keep notes."""

import asyncio
import itertools
import json
import time
from contextlib import suppress
from typing import NamedTuple

import chess
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

SILENCE_SECONDS = 5
RESEND_SECONDS = 1.5
TERMS = {"room": "main", "initial": 180, "increment": 2}


class View:
    """One game as one client knows it."""

    def __init__(self):
        self.seq = None
        self.moves = []
        self.ending = None
        self.board = chess.Board()


class Turn(NamedTuple):
    """When a player heard the opponent's move, and then their own, on one socket."""

    heard_at: float
    announced_at: float


class Player:
    """Plays one game after another against the same partner. The host has White."""

    thinking_seconds = (0.2, 1.2)
    resigns = 0.04  # the chance, on each turn

    def __init__(self, person, urls, random, host=None):
        self.person, self.urls, self.random, self.host = person, urls, random, host
        self.views = {}
        self.promised = set()  # each (game, ply, uci) that was acknowledged or announced
        self.complaints = []
        self.table = self.game = self.socket = self.last_move = None
        self.starting_games = True
        self.chatting = False  # if so, a line goes just ahead of each move
        self.first_sent_at = {}  # by game and ply
        self.timed_turns = {}  # by game and ply
        self._heard_at = {}  # by game and ply, for the moves announced on this socket
        self._ids = itertools.count()
        self._sent = {}
        self._intent = None

    @property
    def is_white(self):
        return self.host is None

    @property
    def has_got_under_way(self):
        return any(len(view.moves) >= 2 for view in self.views.values())

    async def play(self):
        while True:
            url = self.random.choice(self.urls).replace("http", "ws") + "/ws"
            options = {"proxy": None, "open_timeout": SILENCE_SECONDS, "close_timeout": 0}
            with suppress(OSError, WebSocketException):
                async with connect(
                    url, additional_headers=self.person.headers, **options
                ) as socket:
                    await self._listen(socket)
            self.socket = None
            self._heard_at.clear()
            await asyncio.sleep(self.random.uniform(0.1, 0.6))

    def drop(self):
        if self.socket:
            self.socket.transport.abort()

    async def resend(self):
        if self.socket and self.last_move:
            with suppress(WebSocketException):
                await self._send("game.move", **self.last_move)

    async def say(self, **where):
        if self.socket:
            with suppress(WebSocketException):
                await self._send("chat.say", **where, text="Good move!")

    async def _listen(self, socket):
        heard_at = time.monotonic()
        while time.monotonic() - heard_at < SILENCE_SECONDS:
            with suppress(TimeoutError):
                async with asyncio.timeout(0.25):
                    frame = await socket.recv()
                self.socket, heard_at = socket, time.monotonic()
                await self._hear(json.loads(frame))
            if self.socket:
                await self._act()

    async def _send(self, type, **fields):
        self._sent[id := next(self._ids)] = (type, fields)
        if type == "game.move":
            self.first_sent_at.setdefault((fields["game"], fields["ply"]), time.monotonic())
        await self.socket.send(json.dumps({"type": type, "id": id, **fields}))

    async def _hear(self, message):
        match message:
            case {"type": "hello", "game": game, "table": table}:
                self.table = table and table["id"]
                for id in [id for id, view in self.views.items() if not view.ending]:
                    self.views[id].seq = None
                await self._seated(game)
            case {"type": "game.started", "game": game}:
                await self._seated(game)
            case {"type": "table.opened", "table": table}:
                self.table = table["id"]
            case {"type": "table.closed"}:
                self.table = None
            case {"type": "ping", "n": n, "games": games}:
                await self.socket.send(json.dumps({"type": "pong", "n": n}))
                for id, seq in games.items():
                    if id in self.views and (self.views[id].seq or 0) < seq:
                        self.views[id].seq = None
            case {"type": "game.state", "game": game}:
                view = self.views[game["id"]]
                # Checked now as well as at the end, when the move may have been played again.
                self.complaints += [
                    f"Lost move: {uci} was promised as ply {ply} of {id}."
                    for id, ply, uci in self.promised
                    if id == game["id"] and ply > len(game["moves"])
                ]
                view.seq, view.moves, view.board = (
                    game["seq"],
                    game["moves"],
                    chess.Board(game["fen"]),
                )
                view.ending = game["reason"] and (game["result"], game["reason"])
            case {"seq": seq, "game": id}:
                self._apply(self.views[id], seq, message)
            case {"type": "ack", "id": id}:
                type, fields = self._sent.pop(id)
                if type == "game.move":
                    self.promised.add((fields["game"], fields["ply"], fields["uci"]))
            case {"type": "error", "id": id, "code": code}:
                type, fields = self._sent.pop(id)
                if type.startswith("game.") and code not in ("unavailable", "game_over"):
                    self.complaints.append(f"{type} {fields} got {code}")

    async def _seated(self, game):
        self.game = game
        if game:
            self.table = None
            self.views.setdefault(game, View())

    def _apply(self, view, seq, event):
        if event["type"] == "game.moved":
            self.promised.add((event["game"], event["ply"], event["uci"]))
            self._time(event["game"], event["ply"])
        if view.seq is None or seq != view.seq + 1:
            view.seq = view.seq if view.seq and seq <= view.seq else None
            return
        view.seq = seq
        if event["type"] == "game.moved":
            view.moves.append(event["uci"])
            view.board.push_uci(event["uci"])
        elif event["type"] == "game.ended":
            view.ending = (event["result"], event["reason"])

    def _time(self, game, ply):
        self._heard_at[game, ply] = now = time.monotonic()
        if (game, ply) in self.first_sent_at and (game, ply - 1) in self._heard_at:
            self.timed_turns[game, ply] = Turn(self._heard_at[game, ply - 1], now)

    async def _act(self):
        """Think for a moment, send what is called for, and send it again until it shows."""
        wanted, now = self._wanted(), time.monotonic()
        if wanted is None:
            return
        if self._intent is None or self._intent[0] != wanted:
            thinking = self.random.uniform(*self.thinking_seconds) if wanted[0] == "turn" else 0
            self._intent = (wanted, self._message(*wanted), now + thinking)
        _, (type, fields), due = self._intent
        if now >= due:
            self._intent = (wanted, (type, fields), now + RESEND_SECONDS)
            self.last_move = fields if type == "game.move" else self.last_move
            if self.chatting and type == "game.move":
                await self.say(game=fields["game"])
            await self._send(type, **fields)

    def _wanted(self):
        for id, view in self.views.items():
            if view.seq is None and not view.ending:
                return "join", id
        view = self.views.get(self.game)
        if view and not view.ending:
            # A mate is on the board a moment before its ending is announced.
            mine = view.board.turn == self.is_white and any(view.board.legal_moves)
            return ("turn", self.game, len(view.moves) + 1) if mine else None
        if self.starting_games and self.host is None and not self.table:
            return "open", len(self.views)
        if self.starting_games and self.host and self.host.table:
            return "sit", self.host.table
        return None

    def _message(self, what, id, ply=None):
        if what == "join":
            return "game.join", {"game": id}
        if what == "open":
            return "table.open", {**TERMS, "color": "white"}
        if what == "sit":
            return "table.sit", {"table": id}
        if ply > 2 and (not self.starting_games or self.random.random() < self.resigns):
            return "game.resign", {"game": id}
        last = self.last_move
        if last and (last["game"], last["ply"]) == (id, ply):
            return "game.move", last  # It may be on its way still, and would race another.
        move = self.random.choice(sorted(self.views[id].board.legal_moves, key=str))
        return "game.move", {"game": id, "ply": ply, "uci": move.uci()}


class Resigner(Player):
    """Gets one game under way at once, and then waits to be told to resign it."""

    thinking_seconds = (0, 0)
    _resigning = False

    async def resign(self):
        self._resigning = True
        if self.socket:
            with suppress(WebSocketException):
                await self._act()

    def _wanted(self):
        self.starting_games = not self.views
        wanted = super()._wanted()
        is_waiting = self.has_got_under_way and not self._resigning
        return None if is_waiting and wanted and wanted[0] == "turn" else wanted

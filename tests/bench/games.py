"""Whole games, and playing them through a pair of sockets."""

import asyncio
import random
import time
from typing import NamedTuple

import chess
import chess.pgn

from games.rules.position import Position

TERMS = {"room": "main", "initial": 3600, "increment": 0, "color": "white"}


class Script(NamedTuple):
    moves: list[str]
    over: bool  # on the board; otherwise whoever is to move resigns


def _as_far_as_our_rules_go(moves):
    position, played = Position.of(), []
    for move in moves:
        position = position.after(move.uci())
        played.append(move.uci())
        if position.ending():
            return Script(played, True)
    return Script(played, False)


def recorded(file):
    with file.open(encoding="utf-8-sig") as pgn:
        games = iter(lambda: chess.pgn.read_game(pgn), None)
        scripts = [
            _as_far_as_our_rules_go(game.mainline_moves())
            for game in games
            if "FEN" not in game.headers
        ]
    return [script for script in scripts if len(script.moves) >= 2]


def seeded(count=200):
    chance = random.Random(1)

    def moves(plies):
        board = chess.Board()
        while board.ply() < plies and (legal := list(board.legal_moves)):
            board.push(chance.choice(legal))
        return board.move_stack

    return [_as_far_as_our_rules_go(moves(chance.randint(20, 110))) for _ in range(count)]


async def start(white, black, **terms):
    game = (await white.ask("table.open", **TERMS | terms))["table"]
    await black.ask("table.sit", table=game)
    await asyncio.gather(*(side.ask("game.join", game=game) for side in (white, black)))
    return game


async def move(mover, listener, game, ply, uci):
    """Returns the seconds from sending it until the listener hears of it."""
    heard, sent_at = listener.expect(ply), time.perf_counter()
    answered = mover.expect(mover.send("game.move", game=game, ply=ply, uci=uci))
    heard_at = (await heard)["heard_at"]
    await answered
    return heard_at - sent_at


async def play(server, sides, script, note=None, think=None):
    game = await start(*sides)
    ended = [side.expect("game.ended") for side in sides]
    try:
        for index, uci in enumerate(script.moves):
            if think:
                await think()
            took = await move(sides[index % 2], sides[1 - index % 2], game, index + 1, uci)
            if note:
                note(took)
        if not (script.over and server.judges):
            await sides[len(script.moves) % 2].ask("game.resign", game=game)
        await asyncio.gather(*ended)
    finally:
        for each in ended:
            each.cancel()

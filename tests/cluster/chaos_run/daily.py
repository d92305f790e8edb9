"""Daily games that overlap, played through the chaos run with a new socket for every move."""

import asyncio
import json
from contextlib import suppress
from datetime import datetime

import chess
import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

GAMES_AT_ONCE, PLIES = 3, 6
FAILURES = (OSError, TimeoutError, httpx.HTTPError, WebSocketException)


class DailyPlayers:
    def __init__(self, sites, random):
        self._sites, self._random = sites, random
        self._people = [sites[0].member(name) for name in ("Morphy", "Paulsen")]
        self.promised = set()

    async def run(self):
        async with httpx.AsyncClient(trust_env=False, verify=False) as self._http:
            while True:
                self._random.shuffle(self._people)
                with suppress(*FAILURES):
                    await asyncio.wait_for(self._take_a_turn(self._people[0]), 10)
                await asyncio.sleep(0.2)

    async def _take_a_turn(self, person):
        url = self._random.choice(self._sites).url

        async def call(method, path, **options):
            address = f"{url}/api/v1/daily/{path}"
            answer = await self._http.request(method, address, headers=person.headers, **options)
            return answer.raise_for_status().json()

        games, offers = await call("GET", "games"), await call("GET", "offers")
        if theirs := [each for each in offers if each["host"]["name"] != person.name]:
            await call("POST", f"offers/{theirs[0]['id']}/accept")
        elif not offers and len(games) < GAMES_AT_ONCE:
            await call("POST", "offers", json={"room": "main", "days": 1})
        elif games and _mover(games[0]) == person.name:
            await self._move(person, url, games[0])

    async def _move(self, person, url, game):
        ply, moves = len(game["moves"]) + 1, sorted(chess.Board(game["fen"]).legal_moves, key=str)
        move = {"type": "game.move", "ply": ply, "uci": self._random.choice(moves).uci()}
        message = move if ply <= PLIES else {"type": "game.resign"}
        address = url.replace("http", "ws") + "/ws"
        async with connect(address, additional_headers=person.headers, proxy=None) as socket:
            await socket.send(json.dumps({**message, "id": 1, "game": game["id"]}))
            while (answer := json.loads(await socket.recv())).get("id") != 1:
                pass
            if answer["type"] == "ack" and message is move:
                self.promised.add((game["id"], ply, move["uci"]))

    def broken_promises(self, site):
        self.games = {id: site.get(f"/games/{id}") for id, _, _ in self.promised}
        for id, ply, uci in sorted(self.promised):
            if self.games[id]["moves"][ply - 1 : ply] != [uci]:
                yield f"Lost move: {uci} was promised as ply {ply} of the daily game {id}."
        for id, game in self.games.items():
            if game["reason"] not in (None, "resignation", "checkmate"):
                yield f"The daily game {id} ended as {game['reason']}."
            if game["move_by"] and _seconds_allowed(game) < game["initial"]:
                yield f"The daily game {id} has lost time."
        rated = sum(game["status"] == "ended" for game in self.games.values())
        for person in self._people:
            listed = {each["id"] for each in person.call("GET", "/daily/games").json()}
            if any((id in listed) != (game["status"] == "live") for id, game in self.games.items()):
                yield f"{person.name}'s list of daily games is wrong."
            if not 0 < rated <= person.profile["games"]:
                yield f"Of {rated} daily games that ended, {person.profile['games']} were rated."
            told = _notifications(person)
            endings = [each["url"] for each in told if each["kind"] == "daily_ended"]
            if not len(endings) == len(set(endings)) == person.profile["games"]:
                yield f"{person.name} was not told once of each daily game's ending."

    def summary(self):
        return f"{len(self.games)} daily games had {len(self.promised)} moves"


def _notifications(person):
    page = {"next": ""}
    while page["next"] is not None:
        asked = {"cursor": page["next"]} if page["next"] else {}
        page = person.call("GET", "/notifications", params=asked).json()
        yield from page["items"]


def _mover(game):
    return game["black" if len(game["moves"]) % 2 else "white"]["name"]


def _seconds_allowed(game):
    move_by, started = (datetime.fromisoformat(game[key]) for key in ("move_by", "started_at"))
    return (move_by - started).total_seconds()

"""Daily games, whose players connect only for as long as each move takes."""

from contextlib import closing
from datetime import datetime

import chess

HOUR = 60 * 60
DAY = 24 * HOUR


def offer(host, invite=None, **terms):
    terms = {"room": "main", "days": 3, "color": "white", "invite": invite and invite.name, **terms}
    return host.call("POST", "/daily/offers", json=terms)


def offered(host, invite=None, **terms):
    return offer(host, invite, **terms).raise_for_status().json()["id"]


def accept(person, id):
    return person.call("POST", f"/daily/offers/{id}/accept")


def ids(person, what):
    """Those of a person's `games` or `offers`."""
    return [each["id"] for each in person.call("GET", f"/daily/{what}").raise_for_status().json()]


def refusal(response):
    return response.json()["code"], response.json()["message"]


class DailyGame:
    def __init__(self, white, black, id=None, **terms):
        self.site, self.white, self.black, self.board = white.site, white, black, chess.Board()
        self.id = (
            id or accept(black, offered(white, black, **terms)).raise_for_status().json()["id"]
        )

    def ask(self, person, type, **fields):
        with closing(person.tab()) as tab:
            return tab.ask(type, game=self.id, **fields)

    def play(self, moves):
        for san in moves.split():
            mover = self.white if self.board.turn else self.black
            uci = self.board.push_san(san).uci()
            self.ask(mover, "game.move", ply=len(self.board.move_stack), uci=uci)
        return self

    @property
    def game(self):
        return self.white.call("GET", f"/games/{self.id}").raise_for_status().json()

    @property
    def ending(self):
        game = self.game
        return game["result"], game["reason"]

    @property
    def seconds_left(self):
        move_by = datetime.fromisoformat(self.game["move_by"])
        return round(move_by.timestamp() - self.site.clock.time / 1000, 3)

"""People and their tabs, who reach a site as any outside client does."""

import html
import itertools
import json
import re
import time
from contextlib import suppress
from functools import partial

import chess
import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
PASSWORD = "en passant 1851"
SCHOLARS_MATE = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"
FOOLS_MATE = "f3 e5 g4 Qh4#"

# uvicorn closes an idle connection after 5 s, which is just when httpx would last use it.
HTTP_OPTIONS = {
    "timeout": PATIENCE,
    "limits": httpx.Limits(keepalive_expiry=2),
    "trust_env": False,
    "verify": False,
}

_serials = itertools.count(1)


def eventually(check, patience=PATIENCE):
    """Wait for what another thread or process is about to make true."""
    give_up = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < give_up, "It never came true."
        time.sleep(0.02)
    return result


class Tab:
    """One socket. Messages wait in `inbox` until a test takes them."""

    def __init__(self, site, headers=None):
        self.site = site
        self.serial = str(next(_serials))
        self.inbox = []
        self.socket = site.open_socket(
            site.url.replace("http", "ws") + "/ws",
            additional_headers={**(headers or {}), "X-Tab": self.serial},
            proxy=None,
            max_queue=None,
        )
        site.tabs.append(self)
        self.hello = self._receive()
        assert self.hello["type"] == "hello"

    def _receive(self, patience=PATIENCE):
        return json.loads(self.socket.recv(patience))

    def send(self, type, **fields):
        id = next(_serials)
        self.socket.send(json.dumps({"type": type, "id": id, **fields}))
        return id

    def take(self, type=None, patience=PATIENCE, **fields):
        """The first message that matches, waited for if need be."""
        wanted = {"type": type, **fields} if type else fields
        give_up = time.monotonic() + patience
        for index in itertools.count():
            if index == len(self.inbox):
                try:
                    self.inbox.append(self._receive(give_up - time.monotonic()))
                except TimeoutError:
                    raise AssertionError(f"No {wanted} among {self.inbox[-8:]}") from None
            if all(self.inbox[index].get(key, ...) == value for key, value in wanted.items()):
                return self.inbox.pop(index)
        return None

    def answer(self, type, **fields):
        return self.take(id=self.send(type, **fields))

    def ask(self, type, **fields):
        answer = self.answer(type, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def refusal(self, type, **fields):
        answer = self.answer(type, **fields)
        assert answer["type"] == "error", answer
        assert answer["message"]
        return answer["code"]

    def heard(self, *types):
        """Takes every message of these types that the server has sent so far."""
        self.ask("pong", n=0)
        heard = [message for message in self.inbox if message["type"] in types]
        self.inbox = [message for message in self.inbox if message["type"] not in types]
        return heard

    def join(self, game):
        self.ask("game.join", game=game)
        return self.heard("game.state")[-1]["game"]

    def closing_code(self):
        with suppress(ConnectionClosed):
            while True:
                self._receive()
        return self.socket.close_code

    def close(self):
        self.socket.close()
        self.site.saw_close(self)


class Person:
    def __init__(self, site, response):
        signed_in = response.raise_for_status().json()
        self.site = site
        self.cookie = {"Cookie": f"sessionid={response.cookies['sessionid']}"}
        self.name = signed_in["player"]["name"]
        self.headers = {"Authorization": f"Bearer {signed_in['token']}"}

    def tab(self, site=None):
        return Tab(site or self.site, self.headers)

    def call(self, method, path, **options):
        return self.site.call(method, path, headers=self.headers, **options)

    @property
    def profile(self):
        return self.call("GET", "/me").json()

    @property
    def history(self):
        return self.site.get(f"/players/{self.name}/history", limit=200)["items"]


class Match:
    """Two people at the board, each with one tab."""

    def __init__(self, white, black, **table):
        self.site = white.site
        self.people = {"white": white, "black": black}
        self.white, self.black = white.tab(), black.tab()
        terms = {"room": "main", "initial": 300, "increment": 0, "color": "white", **table}
        position = {"fen": table["fen"]} if "fen" in table else {}
        self.id = self.white.ask("table.open", **terms)["table"]
        self.black.ask("table.sit", table=self.id, **position)
        self.board = chess.Board(table.get("fen") or chess.STARTING_FEN)
        self.white.join(self.id)
        self.black.join(self.id)

    @classmethod
    def at(cls, game, white, black):
        """Two tabs come to the board of a game that has started."""
        match = cls.__new__(cls)
        match.site, match.id, match.white, match.black = white.site, game, white, black
        match.board = chess.Board()
        white.join(game)
        for uci in black.join(game)["moves"]:
            match.board.push_uci(uci)
        return match

    def play(self, moves):
        for san in moves.split():
            tab = self.white if self.board.turn else self.black
            uci = self.board.push_san(san).uci()
            tab.ask("game.move", game=self.id, ply=len(self.board.move_stack), uci=uci)
        return self

    def take_back(self, asker):
        """One side asks for a takeback, and the other agrees."""
        tabs = [self.white, self.black] if asker == "white" else [self.black, self.white]
        for tab in tabs:
            tab.ask("game.takeback", game=self.id)
        self.board.pop()
        if chess.COLOR_NAMES[self.board.turn] != asker:
            self.board.pop()
        return self

    def come_back(self, color, site=None):
        tab = self.people[color].tab(site)
        setattr(self, color, tab)
        return tab.join(self.id)

    @property
    def game(self):
        return self.site.get(f"/games/{self.id}")

    @property
    def ending(self):
        game = self.game
        return game["result"], game["reason"]

    @property
    def ratings(self):
        return tuple(
            self.site.get(f"/players/{each.name}")["rating"] for each in self.people.values()
        )


class Reachable:
    """A site as seen from outside."""

    url: str
    open_socket = staticmethod(partial(connect, legacy=True))

    def __init__(self):
        self.tabs, self.streams = [], []
        self.http = httpx.Client(**HTTP_OPTIONS)

    def call(self, method, path, **options):
        self.http.cookies.clear()
        return self.http.request(method, f"{self.url}/api/v1{path}", **options)

    def get(self, path, **params):
        response = self.call("GET", path, params=params)
        assert response.status_code == 200, response.text
        return response.json()

    def browser(self):
        """An HTTP client that keeps cookies."""
        return httpx.Client(base_url=self.url, **HTTP_OPTIONS)

    def page(self, path):
        self.http.cookies.clear()
        return self.http.get(self.url + path)

    def tab(self, headers):
        return Tab(self, headers)

    def visitor(self):
        return Tab(self)

    def guest(self):
        return Person(self, self.call("POST", "/guests"))

    def member(self, name):
        response = self.call("POST", "/accounts", json={"name": name, "password": PASSWORD})
        return Person(self, response)

    def sign_in(self, name):
        response = self.call("POST", "/sessions", json={"name": name, "password": PASSWORD})
        return Person(self, response)

    def match(self, white=None, black=None, **table):
        return Match(white or self.guest(), black or self.guest(), **table)

    def saw_close(self, tab):
        """Returns once the server has dealt with a tab's closing, where that can be known."""

    def close_clients(self):
        for tab in self.tabs:
            tab.socket.close()
        for stream in self.streams:
            stream.close()
        self.http.close()


def as_shown(page):
    """The hidden fields in which an admin's page says what it showed."""
    fields = {}
    for tag in re.findall('<input type="hidden" name="(?:previewed|initial-)[^>]*>', page):
        attributes = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        fields.setdefault(attributes["name"], []).append(html.unescape(attributes.get("value", "")))
    return fields


def submit(browser, page, action=None, /, **fields):
    """Fill in a page's form, as a browser that keeps cookies does."""
    fields = as_shown(browser.get(page).text) | fields
    fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    return browser.post(action or page, data=fields)


def tab_of(site, browser):
    """A socket that is known by a browser's cookie."""
    return Tab(site, {"Cookie": f"sessionid={browser.cookies['sessionid']}", "Origin": site.url})

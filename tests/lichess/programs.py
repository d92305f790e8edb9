"""Programs that reach a site by the Lichess API, with a personal token."""

import json
import re
from html import unescape
from typing import NamedTuple

import berserk
from requests.adapters import HTTPAdapter

from chessdada.lichess.urls import RESOLVERS
from tests.harness.clients import PATIENCE, submit

PERSON = ("board:play", "challenge:read", "challenge:write")
RAPID = {"clock.limit": 600, "clock.increment": 5}


class Route(NamedTuple):
    method: str
    path: str  # as the manual writes it, such as `/api/user/{name}`


ROUTES = [
    Route(method, "/" + re.sub(r"<word:(\w+)>", r"{\1}", str(each.pattern)))
    for method, resolver in RESOLVERS.items()
    for each in resolver.url_patterns
]


def make_token(person, scopes, name="My board"):
    """On the account page, as its owner would."""
    with person.site.browser() as browser:
        browser.cookies["sessionid"] = person.cookie["Cookie"].partition("=")[2]
        page = submit(browser, "/account", name=name, scopes=list(scopes))
    return unescape(re.search(r'id="secret" value="(.+?)"', page.text)[1])


class _Impatient(HTTPAdapter):
    def send(self, request, **options):
        return super().send(request, **{**options, "timeout": PATIENCE})


class Lines:
    """An open stream."""

    def __init__(self, site, response):
        assert response.status_code == 200, response.read()
        self._response, self.raw = response, response.iter_lines()
        site.streams.append(response)

    def __iter__(self):
        return self

    def __next__(self):
        return json.loads(next(filter(None, self.raw)))

    def take(self, type):
        return next(line for line in self if line["type"] == type)

    def close(self):
        self._response.close()


class Program:
    def __init__(self, site, name, scopes=PERSON):
        self.site, self.name, self.person = site, name, site.member(name)
        self.token = make_token(self.person, scopes)
        self.headers = {"Authorization": f"Bearer {self.token}"}

    @classmethod
    def bot(cls, site, name="Patzer_bot"):
        bot = cls(site, name, ["bot:play"])
        bot.post("/api/bot/account/upgrade")
        return bot

    def berserk(self, called=None):
        """The paths that it asks for are added to `called`."""
        session = berserk.TokenSession(self.token)
        session.trust_env = False
        session.mount("http://", _Impatient())

        def note(response, **_):
            self.site.streams.append(response)
            if called is not None and response.ok:
                called.append((response.request.method, response.request.path_url.split("?")[0]))

        session.hooks["response"].append(note)
        return berserk.Client(session, base_url=self.site.url)

    def request(self, method, path, **options):
        return self.site.http.request(method, self.site.url + path, headers=self.headers, **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params).raise_for_status().json()

    def post(self, path, **form):
        response = self.request("POST", path, data=form)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, path, **form):
        response = self.request("POST", path, data=form)
        assert 400 <= response.status_code < 500, response.text
        return response.json()["error"]

    def stream(self, path, site=None, **form):
        site, method = site or self.site, "POST" if form else "GET"
        request = site.http.build_request(method, site.url + path, headers=self.headers, data=form)
        return Lines(site, site.http.send(request, stream=True))

    def play(self, opponent, kind="board", **terms):
        """Takes White at the invitation of someone's tab, which joins. Returns the game's path."""
        terms = {"room": "main", "initial": 600, "increment": 0, "color": "black", **terms}
        self.game = opponent.ask("table.open", invite=self.name, **terms)["table"]
        self.post(f"/api/challenge/{self.game}/accept")
        opponent.join(self.game)
        return f"/api/{kind}/game/{self.game}"

    def board(self, kind="board", site=None):
        return self.stream(f"/api/{kind}/game/stream/{self.game}", site)


def under_way(program, opponent):
    """After 1.e4 e5. Returns the game's path, and its stream."""
    path, board = program.play(opponent), program.board()
    program.post(f"{path}/move/e2e4")
    opponent.ask("game.move", game=program.game, ply=2, uci="e7e5")
    return path, board

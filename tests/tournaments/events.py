"""A tournament as its organiser and its players reach it."""

from datetime import timedelta

from django.utils import timezone

from chessdada.players.models import Player
from games.movetext import Moves
from games.recording import PlayedGame
from ratings.recorded import Batch
from tests.club.organising import enrol, organiser
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE, Match, as_shown

MOVES = {"1-0": SCHOLARS_MATE, "0-1": FOOLS_MATE}
PLAYERS_BUTTONS = ("enter", "withdraw", "bye", "rounds/1/boards/1/ready")
ORGANISERS_BUTTONS = (
    *("tick-in", "keep-apart", "start", "switch-system", "delete", "set-rounds", "confirm"),
    *("hold", "end-all-games", "start-again", "finish", "rounds/1/boards/1/result"),
    *("limit-absences", "delete-entry", "rename", "set-time"),
    *(f"rounds/1/{button}" for button in ("pair", "set-deadline", "swap", "take-back")),
)


def record(white, black, result="1-0", days_ago=0, moves=(), **more):
    """Record a game from a real board that belongs to no tournament, and return it."""
    players = (Player.objects.named(name).get().id for name in (white, black))
    day = timezone.localdate() - timedelta(days=days_ago)
    (outcome,) = Batch([PlayedGame(*players, result, day, moves=Moves.of(moves), **more)]).apply(
        None
    )
    return outcome.added[0][1]


def press(browser, page, button, **fields):
    """Press a button of a tournament's page, as that page was drawn, and return the next page."""
    shown = as_shown(page.text) | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    return browser.post(f"{page.url.path}/{button}", data=shown | fields, follow_redirects=True)


class Event:
    """Its players are P1, P2 and so on, in the order of their starting numbers."""

    def __init__(self, site, players=0, system="swiss", play="board", **terms):
        self.site, self.people, self.tabs = site, {}, {}
        if not Player.objects.named("Arbiter").exists():
            organiser("Arbiter")
        self.arbiter = site.sign_in("Arbiter")
        terms = {"name": "Open", "rated": True, "first_color": "white", **terms}
        made = self.arbiter.call(
            "POST", "/tournaments", json={"system": system, "play": play, **terms}
        )
        self.id = made.raise_for_status().json()["id"]
        self.path = f"/tournaments/{self.id}"
        for number in range(1, players + 1):
            self.add(f"P{number}_", connected=play != "board")

    def add(self, name, connected=True):
        enrol(name)
        self.people[name] = self.site.sign_in(name)
        self.do("POST", "/entries", by=name)
        if connected:
            self.connect(name)

    def connect(self, *names):
        self.tabs |= {name: self.people[name].tab() for name in names}

    def call(self, method, path="", by=None, **body):
        return self.people.get(by, self.arbiter).call(method, self.path + path, json=body or None)

    def do(self, method, path="", by=None, **body):
        answer = self.call(method, path, by, **body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def press(self, browser, button, **fields):
        return press(browser, browser.get(self.path), button, **fields)

    def refusal(self, method, path="", by=None, **body):
        answer = self.call(method, path, by, **body)
        return answer.status_code, answer.json().get("code")

    @property
    def now(self):
        return self.do("GET")

    def boards(self, round):
        return self.do("GET", f"/rounds/{round}")["boards"]

    def sheet(self, round):
        """A round's boards, such as `P1_ 1-0 P3_`."""
        return [
            f"{each['white']} {each['result'] or '?'} {each['black']}"
            for each in self.boards(round)
        ]

    def type(self, round, *results):
        for board, result in enumerate(results, 1):
            self.do("PUT", f"/rounds/{round}/boards/{board}", result=result)

    @property
    def points(self):
        return {
            each["player"]["name"]: each["points"] for each in self.do("GET", "/standings")["items"]
        }

    def match(self, board):
        return Match.at(board["game"], *(self.tabs[board[color]] for color in ("white", "black")))

    def play(self, round, result="0-1"):
        """Play out every game of a round that is in progress."""
        for board in self.boards(round):
            if board["game"] and not board["result"]:
                self.match(board).play(MOVES[result])

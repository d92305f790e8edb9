"""Tries every way into the site as each kind of viewer, and searches the answers for secrets.

The ways come from the registries, so one that is added later is tried too. Without `--full`, a
closed site is tried by only two of the viewers.
"""

import json
import re
from itertools import product

import pytest
from django.urls import get_resolver
from websockets.exceptions import InvalidStatus

from chessdada.api import socket_router
from chessdada.players.models import Player
from lobby.models import Room
from tests.club.organising import enrol, group_called, organiser, set_club
from tests.daily.games import DailyGame, offered
from tests.harness.clients import FOOLS_MATE, PASSWORD
from tests.lichess.programs import ROUTES as LICHESS_ROUTES
from tests.site.test_permissions import MESSAGES
from tests.tournaments.events import Event

FULL_NAME, CHAT, GROUP = "Quillfeather", "marmalade", "Kestrels"
IN_THE_GROUP = {CHAT, GROUP, "a game's id"}
MAY_SEE = {
    "stranger": set(),
    "outsider": set(),
    "other_organiser": set(),
    "member": IN_THE_GROUP,
    "organiser": IN_THE_GROUP | {FULL_NAME},
    "the_admin": IN_THE_GROUP | {FULL_NAME},
}
# What a closed site answers for anyone. Everything else leads to the sign-in, or gives 401.
STAYS_OPEN = re.compile(
    r"/(sign-in|sign-out|setup|password/(forgot|sent|saved|reset/.+)|favicon.ico|metrics"
    r"|service-worker.js|about|arrival|language|help|help/.+"
    r"|manifest.webmanifest|logo/.+|emails/(confirm|stop)/.+"
    r"|admin/login/|api/v1/sessions)"
)
QUERIES = (
    "",
    "?q=quill&ids=Ada&withGameIds=true&ongoing=true",
    "?group=g&room=r&game={id}&player=Ada",
)


class School:
    """A group with a room, where Ada has chatted, finished a game and begun another."""

    def __init__(self, site):
        group = group_called("g")
        for name in ("Ada", "Ben", "Cyd", "member"):
            enrol(name, f"Ada {FULL_NAME}" if name == "Ada" else "", "g")
        enrol("outsider", "", "other")
        organiser("organiser", "g")
        organiser("other_organiser", "other")
        Player.objects.create_superuser("the_admin", PASSWORD)
        group.name = GROUP
        group.save()
        Room.objects.create(slug="r", name=GROUP, group=group)
        ada, ben = site.sign_in("Ada"), site.sign_in("Ben")
        ended = site.match(ada, ben, room="r").play(FOOLS_MATE)
        self.live = site.match(ada, ben, room="r").play("e4 e5")
        self.live.white.ask("room.join", room="r")
        for place in ({"room": "r"}, {"game": ended.id}, {"game": self.live.id}):
            self.live.white.ask("chat.say", text=CHAT, **place)
        terms = {"room": "r", "initial": 60, "increment": 0}
        self.table = site.sign_in("Cyd").tab().ask("table.open", **terms)["table"]
        self.tournament, its_game = self._hold_a_tournament(site)
        daily = DailyGame(ada, ben, room="r")
        daily.ask(ada, "chat.say", text=CHAT)
        self.games = [
            ended.id,
            self.live.id,
            self.table,
            its_game,
            daily.id,
            offered(ada, room="r"),
        ]
        series = {"name": f"{GROUP} League", "tournaments": [self.tournament]}
        self.series = site.sign_in("organiser").call("POST", "/series", json=series).json()["id"]
        self.ids = [*self.games, self.tournament, self.series]
        result = {"games": [{"white": "Ada", "black": "Ben", "result": "1-0"}]}
        answer = site.sign_in("organiser").call("POST", "/results", json=result)
        self.recorded = answer.json()["entries"][0]["game"]

    def _hold_a_tournament(self, site):
        """Start one in the open lobby, and return its id and that of its game."""
        event = Event(site, play="live", name=f"{GROUP} Cup", group="g", room="main")
        for name in ("Dot", "Eli"):
            enrol(name, "", GROUP)
            site.sign_in(name).tab()
        for name in ("Dot", "Eli", "Ada"):
            event.do("POST", "/entries", name=name)
        event.do("POST", "/start")
        return event.id, event.boards(1)[0]["game"]

    def secrets_in(self, answer, asked):
        """An id that was asked for is no secret in the answer, unless more comes with it."""
        found = {secret for secret in (FULL_NAME, CHAT, GROUP) if secret in answer}
        return found | {"a game's id" for id in self.ids if id in answer and id not in asked}

    def paths(self, pattern):
        """Fill a pattern's parts with everything of the group's that could fit them."""
        ids = [self.tournament] if "tournaments" in pattern else [*self.games, self.recorded]
        ids = [self.series] if "series" in pattern else ids
        fitting = {"id": ids, "name": ["Ada"], "slug": ["g", "r"]}
        fitting |= {"speed": ["blitz"], "uci": ["g1f3"], "answer": ["yes"]}
        pattern = re.sub(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", r"{\1\2}", pattern)
        names = re.findall(r"{(\w+)}", pattern := re.sub(r"[\^$]", "", pattern))
        for values in product(*(fitting.get(name, ["1"]) for name in names)):
            yield pattern.format(**dict(zip(names, values, strict=True)))


def django_patterns(patterns, start="/"):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from django_patterns(each.url_patterns, start + str(each.pattern))
        elif not re.search(r"admin/.*(<path:|\(\?P)", start + str(each.pattern)):
            yield start + str(each.pattern)


def requests(school):
    for pattern in django_patterns(get_resolver().url_patterns):
        for path in school.paths(pattern):
            takes_queries = path == pattern and not path.startswith(("/admin/", "/api/v1/calc"))
            for query in QUERIES if takes_queries else [""]:
                yield "GET", path + query.format(id=school.live.id)
    result = "/api/v1/results"
    yield from (("POST", path) for path in (result, "/api/v1/guests", "/api/v1/accounts"))
    for route in LICHESS_ROUTES:
        if "upgrade" not in route.path:  # It would turn the viewer into a bot.
            yield from ((route.method, path + QUERIES[1]) for path in school.paths(route.path))


def answer_to(site, method, path, person):
    headers = {} if person is None else person.headers | person.cookie
    body = {"games": [{"white": "Ada", "black": "Ben", "result": "1-0"}], "preview": True}
    site.http.cookies.clear()
    options = {"headers": headers, "json": body if method == "POST" else None}
    with site.http.stream(method, site.url + path, **options) as response:
        stays_open = response.headers.get("x-accel-buffering") == "no"
        return response, "" if stays_open else response.read().decode() + str(response.headers)


def messages(school):
    ids = dict.fromkeys(("{game}", "{invitation}"), school.games)
    ids |= {"{tournament}": [school.tournament], "main": ["r"], "stranger": ["Ada"]}
    ids["[]"] = [school.games]
    for type in socket_router.handlers:
        fields = MESSAGES[type][1]
        choices = (ids.get(str(value), [value]) for value in fields.values())
        yield from ((type, dict(zip(fields, each, strict=True))) for each in product(*choices))
    yield from ((type, {"room": "r", "text": "Hello"}) for type in ("chat.history", "chat.say"))


@pytest.mark.parametrize("closed", [False, True], ids=["open", "closed"])
def test_each_viewer_finds_exactly_the_secrets_that_they_may_see(site, closed, full):
    school = School(site)
    roles = MAY_SEE if full else ("stranger",) if closed else ("outsider", "the_admin")
    people = {role: None if role == "stranger" else site.sign_in(role) for role in roles}
    set_club(members_only=closed)
    for role, person in people.items():
        found, is_kept_out = set(), closed and person is None
        for method, path in requests(school):
            response, text = answer_to(site, method, path, person)
            assert response.status_code < 500, (role, path)
            found |= (secrets := school.secrets_in(text, path))
            assert secrets <= MAY_SEE[role], (role, path)
            if FULL_NAME in found and not full:
                break  # Nothing is secret from this viewer.
            if "/players/Ada" in text or '"Ada"' in text:
                is_a_search = "/members?q=quill" in path
                assert FULL_NAME in MAY_SEE[role] or not is_a_search, (role, path)
            if is_kept_out and not STAYS_OPEN.fullmatch(path.split("?")[0]):
                to_sign_in = response.headers.get("Location", "").startswith("/sign-in")
                refused = 403 if path.split("?")[0].endswith("/embed") else 401  # A frame says why.
                assert response.status_code == refused or to_sign_in, path
            elif not MAY_SEE[role] and any(id in path.split("?")[0] for id in school.ids):
                assert response.status_code >= 300, (role, path)
        if is_kept_out:
            with pytest.raises(InvalidStatus):
                site.visitor()
        else:
            found |= secrets_over_a_socket(school, person.tab() if person else site.visitor(), role)
        assert found == MAY_SEE[role], role


def secrets_over_a_socket(school, tab, role):
    def all_that_follows(type, fields):
        answer = tab.answer(type, **fields) | {"id": None}
        tab.ask("pong", n=0)
        heard, tab.inbox = tab.inbox, []
        return answer, heard

    found = school.secrets_in(json.dumps(tab.hello), "")
    for type, fields in messages(school):
        answer, heard = all_that_follows(type, fields)
        found |= school.secrets_in(json.dumps([answer, heard]), str(fields))
        if not MAY_SEE[role] and (hidden := {*school.ids, "r"} & set(map(str, fields.values()))):
            (name,) = hidden
            made_up = {key: "none" if value == name else value for key, value in fields.items()}
            as_if_absent = json.dumps(all_that_follows(type, made_up)[0]).replace("none", name)
            assert json.dumps(answer) == as_if_absent, (role, type)
            assert not any(each.get("waiting") or each.get("game") for each in heard), (role, type)
    school.live.white.ask("chat.say", text=f"More {CHAT} for {role}", room="r")
    tab.site.wait(2)
    return found | school.secrets_in(
        json.dumps(
            [all_that_follows("lobby.join", {}), all_that_follows("room.join", {"room": "main"})]
        ),
        "",
    )

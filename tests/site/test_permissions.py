"""Who may do what. A route, page or socket handler that is missing from these tables fails."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.urls import get_resolver
from websockets.exceptions import InvalidStatus

from chessdada import admin
from chessdada.api import api, socket_router
from chessdada.players.groups.authority import CONSOLE
from chessdada.players.models import Player
from chessdada.players.sign_in import personal_tokens
from lobby.series import editing
from lobby.tournaments import terms
from tests.calculators.questions import QUESTIONS
from tests.harness.clients import FOOLS_MATE, PASSWORD, Tab
from tests.lichess.programs import ROUTES as LICHESS_ROUTES
from tests.tournaments.events import ORGANISERS_BUTTONS, PLAYERS_BUTTONS

# The player has White in the game at hand. The stranger and the admin have no part in it.
ROLES = ("visitor", "stranger", "player", "admin")

WATCHING = ("ack",) * 4
SIGNED_IN = ("not_signed_in", "ack", "ack", "ack")
ITS_PLAYER = ("not_signed_in", "forbidden", "ack", "forbidden")
GAME = {"game": "{game}"}
# For each message: how far the game at hand has got, the fields, and the answer for each role.
MESSAGES = {
    "pong": ("", {"n": 1}, WATCHING),
    "lobby.join": ("", {}, WATCHING),
    "room.join": ("", {"room": "main"}, WATCHING),
    "game.join": ("", GAME, WATCHING),
    "table.watch": ("", {"table": "{invitation}"}, WATCHING),
    "tournament.join": ("", {"tournament": "{tournament}"}, WATCHING),
    "game.move": ("", {**GAME, "ply": 1, "uci": "e2e4"}, ITS_PLAYER),
    "game.abort": ("", GAME, ITS_PLAYER),
    "game.leaving": ("", GAME, ITS_PLAYER),
    "game.resign": ("e4 e5", GAME, ITS_PLAYER),
    "game.draw": ("e4 e5", GAME, ITS_PLAYER),
    "game.decline": ("e4 e5", GAME, ITS_PLAYER),
    # The game at hand is rated. `test_takebacks` has these in an unrated one.
    **{
        f"game.{verb}": ("e4 e5 Nf3", GAME, ("not_signed_in", *["forbidden"] * 3))
        for verb in ("takeback", "takeback_decline", "give_time")
    },
    "boards.follow": ("", {"games": []}, WATCHING),
    "table.leave": ("e4 e5", {"table": "{game}"}, SIGNED_IN),
    "table.open": (FOOLS_MATE, {"room": "main", "initial": 60, "increment": 0}, SIGNED_IN),
    "table.pair": (FOOLS_MATE, {"room": "main", "initial": 60, "increment": 0}, SIGNED_IN),
    "chat.say": ("", {**GAME, "text": "Hello"}, SIGNED_IN),
    "chat.history": ("", GAME, WATCHING),
    "report.send": ("", GAME, SIGNED_IN),
    "player.block": ("", {"name": "stranger"}, ("not_signed_in", "forbidden", "ack", "ack")),
    "player.unblock": ("", {"name": "stranger"}, SIGNED_IN),
    "player.away": ("", {"away": True}, SIGNED_IN),
    "player.prefer": ("", {"hides_ratings": True}, SIGNED_IN),
    "table.sit": (FOOLS_MATE, {"table": "{invitation}"}, ITS_PLAYER),
    "table.decline": (FOOLS_MATE, {"table": "{invitation}"}, ITS_PLAYER),
    "table.rematch": (FOOLS_MATE, GAME, ITS_PLAYER),
}

PUBLIC = (200,) * 4
OWN = (401, 200, 200, 200)
ORGANISER = (401, 403, 403, 200)
NEWCOMERS = (200, 403, 403, 403)
ROUTES = {
    "GET /me": OWN,
    "GET /notifications": OWN,
    "POST /notifications/read": (401, 422, 422, 422),
    **dict.fromkeys(("GET /alerts", "GET /push/key"), OWN),
    **dict.fromkeys(
        ("PUT /alerts", "POST /push/subscriptions", "DELETE /push/subscriptions"),
        (401, 422, 422, 422),
    ),
    "GET /rooms": PUBLIC,
    "GET /online": PUBLIC,
    "GET /leaderboard": PUBLIC,
    "GET /names": PUBLIC,
    **dict.fromkeys(("GET /members", "GET /groups", "GET /rating-list"), PUBLIC),
    "GET /rating-list.csv": PUBLIC,
    "GET /pool": (401, 403, 403, 200),
    "POST /results": ORGANISER,
    "GET /players/{name}/fair-play": ORGANISER,
    "GET /tables/{id}": PUBLIC,
    **{f"GET /games/{{id}}{path}": PUBLIC for path in ("", "/pgn", "/ratings")},
    **{
        f"GET /players/{{name}}{path}": PUBLIC
        for path in ("", "/history", "/history.csv", "/games", "/games.pgn")
    },
    # These are in the order of a tournament's life, in which the admin plays the stranger.
    "POST /tournaments": ORGANISER,
    "POST /tournaments/{id}/entries": OWN,
    "DELETE /tournaments/{id}/entries/{name}": (401, 403, 200, 200),
    "POST /tournaments/{id}/start": ORGANISER,
    **{
        f"{method} /tournaments/{{id}}/rounds/{{n}}/byes/{{name}}": (401, 403, 404, 404)
        for method in ("PUT", "DELETE")
    },
    "POST /tournaments/{id}/rounds/{n}/boards/{board}/ready": (401, 403, 403, 403),
    **{
        f"PUT /tournaments/{{id}}/rounds/{{n}}{path}": ORGANISER for path in ("", "/boards/{board}")
    },
    "PUT /tournaments/{id}/rounds/{n}/time": (401, 403, 403, 409),
    **{f"POST /tournaments/{{id}}/{verb}": ORGANISER for verb in ("confirm", "finish")},
    "GET /tournaments": PUBLIC,
    **{
        f"GET /tournaments/{{id}}{path}": PUBLIC
        for path in ("", "/rounds/{n}", "/standings", "/standings.csv", "/trf", "/games.pgn")
    },
    **{
        f"GET /series{path}": PUBLIC
        for path in ("", "/{id}", "/{id}/standings", "/{id}/standings.csv")
    },
    **dict.fromkeys(("POST /series", "PUT /series/{id}", "DELETE /series/{id}"), ORGANISER),
    **dict.fromkeys(("POST /daily/offers", "GET /daily/offers", "GET /daily/games"), OWN),
    "POST /daily/offers/{id}/accept": (401, 409, 409, 409),
    "DELETE /daily/offers/{id}": (401, 409, 409, 409),
    "POST /guests": NEWCOMERS,
    "POST /accounts": NEWCOMERS,
    "POST /sessions": PUBLIC,
    "DELETE /sessions": OWN,
    **{f"POST /calculators/{path}": PUBLIC for path in QUESTIONS},
}

MOVED = (302,) * 4
ORGANISERS = (302, 403, 403, 200)
PAGES = {
    "": PUBLIC,
    "rooms/main": PUBLIC,
    "notifications": (302, 200, 200, 200),
    "tables/{id}": MOVED,
    "games/{id}": PUBLIC,
    "players/player": PUBLIC,
    "ratings": PUBLIC,
    "calculators": PUBLIC,
    "leaderboard": MOVED,
    **dict.fromkeys(("members", "rating-list", "rating-list.csv", "rating-list/embed"), PUBLIC),
    "groups": ORGANISERS,
    **dict.fromkeys(("organise", "roster", "slips", "results", "results/new"), ORGANISERS),
    "organise/names": ORGANISERS,
    "organise/notice": ORGANISERS,
    "organise/registered": ORGANISERS,
    "roster/waiting": (302, 403, 403, 302),
    "manifest.webmanifest": PUBLIC,
    "logo/none/128": (404,) * 4,
    "members/player": ORGANISERS,
    **{
        f"groups/none{path}": (302, 403, 403, 404)
        for path in ("", "/chat", "/members.csv", "/year-end")
    },
    "results/{id}/correct": (302, 403, 403, 422),
    "setup": MOVED,
    **dict.fromkeys(("daily", "daily/waiting", "recent-results"), PUBLIC),
    **dict.fromkeys(("daily/next", "daily/offers/{id}"), MOVED),
    "emails": (405,) * 4,
    **{f"emails/{verb}/forged": (404,) * 4 for verb in ("confirm", "stop")},
    **{
        f"tournaments{path}": PUBLIC
        for path in ("", "/current", "/open", "/open/projector", "/open/beside-game")
    },
    **{f"tournaments/{path}": ORGANISERS for path in ("new", "open/edit")},
    **{f"tournaments/open/{button}": MOVED for button in (*PLAYERS_BUTTONS, *ORGANISERS_BUTTONS)},
    **{f"tournaments/open/{path}": (302, 403, 403, 409) for path in ("by-hand", "who-is-here")},
    "tournaments/ladder": (302, 403, 403, 302),
    "tournaments/groups/none/ladder": (302, 403, 403, 404),
    "tournaments/open/rounds/1/boards/1": (302, 403, 403, 404),
    **{f"series{path}": PUBLIC for path in ("", "/season", "/season/embed")},
    **{f"series/{path}": ORGANISERS for path in ("new", "season/edit")},
    **dict.fromkeys(("computer", "puzzles", "analysis", "editor"), (200, 200, 403, 200)),
    "puzzles/next": (422, 422, 403, 422),
    "notifications/settings": (302, 200, 200, 200),
    **dict.fromkeys(("service-worker.js", "tournaments.ics"), PUBLIC),
    **dict.fromkeys(("about", "arrival", "language", "help", "help/players/playing"), PUBLIC),
    "account/data": (302, 200, 200, 200),
    "notices/read": (405,) * 4,
    "favicon.ico": MOVED,
    "healthz": PUBLIC,
    "metrics": (403, 403, 403, 200),
    "guest": (405,) * 4,
    "register": (200, 302, 302, 302),
    "sign-in": PUBLIC,
    "sign-out": (302, 200, 200, 200),
    "account": (302, 200, 200, 200),
    "account/email": (302, 200, 200, 200),
    "account/name": (302, 200, 200, 200),
    "account/oauth/token/create": MOVED,
    "password": (302, 200, 200, 200),
    **{f"password/{page}": PUBLIC for page in ("forgot", "sent", "saved", "reset/MQ/spent")},
}

# For personal tokens: the scopes of which each message and route needs one.
EVERY = {"board:play", "bot:play", "challenge:read", "challenge:write"}
PLAYING = {"board:play", "bot:play"}
INVITING, READING = PLAYING | {"challenge:write"}, PLAYING | {"challenge:read"}
MESSAGE_SCOPES = {
    **dict.fromkeys(
        ("pong", "lobby.join", "room.join", "game.join", "chat.history", "table.watch"), EVERY
    ),
    **dict.fromkeys(("tournament.join", "boards.follow"), EVERY),
    **{f"game.{verb}": PLAYING for verb in ("takeback", "takeback_decline", "give_time")},
    **{
        f"game.{verb}": PLAYING
        for verb in ("move", "abort", "leaving", "resign", "draw", "decline")
    },
    **dict.fromkeys(("chat.say", "table.pair", "player.away"), PLAYING),
    "table.open": PLAYING,  # It invites nobody.
    **{f"table.{verb}": INVITING for verb in ("sit", "leave", "decline", "rematch")},
    **dict.fromkeys(
        ("report.send", "player.block", "player.unblock", "player.prefer"), frozenset()
    ),
}
ROUTE_SCOPES = {
    "GET /me": EVERY,
    **{route: set() for route in ("GET /alerts", "GET /push/key")},
    "DELETE /sessions": set(),
    "GET /daily/games": EVERY,
    "GET /daily/offers": READING,
    "GET /notifications": READING,
    "POST /daily/offers": PLAYING,  # It invites nobody.
    "POST /tournaments/{id}/entries": PLAYING,
}
NO_TOKEN = None
LICHESS_SCOPES = {
    "POST /api/token/test": NO_TOKEN,
    **{
        f"GET {path}": NO_TOKEN
        for path in (
            *("/api/user/{name}", "/api/user/{name}/rating-history", "/api/users/status"),
            *("/api/bot/online", "/api/player/top/{count}/{speed}"),
            *("/game/export/{id}", "/api/games/user/{name}"),
        )
    },
    **dict.fromkeys(("GET /api/account", "GET /api/account/playing"), EVERY),
    **dict.fromkeys(("GET /api/stream/event", "GET /api/challenge"), READING),
    **{
        f"POST /api/challenge/{path}": INVITING
        for path in ("{name}", "{id}/accept", "{id}/decline", "{id}/cancel")
    },
    "POST /api/board/seek": {"board:play"},
    "POST /api/bot/account/upgrade": {"bot:play"},
    **{
        f"{method} /api/{kind}/game/{path}": {f"{kind}:play"}
        for kind in ("board", "bot")
        for method, path in (
            *(("GET", "stream/{id}"), ("GET", "{id}/chat"), ("POST", "{id}/chat")),
            *(
                ("POST", f"{{id}}/{verb}")
                for verb in ("move/{uci}", "resign", "abort", "draw/{answer}", "takeback/{answer}")
            ),
        )
    },
}


@pytest.fixture
def people(site):
    people = {role: site.member(f"the_{role}" if role == "admin" else role) for role in ROLES[1:]}
    Player.objects.named("the_admin").update(is_staff=True, is_superuser=True)
    return people


def a_tournament():
    asked = terms.Terms(name="Open", system="round_robin", play="board", rated=True)
    id = terms.create(asked, CONSOLE, "open").id
    editing.create(editing.SeriesTerms(name="Season", tournaments=[id]), CONSOLE, "season")
    return id


def test_the_tables_cover_the_registries():
    routes = api.get_openapi_schema(path_prefix="/")["paths"]
    assert set(ROUTES) == {f"{method.upper()} {path}" for path in routes for method in routes[path]}
    assert set(MESSAGES) == set(MESSAGE_SCOPES) == set(socket_router.handlers)
    assert set(ROUTE_SCOPES) == {route for route, statuses in ROUTES.items() if statuses == OWN}
    assert set(LICHESS_SCOPES) == {f"{route.method} {route.path}" for route in LICHESS_ROUTES}

    def views(patterns):
        for each in patterns:
            if not hasattr(each, "url_patterns"):
                yield each.callback
            elif each.namespace not in ("admin", "api"):
                yield from views(each.url_patterns)

    resolver = get_resolver()
    tried = {
        resolver.resolve("/" + path.format(id="a")).func for path in PAGES if path != "healthz"
    }
    assert tried == set(views(resolver.url_patterns))


@pytest.mark.parametrize("type", socket_router.handlers)
def test_each_message_as_each_role(site, people, type):
    moves, fields, expected = MESSAGES[type]
    match = site.match(people["player"]).play(moves)
    offer = {"room": "main", "initial": 60, "increment": 0, "invite": "player"}
    names = {"game": match.id, "invitation": site.guest().tab().ask("table.open", **offer)["table"]}
    names["tournament"] = a_tournament()
    fields = {
        key: value.format(**names) if isinstance(value, str) else value
        for key, value in fields.items()
    }

    def answer(role):
        return (
            Tab(site, people[role].headers if role in people else {})
            .answer(type, **fields)
            .get("code", "ack")
        )

    before = match.game
    answers = {role: answer(role) for role in ROLES if role != "player"}
    assert match.game == before
    answers["player"] = answer("player")
    assert answers == dict(zip(ROLES, expected, strict=True))


def test_each_route_as_each_role(site, people):
    names = {"id": site.match(people["player"]).id, "name": "player", "n": 1, "board": 1}
    tournament = a_tournament()
    for route, expected in ROUTES.items():
        route = route.replace("series/{id}", "series/season")
        method, path = (
            route.replace("tournaments/{id}", f"tournaments/{tournament}").format(**names).split()
        )
        body = {"name": "newcomer" if path == "/accounts" else "stranger", "password": PASSWORD}
        body = QUESTIONS.get(path.removeprefix("/calculators/"), body)
        if path == "/results":
            body = {"games": [{"white": "player", "black": "stranger", "result": "1-0"}]}
        if path.startswith("/tournaments"):
            body = {"result": "1-0", "starts_at": None}
        if path.startswith("/series"):
            body = {"name": "Season", "tournaments": [tournament]}
        if path == "/daily/offers":
            body = {"room": "main", "days": 3}
        if path == "/tournaments":
            body = {"name": "Other", "system": "swiss", "play": "board", "rated": True}
        headers = [people[role].headers if role in people else {} for role in ROLES]
        statuses = tuple(
            site.call(method, path, json=body, headers=each).status_code for each in headers
        )
        assert statuses == expected, route


def test_each_page_as_each_role(site, people):
    id = site.match(people["player"]).id
    a_tournament()
    admin_pages = [
        f"admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.MODEL_ADMINS
    ]
    for path, expected in (PAGES | dict.fromkeys(admin_pages, (302, 302, 302, 200))).items():
        statuses = []
        for role in ROLES:
            site.http.cookies.clear()
            cookie = people[role].cookie if role in people else {}
            statuses.append(
                site.http.get(f"{site.url}/{path.format(id=id)}", headers=cookie).status_code
            )
        assert tuple(statuses) == expected, path


def test_the_model_admins_pass_djangos_checks():
    assert admin.site.check(None) == []


def test_each_page_that_we_add_to_the_admin_needs_its_own_permission(site, people):
    target = Player.objects.named("player").get().id
    staff = Player.objects.named("stranger").get()
    Player.objects.filter(id=staff.id).update(is_staff=True)
    for page in admin.PAGES:

        def status(role, path=page.route):
            url = f"{site.url}/admin/{re.sub('<.+?>', str(target), path)}"
            site.http.cookies.clear()
            return site.http.get(url, headers=people[role].cookie).status_code

        staff.user_permissions.clear()
        assert (status("player"), status("stranger")) == (302, 403), page.route
        staff.user_permissions.add(Permission.objects.get(codename=page.permission.split(".")[1]))
        if page.name in ("download-backup", "mail"):  # No permission is enough for these.
            assert (status("stranger"), status("admin")) == (403, 200)
        else:
            assert status("stranger") in (200, 302, 405), page.route


@pytest.fixture
def bearers(site):
    """Headers with a token of each single scope, with a revoked one, and with none."""
    owner = Player.objects.named(site.member("owner").name).get()
    made = {scope: personal_tokens.make_personal(owner, scope, [scope]) for scope in EVERY}
    made["revoked"] = personal_tokens.make_personal(owner, "revoked", EVERY)
    personal_tokens.revoke_personal(owner, owner.tokens.get(name="revoked").id)
    return {"missing": {}} | {key: {"Authorization": f"Bearer {it}"} for key, it in made.items()}


def test_each_message_with_each_scope(site, bearers):
    """The tokens are a person's, for whom `bot:play` plays nothing."""
    tabs = {scope: Tab(site, bearers[scope]) for scope in EVERY}
    for type, scopes in MESSAGE_SCOPES.items():
        fields = {
            key: "none" if "{" in str(value) else value for key, value in MESSAGES[type][1].items()
        }
        answers = {scope: tab.answer(type, **fields) for scope, tab in tabs.items()}
        refused = {key for key, it in answers.items() if "token may not" in it.get("message", "")}
        assert EVERY - refused == (scopes if scopes == EVERY else scopes - {"bot:play"}), type
    with pytest.raises(InvalidStatus):
        Tab(site, bearers["revoked"])


def test_each_route_with_a_missing_a_revoked_and_each_scoped_token(site, bearers):
    parts = {"name": "owner", "count": 1, "speed": "blitz", "uci": "e2e4", "answer": "yes"}
    ours = {route.replace(" ", " /api/v1"): scopes for route, scopes in ROUTE_SCOPES.items()}
    for route, scopes in (ours | LICHESS_SCOPES).items():
        method, path = route.format(id="none", **parts).split()

        def verdict(headers, method=method, path=path):
            site.http.cookies.clear()
            body = {"room": "main", "days": 3} if path.endswith("/daily/offers") else None
            with site.http.stream(method, site.url + path, headers=headers, json=body) as response:
                if response.status_code == 403:
                    return "scope" if b"token" in response.read() else "let in"
                return "who?" if response.status_code == 401 else "let in"

        assert {key: verdict(headers) for key, headers in bearers.items()} == {
            "missing": "let in" if scopes is NO_TOKEN else "who?",
            "revoked": "let in" if path == "/api/token/test" else "who?",
            **{key: "let in" if scopes is NO_TOKEN or key in scopes else "scope" for key in EVERY},
        }, route

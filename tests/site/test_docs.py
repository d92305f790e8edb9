import argparse
import re
import subprocess
import sys
from pkgutil import resolve_name

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import reverse

from chessdada.api import api, socket_router
from chessdada.live.sockets.messages import Message
from chessdada.players.models import Player
from chessdada.site.club_menu import SECTIONS
from games.models import Game
from tests.club.organising import confirm, enrol, group_called
from tests.harness.clients import PATIENCE, submit
from tests.harness.served import PACKAGES, ROOT
from tests.lichess.programs import ROUTES as LICHESS_ROUTES
from tests.promises.test_released_migrations import RELEASES, git

API = (ROOT / "docs" / "api.md").read_text()
SETTINGS = (ROOT / "docs" / "settings.md").read_text()
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_api_example_plays_its_move(site):
    opponent = site.guest().tab()
    opponent.ask("room.join", room="casual")
    example = re.search(r"```python\n(.+?)```", API, re.S)[1].replace(":8000", f":{site.port}")
    with subprocess.Popen(
        [sys.executable, "-c", example], stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            while not (tables := opponent.take("room.diff")["tables"]):
                pass
            opponent.ask("table.sit", table=tables[0]["id"])
            assert run.communicate(timeout=PATIENCE)[0] == "e4\n"
        finally:
            run.kill()


def types_sent_by_the_server(kind=Message):
    for struct in kind.__subclasses__():
        if not (tag := struct.__struct_config__.tag).startswith("_"):
            yield tag
        yield from types_sent_by_the_server(struct)


def test_every_socket_message_is_documented():
    resolve_name("chessdada.services")  # It imports every module that defines a message.
    types = {*socket_router.handlers, *types_sent_by_the_server()} - {"error"}
    assert {type for type in types if not re.search(rf"`{type}[ `]", API)} == set()


def test_every_setting_is_documented():
    sources = [ROOT / "chessdada" / name for name in ("settings.py", "ops/environment.py")]
    read = set(
        re.findall(
            r'"(CHESSDADA_\w+|DATABASE_URL|REDIS_URL)"', "".join(f.read_text() for f in sources)
        )
    )
    documented = re.findall(r"^\| `([A-Z_]+)`", SETTINGS, re.M)
    assert read == set(documented)


def test_the_documented_defaults_are_the_real_ones(served):
    defaults = dict(re.findall(r"^\| `(CHESSDADA_\w+)` \| `([^`]+)` \|", SETTINGS, re.M))
    site = served()
    del site.environment["CHESSDADA_RATE_LIMITS"]
    unset, given = (site.run("diffsettings", **each).stdout for each in ({}, defaults))
    pattern = r"^(DEBUG|TIME_ZONE|RATE_LIMITS|\w+_SECONDS) = '?([\w/]+)"
    assert re.findall(pattern, unset, re.M) == re.findall(pattern, given, re.M) != []
    assert len(defaults) == 5, "Add the new setting to the pattern."


def options_of(name):
    """The options of a command, without the hidden ones and those that every command has."""
    usual = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    actions = load_command_class(get_commands()[name], name).create_parser("", name)._actions
    own = [each for each in actions if each.dest not in usual and each.default != argparse.SUPPRESS]
    return {flag for each in own for flag in each.option_strings if flag.startswith("--")}


def test_every_command_is_documented_with_its_options():
    commands, _, importing = SETTINGS.partition("### Import options")
    rows = dict(re.findall(r"^\| `([a-z_]+)([^`]*)`", commands, re.M))
    ours = {name for name, app in get_commands().items() if app.split(".")[0] in PACKAGES}
    assert set(rows) == ours
    for name in ("import_players", "import_results"):
        rows[name] += "".join(
            re.findall(
                rf"(?m)^(?:chessdada {name}|\| Both|\| `{name}`)[^#\n]*?(?:#|` \| [A-Z]|$)",
                importing,
            )
        )
    # These have Django's options.
    for name in ours - {"createsuperuser", "makemessages", "migrate", "runserver"}:
        assert set(re.findall(r"--[\w-]+", rows[name])) == options_of(name), name


def routes_in_tables(page):
    """The routes, such as `GET /me`, that the first column of a page's tables spells out."""
    first_cells = " ".join(re.findall(r"^\| (.+?) \|", page, re.M))
    return set(re.findall(r"`([A-Z]+ /[^`?]+)[^`]*`", first_cells))


def test_our_routes_are_exactly_those_in_the_tables():
    routes = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, operations in api.get_openapi_schema()["paths"].items()
        for method in operations
    }
    assert routes == routes_in_tables(API) != set()


def public_python_names(page):
    rows = re.findall(r"^\| `([a-z_.]+)` \| (`.+?) \|", page, re.M)
    return {f"{module}:{name}" for module, cell in rows for name in re.findall(r"`(.+?)`", cell)}


def test_a_released_python_name_goes_only_with_an_upgrade_step():
    released = public_python_names("\n".join(git("show", f"{RELEASES['0.2']}:docs/promises.md")))
    gone = released - public_python_names((ROOT / "docs/promises.md").read_text())
    changelog = (ROOT / "CHANGELOG.md").read_text()
    assert released
    assert [name for name in gone if f"`{name.partition(':')[0]}" not in changelog] == []


def test_the_public_python_names_exist():
    names = public_python_names((ROOT / "docs/promises.md").read_text())
    assert len(names) > 10
    assert all(callable(resolve_name(name)) for name in names)


def test_the_lichess_routes_are_exactly_those_in_the_table():
    documented = routes_in_tables((ROOT / "docs" / "lichess.md").read_text())
    # One sentence below the table gives a bot the same game routes as a person.
    documented |= {route.replace("/api/board/game/", "/api/bot/game/") for route in documented}
    assert {f"{route.method} {route.path}" for route in LICHESS_ROUTES} == documented != set()


def labels_in(*patterns):
    """The names of buttons and pages in these files. A bold sentence is a warning, not a name."""
    pages = [page for pattern in patterns for page in (ROOT / "docs").glob(pattern)]
    told = " ".join(page.read_text() for page in pages)
    return {" ".join(bold.split()) for bold in told.split("**")[1::2] if not bold.endswith(".")}


def test_the_buttons_and_pages_that_players_and_tournament_organisers_are_sent_to_exist():
    """Many of them show only at one moment of a game or a round, so this reads the source."""
    labels = labels_in("players/*.md", "organisers/tournaments.md")
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.*")]
    source = " ".join(
        file.read_text()
        for file in files
        if file.suffix in (".html", ".js", ".py") and "vendor" not in file.parts
    )
    assert {
        label
        for label in labels
        if not re.search(rf"[>}}\"',]\s*{re.escape(label)}\s*[<{{\"',]", source)
    } == set()
    assert len(labels) > 30


def test_the_buttons_and_pages_that_admins_are_sent_to_are_there(site, admin):
    labels = labels_in(
        *("admins/*.md", "organisers/members.md", "organisers/results.md"),
        *("reference/*.md", "deploy.md", "maintenance.md"),
    )
    tal = site.member("Tal")
    site.adjust(tal, 1500)
    player = Player.objects.named(tal.name).get()
    game = {"date": "2025-03-14", "white-1": "Tal", "black-1": "admin", "result-1": "1-0"}
    paths = ["/admin/", "/admin/ratings/entry/", f"/admin/players/player/{player.id}/change/"]
    paths += [reverse(pages[0].view) for pages in SECTIONS.values()]
    shown = admin.get("/organise").text  # Its first steps are gone once there is a result.
    confirm(admin, submit(admin, "/results/new", **game))
    enrol("AdaL", "Ada Lind", "5B")
    paths += [Game.objects.get().get_absolute_url(), group_called("5B").get_absolute_url()]
    shown += "".join(admin.get(path).text for path in paths)
    assert {
        label for label in labels if not re.search(rf">\s*{label}\s*<|\"{label}\"", shown)
    } == set()
    assert len(labels) > 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_between_pages_resolves(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.is_file(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[0].read_text()


@pytest.mark.parametrize("name", ["flags.md", "promises.md"])
def test_a_python_example_prints_what_its_comment_says_and_needs_no_settings(name):
    example = re.search(r"```python\n(.+?)```", (ROOT / "docs" / name).read_text(), re.S)[1]
    script = f"{example}from django.conf import settings; print(settings.configured)"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.split() == [re.search(r"^print.+# (\w+)", example, re.M)[1], "False"]


def test_a_refusal_needs_no_settings():
    script = "from games.rules.position import Position; Position.of().legal('e2e5')"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.stderr.endswith("Refusal: “e2e5” is not a legal move here.\n")

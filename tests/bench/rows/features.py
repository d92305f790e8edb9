"""Times the pages, routes, socket messages and commands on a small and a large site."""

import statistics
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

from tests.bench import servers
from tests.bench.figures import verdict
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, submit

ENTRIES = (10_000, 300_000)
SHOWN, QUICK_MS = 25, 25
A_MONTH_AGO = datetime.now(UTC).date() - timedelta(days=30)
LEDGER, GAMES = "/admin/ratings/entry/", "/admin/games/game/"
PAGES = [
    *("/", "/rooms/main", "/players/player7", "/games/{game}", "/notifications", "/account"),
    *("/ratings", "/calculators", "/daily", "/puzzles", "/analysis", "/help/players/playing"),
    *("/members", "/members?q=pupil", "/members/player7", "/results", "/results/new", "/roster"),
    *("/organise", "/organise/names?typed=pu", "/organise/registered", "/slips", "/groups"),
    *(f"/groups/class-1{part}" for part in ("", "/chat", "/members.csv", "/year-end")),
    *(f"/rating-list{query}" for query in ("", "?played=leaderboard", "?group=class-1")),
    *(f"/rating-list?{query}" for query in ("sort=name", "sort=change", f"on={A_MONTH_AGO}")),
    *("/tournaments", "/tournaments?player=player7", "/tournaments/new", "/tournaments.ics"),
    *(f"/tournaments/event1?view={view}" for view in ("standings", "pairings", "crosstable")),
    *("/tournaments/event1/projector", "/series", "/series/{series}", "/account/data"),
    *("/admin/", "/admin/players/player/", "/admin/players/player/8/change/", LEDGER, GAMES),
    *(f"/admin/{page}/" for page in ("health", "pool", "boosting", "engine-use")),
    *(f"{LEDGER}?{query}" for query in ("player=player7", "opponent=player7", "kind=void")),
    *(f"{GAMES}?{query}" for query in ("player=player7", "state=voided", "reason=repetition")),
]
MESSAGES = [
    ("lobby.join", {}),
    ("room.join", {"room": "main"}),
    ("tournament.join", {"tournament": "event1"}),
    ("player.block", {"name": "player7"}),
    ("player.prefer", {"hides_ratings": False}),
]


def _routes(site, ids):
    """Yields the API's routes that read, from its own description."""
    for path, methods in site.get("/openapi.json")["paths"].items():
        if "get" in methods and (kind := path.split("/")[3]) != "tables":
            yield path, path.format(id=ids.get(kind), name="player7", n=1)


def _features(site, stack):
    """Returns a function for each feature, and how many times it should be timed."""
    admin = stack.enter_context(site.browser())
    submit(admin, "/admin/login/", username="admin", password=PASSWORD)
    person, backups = site.sign_in("admin"), count()
    events = {"name": "Season", "tournaments": [f"event{number}" for number in range(10)]}
    series = person.call("POST", "/series", json=events).json()["id"]
    game, tab = site.match().play(SCHOLARS_MATE).id, person.tab()

    def get(path):
        admin.get(path, timeout=120).raise_for_status()

    def run(*command):
        site.run(*command).check_returncode()

    get("/api/v1/pool")  # It waits until the server has summed the new ledger.
    paths = {page: page.format(game=game, series=series) for page in PAGES}
    paths |= _routes(site, {"games": game, "series": series, "tournaments": "event1"})
    quick = {name: partial(get, path) for name, path in paths.items()}
    quick |= {f"socket {kind}": partial(tab.ask, kind, **fields) for kind, fields in MESSAGES}
    quick["socket hello"] = lambda: person.tab().close()
    commands = {
        "audit_ratings": partial(run, "audit_ratings"),
        "adjust_rating": partial(run, "adjust_rating", "player8", "1500", "--reason=Grade"),
        "backup": lambda: run("backup", f"backup-{next(backups)}"),
    }
    return {name: (use, 5) for name, use in quick.items()} | {
        f"command {name}": (use, 1) for name, use in commands.items()
    }


def _milliseconds(use, times):
    def once():
        began = time.perf_counter()
        use()
        return (time.perf_counter() - began) * 1000

    return statistics.median(once() for _ in range(times))


async def features(options):
    """The time that an admin waits for each feature, slowest first."""
    with ExitStack() as stack:
        made = (servers.ours(options.checkout, 2, entries=each, club=True) for each in ENTRIES)
        sites = [stack.enter_context(each).processes[0] for each in made]
        small, large = (_features(site, stack) for site in sites)
        times = {name: [_milliseconds(*each[name]) for each in (small, large)] for name in small}
    print(f"  {ENTRIES[0]:>9,} {ENTRIES[1]:>9,} entries, in ms")
    for name in sorted(times, key=lambda name: -times[name][1])[:SHOWN]:
        print("  {:9,.0f} {:9,.0f}".format(*times[name]), name)
    quick = sum(on_large < QUICK_MS for _, on_large in times.values())
    print(f"  {quick} of {len(times)} take under {QUICK_MS} ms on the large site")
    waits = [on_large for name, (_, on_large) in times.items() if not name.startswith("command")]
    verdict("the slowest page, route or message", max(waits), 300, " ms")

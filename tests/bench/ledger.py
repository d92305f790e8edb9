"""Times pages on a site of 100,000 ledger entries and on one of 1,000,000, turn about.

Both have the same 1,000 regulars and the same games a day, so every history is ten times as long.
The larger also has ten times the other members, the groups and the tournaments.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.bench import club_history
from tests.bench.machine import resident_kb
from tests.harness.clients import PASSWORD, submit
from tests.harness.served import ROOT, Served

PLAYERS = 1000
OPENINGS = ("C50 Italian Game", "B20 Sicilian Defense", "D06 Queen's Gambit", "C00 French Defense")
MINUTES_A_GAME = 3
A_MONTH_AGO = (datetime.now(UTC) - timedelta(days=30)).date()
LEDGER, GAMES = "/admin/ratings/entry/", "/admin/games/game/"
PAGES = [
    "/players/player7",
    "/rating-list?played=leaderboard",
    *("/", "/members", "/rating-list", "/results", "/organise", "/daily", "/tournaments"),
    *("/rating-list?sort=name", "/rating-list?sort=change", "/rating-list?group=class-1"),
    *("/members?q=pupil", "/groups/class-1", "/results/new", "/tournaments?player=player7"),
    *("/organise/names?typed=pu", "/organise/names?typed=player77"),
    *(f"/tournaments/event1?view={view}" for view in ("standings", "pairings", "crosstable")),
    *(f"/api/v1/{path}" for path in ("members", "groups", "rating-list", "tournaments")),
    "/admin/",
    "/admin/players/player/",
    "/admin/players/player/8/change/",
    LEDGER,
    *(f"{LEDGER}?{query}" for query in ("player=player7", "opponent=player7", "kind=void")),
    f"{LEDGER}?since={A_MONTH_AGO}&until={A_MONTH_AGO}",
    *(f"{LEDGER}?{query}" for query in ("room=main", "size=20", "size=100")),
    GAMES,
    *(f"{GAMES}?{query}" for query in ("player=player7", "state=voided", "reason=repetition")),
]


def fill(entries):
    """Results go through the real ledger's arithmetic, but are stored in bulk and have no moves."""
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import transaction

    from chessdada.players.models import Player
    from games.models import Game
    from ratings import ledger
    from ratings.models import Entry

    call_command("migrate", verbosity=0)
    players = Player.objects.bulk_create(Player(username=f"player{n}") for n in range(PLAYERS))
    Player.objects.create_superuser("admin", PASSWORD)
    draft, games = ledger.Draft({player.id: player for player in players}), []
    chance, now = random.Random(1), datetime.now(UTC)
    for left in range(entries // 2, 0, -1):
        white, black = chance.sample(players, 2)
        at = now - timedelta(minutes=MINUTES_A_GAME * left)
        terms = {"room": "main", "rated": True, "initial": 300, "increment": 0}
        ending = {"result": chance.choice(["1-0", "0-1"]), "reason": "resignation", "ended_at": at}
        sides = {"white": white, "white_rating": white.rating, "white_games": white.games}
        sides |= {"black": black, "black_rating": black.rating, "black_games": black.games}
        games.append(Game(f"{chance.getrandbits(64):x}", started_at=at, **terms, **ending, **sides))
        games[-1].opening = chance.choice(OPENINGS)  # The first release has no such field.
        ledger.draft_game(draft, games[-1])
        if left % 10_000 == 1:
            with transaction.atomic():
                Game.objects.bulk_create(games)
                Entry.objects.bulk_create(draft.entries)
            games.clear()
            draft.entries.clear()
    Player.objects.bulk_update(players, Player.LEDGER_FIELDS)


def milliseconds(browser, page):
    began = time.perf_counter()
    browser.get(page).raise_for_status()
    return (time.perf_counter() - began) * 1000


def export(site, browser):
    """The rows in the whole ledger's CSV, and the most that the server grew meanwhile."""
    before = most = resident_kb(site.process.pid)
    rows = -1
    with browser.stream("GET", f"{LEDGER}spreadsheet.csv") as response:
        for chunk in response.iter_bytes(1 << 20):
            rows += chunk.count(b"\n")
            most = max(most, resident_kb(site.process.pid))
    return f"{rows:,} rows, memory +{(most - before) / 1024:.1f} MB"


def compare(folder, sizes, repeats):
    with ExitStack() as stack:
        sites, browsers = [], []
        for size in sizes:
            (folder / str(size)).mkdir(exist_ok=True)
            sites.append(site := Served(folder / str(size)))
            if not (site.folder / "data").exists():
                command = [sys.executable, "-m", __spec__.name, "--fill", str(size), "--club"]
                subprocess.run(command, cwd=ROOT, env=site.environment, check=True)
            stack.callback(site.kill)
            browsers.append(stack.enter_context(site.start().browser()))
            submit(browsers[-1], "/admin/login/", username="admin", password=PASSWORD)
        print(f"| Page | {sizes[0]:,} entries, ms | {sizes[1]:,} | Ratio |\n|---|---|---|---|")
        for page in PAGES:
            runs = [[milliseconds(each, page) for each in browsers] for _ in range(repeats)]
            small, large = map(statistics.median, zip(*runs, strict=True))
            print(f"| `{page}` | {small:.0f} | {large:.0f} | {large / small:.2f} |", flush=True)
        for site, browser in zip(sites, browsers, strict=True):
            print("Export:", export(site, browser), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000, help="of the smaller site")
    parser.add_argument("--repeats", type=int, default=21)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the sites for reuse")
    parser.add_argument("--fill", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--club", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.fill:
        os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
        fill(options.fill)
        if options.club:
            club_history.add(options.fill)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sizes = (options.entries, 10 * options.entries)
            compare(options.keep or Path(scratch), sizes, options.repeats)

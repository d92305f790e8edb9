"""A large club brings its members and its past results, while games are being played."""

import asyncio
import html
import math
import re
from datetime import date, timedelta
from functools import partial
from itertools import product
from random import Random
from urllib.parse import urlencode

from tests.bench import bullet, fairness, loads, servers
from tests.bench.figures import verdict
from tests.bench.web import Browser, WrongAnswer
from tests.harness.clients import PASSWORD

MEMBERS, RESULTS = 5000, 20_000
PUBLIC = {"CHESSDADA_AUDIENCE": "public"}  # Otherwise the roster would close the site.
HIDDEN_FIELD = re.compile(r'<input (?:type="hidden"|class="handle") name="(.+?)" value="(.*?)"')
HOLDS = re.compile(r'<option value="([A-Z_]+)" selected')


def files():
    """A roster with full names, classes and ratings, and a season of results between them."""
    rng, syllables = Random(1), ["ba", "dé", "ki", "lo", "mü", "na", "pe", "ri", "so", "tu"]
    words = ["".join(each).title() for each in product(syllables, repeat=4)]
    names = [f"{rng.choice(words)[:4]} {family}" for family in rng.sample(words, MEMBERS)]
    roster = [f"{name};Class {n // 30};{rng.randrange(600, 2200)}" for n, name in enumerate(names)]
    days = [date(2025, 1, 1) + timedelta(days=7 * week) for week in range(40)]
    results = [
        ";".join([str(rng.choice(days)), *rng.sample(names, 2), rng.choice(["1-0", "0-1", "="])])
        for _ in range(RESULTS)
    ]
    return "\n".join(["Name;Class;Rating", *roster]), "\n".join(
        ["date;white;black;result", *results]
    )


async def moving_in(options):
    """5,000 members and then 20,000 results are imported: on the pages, and by the commands."""
    roster, results = files()
    for way in (each for each in ("pages", "commands") if options.beside in each):
        with servers.ours(options.checkout, bullet.PLAYERS, limits="on", **PUBLIC) as server:
            (site,) = server.processes
            making = ("createsuperuser", "--noinput", "--username", "founder")
            site.run(*making, DJANGO_SUPERUSER_PASSWORD=PASSWORD).check_returncode()
            for what, text, page, command, done, most in (
                ("members", roster, "/roster", "import_players", MEMBERS, 300),
                ("results", results, "/results/new", "import_results", RESULTS, 120),
            ):
                print(f"  {what}, by the {way}:")
                (file := site.folder / f"{what}.csv").write_text(text)
                program = [*site.program, command, str(file)]
                load = (
                    (_by_page, page, text) if way == "pages" else (_run, program, site.environment)
                )
                outcomes, games = await fairness.measure(server, options.scripts, *load, done)
                fairness.judge_beside_a_job(games)
                verdict(f"{done:,} {what}", max(outcomes.seconds, default=math.inf), most, " s")


async def _by_page(url, begin, page, text, rows):
    """Times the preview and the import together."""
    browser = Browser(url, "127.0.0.2")

    async def send(path, shown, **fields):
        hidden = [(name, html.unescape(value)) for name, value in HIDDEN_FIELD.findall(shown.text)]
        form = urlencode(
            [*hidden, ("holds", HOLDS.findall(shown.text)), *fields.items()], doseq=True
        )
        return await browser.post(path, "application/x-www-form-urlencoded", form.encode())

    async def bring():
        preview = await send(page, await browser.get(page), pasted=text)
        _check_progress((await send(page, preview.expect(200), confirm="")).expect(200).text, rows)

    (
        await send("/sign-in", await browser.get("/sign-in"), name="founder", password=PASSWORD)
    ).expect(302)
    await begin()
    return await loads.together([bring()], patience=900)


async def _run(url, begin, program, environment, rows):
    async def bring():
        start = partial(asyncio.create_subprocess_exec, *program, env=environment)
        command = await start(stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE)
        _check_progress((await command.communicate())[1].decode(), rows)

    await begin()
    return await loads.together([bring()], patience=900)


def _check_progress(said, rows):
    if not all(f"{done:,} of {rows:,}" in said for done in (rows // 2, rows)):
        raise WrongAnswer("it did not show its progress to the end")

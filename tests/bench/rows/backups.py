"""The site saves its daily backup while games are being played."""

import asyncio
from contextlib import ExitStack

from tests.bench import bullet, fairness, loads, servers
from tests.harness.services import Postgres

ENTRIES = 200_000


async def backups(options):
    """The daily backup of a site with 200,000 ledger entries, on SQLite and on PostgreSQL."""
    for database in (each for each in ("sqlite", "postgresql") if options.beside in each):
        with ExitStack() as stack:
            url = stack.enter_context(Postgres()).new_database() if database == "postgresql" else ""
            terms = {"entries": ENTRIES, "limits": "on", "DATABASE_URL": url}
            server = stack.enter_context(servers.ours(options.checkout, bullet.PLAYERS, **terms))
            folder = server.processes[0].folder / "data" / "backups"
            print(f"  on {database}:")
            _, games = await fairness.measure(server, options.scripts, _until_saved, folder)
            fairness.judge_beside_a_job(games)
            (file,) = folder.iterdir()
            print(f"  the backup has {file.stat().st_size / 1e6:,.0f} MB")


async def _until_saved(url, begin, folder):
    """Waits for the first backup, which the server begins 20 s after its start, and times it."""

    async def wait_for(pattern):
        while not any(folder.glob(pattern)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    await begin()
    async with asyncio.timeout(60):
        await wait_for(".*.draft")
    return await loads.together([wait_for("*.sqlite3")], patience=900)

"""What goes on beside the games. Each is a process of its own, which stops when its input closes.

Once ready they run at a low priority, since real ones would be on other machines.
"""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager

import httpx
import uvloop

from tests.bench import people
from tests.bench.sockets import connect
from tests.harness.clients import PASSWORD, submit
from tests.harness.served import ROOT

FIRST_PLAYER = 1000  # Those before are at the boards.
LOBBY = 10_000
SIGN_INS = 100
MAX_SECONDS = 900


async def lobby(url, ready):
    turn = asyncio.Semaphore(200)

    async def come(player):
        async with turn:
            socket = await connect(url, player)
            socket.send("lobby.join")
            return socket

    crowd = await asyncio.gather(*map(come, range(FIRST_PLAYER, FIRST_PLAYER + LOBBY)))
    for socket in crowd:
        await socket.ask("pong", n=0)
    ready(lambda: f"{sum(not each.transport.is_disconnected for each in crowd):,} stayed")
    await asyncio.Future()


async def export(url, ready):
    with httpx.Client(base_url=url, trust_env=False) as browser:
        submit(browser, "/admin/login/", username="admin", password=PASSWORD)
    rows, began = 0, time.monotonic()
    ready(lambda: f"{rows / (time.monotonic() - began):,.0f} rows a second")
    async with httpx.AsyncClient(base_url=url, cookies=browser.cookies, trust_env=False) as admin:
        while True:
            async with admin.stream("GET", "/admin/ratings/entry/spreadsheet.csv") as response:
                async for chunk in response.raise_for_status().aiter_bytes():
                    rows += chunk.count(b"\n")


async def sign_ins(url, ready):
    statuses = []
    ready(lambda: f"{statuses.count(200)} signed in, {len(statuses) - statuses.count(200)} refused")

    async def sign_in(player):
        body = {"name": people.name(player), "password": PASSWORD}
        statuses.append((await client.post("/api/v1/sessions", json=body)).status_code)

    limits = httpx.Limits(max_connections=None)
    while True:
        async with httpx.AsyncClient(
            base_url=url, timeout=None, limits=limits, trust_env=False
        ) as client:
            await asyncio.gather(*map(sign_in, range(FIRST_PLAYER, FIRST_PLAYER + SIGN_INS)))


@asynccontextmanager
async def running(nuisance, url, reports):
    """What it has to say at its end is added to `reports`."""
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    command = (sys.executable, "-m", __spec__.name, nuisance.__name__, url)
    process = await asyncio.create_subprocess_exec(*command, cwd=ROOT, **pipes)
    try:
        assert await process.stdout.readline(), f"The {nuisance.__name__} failed."
        yield
    finally:
        process.stdin.close()
        reports.append((await process.stdout.read()).decode().strip())
        assert await process.wait() == 0


async def main(nuisance, url):
    def ready(report):
        def stop():
            print(report(), flush=True)
            os._exit(0)

        os.nice(10)
        print("Ready", flush=True)
        asyncio.get_running_loop().add_reader(sys.stdin, stop)

    async with asyncio.timeout(MAX_SECONDS):
        await nuisance(url, ready)


if __name__ == "__main__":
    uvloop.run(main(globals()[sys.argv[1]], sys.argv[2]))

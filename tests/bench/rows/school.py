"""300 pupils on one address do the same thing at the same moment."""

import asyncio
import math
import re
from urllib.parse import urlencode, urljoin

from tests.bench import bullet, fairness, loads, people, servers
from tests.bench.figures import verdict
from tests.bench.sockets import connect
from tests.bench.web import Browser, WrongAnswer
from tests.harness.clients import PASSWORD

PUPILS = range(bullet.PLAYERS, bullet.PLAYERS + 300)
SCHOOL = "127.0.0.2"
OPEN_FILES = 256  # macOS's default
LINKED_FILE = re.compile(r'(?:href|src)="(/static/[^"]+)"')
IMPORTED_MODULE = re.compile(r'\b(?:from|import)\s*"(\.[^"]+\.js)"')
FORM_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="(\w+)"')


async def classroom(options):
    """300 pupils open the lobby together, on a server started under `ulimit -Sn 256`."""
    with servers.ours(options.checkout, bullet.PLAYERS, limits="on", files=OPEN_FILES) as server:
        pupils, _ = await fairness.measure(server, options.scripts, _open_lobbies)
        verdict("pupils without the whole page", len(PUPILS) - len(pupils.seconds), 0, "")


async def _open_lobbies(url, begin):
    imports = {}  # by module; the pupils share it so that each module is read only once

    async def open_lobby(browser):
        asked_for = set()

        async def fetch_all(paths):
            asked_for.update(new := set(paths) - asked_for)
            await asyncio.gather(*map(fetch, new))

        async def fetch(path):
            file = (await browser.get(path)).expect(200)
            if path not in imports:
                found = IMPORTED_MODULE.findall(file.text) if path.endswith(".js") else []
                imports[path] = [urljoin(path, each) for each in found]
            await fetch_all(imports[path])

        await fetch_all(LINKED_FILE.findall((await browser.get("/")).expect(200).text))
        assert any(imports.values()), "The page's modules were not found."
        socket = await connect(url, address=SCHOOL)
        await asyncio.gather(socket.ask("room.join", room="main"), socket.ask("lobby.join"))

    browsers = [Browser(url, SCHOOL) for _ in PUPILS]
    await begin()
    return await loads.together(map(open_lobby, browsers), patience=60)


async def sign_ins(options):
    """300 pupils sign in together through the form, and then again with PBKDF2 hashes."""
    for hashes in (each for each in people.HASHES if options.beside in each):
        print(f"  with {hashes} hashes:")
        with servers.ours(options.checkout, PUPILS.stop, limits="on", hashes=hashes) as server:
            pupils, _ = await fairness.measure(server, options.scripts, _sign_all_in)
            verdict("pupils who did not get in", len(PUPILS) - len(pupils.seconds), 0, "")
            if hashes == "default":
                last = math.inf if pupils.failures else max(pupils.seconds)
                verdict("the last pupil", last, 20, " s")


async def _sign_all_in(url, begin):
    """Times each pupil from asking for the form until the next page shows them signed in."""

    async def sign_in(pupil):
        browser, name = Browser(url, SCHOOL), people.name(pupil)
        token = FORM_TOKEN.search((await browser.get("/sign-in")).expect(200).text)[1]
        form = urlencode({"csrfmiddlewaretoken": token, "name": name, "password": PASSWORD})
        answer = await browser.post("/sign-in", "application/x-www-form-urlencoded", form.encode())
        page = await browser.get(answer.expect(302).headers["location"])
        if f'data-player="{name}"' not in page.expect(200).text:
            raise WrongAnswer("not signed in")

    await begin()
    return await loads.together(map(sign_in, PUPILS), patience=300)

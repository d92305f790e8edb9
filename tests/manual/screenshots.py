"""Takes the manual's screenshots from a new demo site. Run it with `make screenshots`."""

import io
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import chromium

ROOT = Path(__file__).parents[2]
IMAGES = ROOT / "docs" / "images"
WIDTH = 1040
OPENING = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O a6"
ROSTER = """\
Surname,Forename,Class,Rating
Wójcik,Łucja,5B,1450
Smith,Oliver,5B,
Okafor,Chidi,5B,
García,Inés,5B,
"""


@contextmanager
def demo() -> Iterator[tuple[str, str]]:
    """Run the demo, and give its address and its admin's password."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-u", "manage.py", "demo", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = ""
            for line in server.stdout or ():
                printed += line
                if found := re.search(r"password (\w+).+ is at (\S+)", printed, re.S):
                    yield found[2], found[1]
                    return
            raise SystemExit(f"The demo did not start.\n{printed}")
        finally:
            server.send_signal(signal.SIGINT)


def window(browser: Browser, url: str) -> Page:
    return browser.new_page(base_url=url, locale="en-GB", reduced_motion="reduce")


def save(page: Page, name: str, height: int, *, masthead: bool = False) -> None:
    """Save this much of the top of a page, without the masthead unless it is asked for."""
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # Boards and charts draw themselves again after a resize.
    png = page.locator("html" if masthead else "main").screenshot()
    image = Image.open(io.BytesIO(png))
    top = image.crop((0, 0, image.width, min(height, image.height)))
    top.save(IMAGES / f"{name}.webp", quality=80, method=6)
    print(f"Saved {name}.webp")


def press(page: Page, name: str) -> None:
    button = page.get_by_role("button", name=name, exact=True)
    button.or_(page.get_by_role("link", name=name, exact=True)).first.click()


def play_a_game(browser: Browser, url: str) -> None:
    white, black = window(browser, url), window(browser, url)
    for page, name in ((white, "Ada"), (black, "Ben")):
        page.request.post("/api/v1/accounts", data={"name": name, "password": "otter-plum-kite"})
        page.goto("/")
    white.locator("main summary").first.click()
    white.locator("[name=color]").select_option("white")
    press(white, "Open table")
    black.get_by_role("button", name="Sit", exact=True).wait_for()
    save(black, "lobby", 690, masthead=True)
    press(black, "Sit")
    for page in (white, black):
        page.locator("#board.manipulable").wait_for()
    for ply, move in enumerate(OPENING.split()):
        mover, other = (black, white) if ply % 2 else (white, black)
        mover.keyboard.type(move, delay=50)
        mover.keyboard.press("Enter")
        other.locator("#moves button").nth(ply).wait_for()
    white.reload()  # This closes the box for typing moves.
    save(white, "game", 680, masthead=True)


def look_at_a_profile(page: Page) -> None:
    page.goto("/players/ForkFerret")
    save(page, "profile", 560)


def look_at_daily_games(page: Page) -> None:
    page.goto("/daily")
    save(page, "daily", 580)


def organise(page: Page) -> None:
    page.goto("/groups/juniors")
    save(page, "group", 745)
    page.goto("/results/new")
    page.locator("[name=white-1]").fill("PawnPuffin")
    page.locator("[name=black-1]").fill("BackRankYak")
    page.locator("label:has([name=result-1])").first.click()
    save(page, "results", 462)
    page.goto("/tournaments")
    page.get_by_role("link", name="Club Championship").first.click()
    save(page, "tournament", 680)
    page.goto("/roster")
    page.locator("[name=pasted]").fill(ROSTER)
    press(page, "Preview")
    page.locator("#newcomers").wait_for()
    for answer in page.get_by_label("The public").all():
        answer.check()
    press(page, "Import")
    page.locator(".slip").last.wait_for()
    save(page, "slips", 472)


def administer(page: Page) -> None:
    page.goto("/admin/")
    save(page, "dashboard", 510)
    page.goto("/admin/players/player/?q=MisfiledMoose")
    page.locator("#result_list tbody a").first.click()
    save(page, "admin-player", 595)


def main() -> None:
    with demo() as (url, password), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        admin = window(browser, url)
        admin.request.post("/api/v1/sessions", data={"name": "admin", "password": password})
        look_at_a_profile(window(browser, url))
        look_at_daily_games(admin)
        administer(admin)
        play_a_game(browser, url)
        organise(admin)


if __name__ == "__main__":
    main()

"""Drives the system's WebKitGTK by WebDriver, since Playwright needs a build of its own."""

import json
import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
from PIL import ImageGrab

from tests.harness.clients import eventually
from tests.harness.served import free_port
from tests.harness.services import do_without

PATIENCE = 120  # It starts several processes, which is slow on a busy machine.
# The toolbar's buttons would keep a window wider than a phone.
GTK_STYLE = "button, entry { min-width: 0; padding: 0; margin: 0; }"
GTK_SETTINGS = "[Settings]\ngtk-enable-animations=false\n"  # Pages take this as reduced motion.


class WebKit:
    """A running WebKit. Its windows share their cookies."""

    def __init__(self, driver: httpx.Client, program: Path, display: str) -> None:
        self._driver, self.display = driver, display
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        session = self._post("/session", {"capabilities": {"alwaysMatch": options}})
        self._session = f"/session/{session['sessionId']}"

    def ask(self, command: str, **params: object) -> Any:
        """Send a command, and return its result."""
        return self._post(f"{self._session}/{command}", params)

    def _post(self, path: str, body: object) -> Any:
        answer = self._driver.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]


class Page:
    """A window of WebKit."""

    def __init__(self, webkit: WebKit, url: str, width: int = 1280) -> None:
        self._webkit = webkit
        self._handle = webkit.ask("window/new", type="window")["handle"]
        self._ask("window/rect", x=0, y=0, width=width, height=900)
        self.go(url)

    def go(self, url: str) -> None:
        self._ask("url", url=url)

    def save_screenshot(self, file: Path) -> None:
        """Save the window as the screen shows it, because the driver's own command can hang."""
        size = self.evaluate("[outerWidth, outerHeight]")
        ImageGrab.grab((0, 0, *size), xdisplay=self._webkit.display).save(file)

    def set_cookie(self, name: str, value: str) -> None:
        self._ask("cookie", cookie={"name": name, "value": value})

    def evaluate(self, expression: str) -> Any:
        """Return the value of a JavaScript expression, which must be fit for JSON."""
        script = f"return JSON.stringify({expression})"
        return json.loads(self._ask("execute/sync", script=script, args=[]))

    def click(self, x: float, y: float) -> None:
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._ask("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def _ask(self, command: str, **params: object) -> Any:
        self._webkit.ask("window", handle=self._handle)
        return self._webkit.ask(command, **params)


@contextmanager
def running(home: Path) -> Iterator[WebKit]:
    """Run WebKit on a virtual screen, keeping its files and its log in an empty folder."""
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        do_without("Debian's webkit2gtk-driver and xvfb are not both installed.")
    log, port = home / "log.txt", free_port()
    style = home / ".config" / "gtk-3.0" / "gtk.css"
    style.parent.mkdir(parents=True)
    style.write_text(GTK_STYLE)
    style.with_name("settings.ini").write_text(GTK_SETTINGS)
    with ExitStack() as stack:
        out = stack.enter_context(log.open("w"))
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
        screen = stack.enter_context(_process(command, stdout=subprocess.PIPE, stderr=out))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # The virtual screen has no graphics card.
        }
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        process = stack.enter_context(_process(command, env=environment, stdout=out, stderr=out))
        address = f"http://127.0.0.1:{port}"
        driver = httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False)
        stack.enter_context(driver)
        eventually(lambda: _answers(driver, process, log), patience=PATIENCE)
        yield WebKit(driver, program, environment["DISPLAY"])


@contextmanager
def _process(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Run a program, and in the end stop it together with all that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _answers(driver: httpx.Client, process: subprocess.Popen[bytes], log: Path) -> bool:
    assert process.poll() is None, log.read_text()
    with suppress(httpx.TransportError):
        return driver.get("/status").is_success
    return False

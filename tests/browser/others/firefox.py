"""Drives the system's Firefox by WebDriver BiDi, since Playwright needs a build of its own."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from tests.harness.clients import PATIENCE, eventually
from tests.harness.services import do_without

# Every name leads to this machine, so Firefox cannot call its maker's servers as it starts.
PREFERENCES = """
user_pref("network.proxy.type", 0);
user_pref("network.dns.forceResolve", "127.0.0.1");
"""
SECONDS_TO_START = 120  # It makes a whole profile first, which is slow on a busy machine.


class Firefox:
    """A running Firefox. What its pages log as errors is kept in `errors`."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self.errors: list[str] = []
        self.ask("session.new", patience=SECONDS_TO_START, capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])

    def ask(self, method: str, *, patience: float = PATIENCE, **params: object) -> Any:
        """Send a command, and return its result."""
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (message := json.loads(self._socket.recv(patience))):
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert "result" in message, message
        return message["result"]


class Page:
    """A window of Firefox. It shares its cookies with the others."""

    def __init__(self, firefox: Firefox, url: str) -> None:
        self._ask = firefox.ask
        self._context = self._ask("browsingContext.create", type="window")["context"]
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression: str) -> Any:
        """Return the value of a JavaScript expression, which must be fit for JSON."""
        script, target = f"JSON.stringify({expression})", {"context": self._context}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x: float, y: float) -> None:
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self._context, actions=[mouse])


@contextmanager
def running(profile: Path) -> Iterator[Firefox]:
    """Run Firefox without a screen, keeping its profile and its log in an empty folder."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        do_without("There is no Firefox on PATH.")
    (profile / "user.js").write_text(PREFERENCES)
    log = profile / "log.txt"
    command = [
        program,
        "--headless",
        "--remote-debugging-port=0",
        "--profile",
        profile,
        "about:blank",
    ]
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        try:
            address = eventually(lambda: _address(process, log), patience=SECONDS_TO_START)
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.kill()


def _address(process: subprocess.Popen[bytes], log: Path) -> str | None:
    assert process.poll() is None, log.read_text()
    said = re.search(r"BiDi listening on (ws://\S+)\n", log.read_text())
    return said[1] if said else None

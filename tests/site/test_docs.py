import re
import subprocess
import sys

from chessdada.live.messages import Message
from chessdada.live.registry import HANDLERS
from tests.harness.clients import PATIENCE
from tests.harness.served import ROOT

API = (ROOT / "docs" / "api.md").read_text()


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


def test_every_socket_message_is_documented():
    def sent_by_the_server(kind):
        for each in kind.__subclasses__():
            yield each.__struct_config__.tag
            yield from sent_by_the_server(each)

    types = {*HANDLERS, *sent_by_the_server(Message)} - {"error", "_Announcement"}
    assert {type for type in types if not re.search(rf"`{type}[ `]", API)} == set()


def test_every_setting_is_documented():
    sources = [ROOT / "chessdada" / name for name in ("settings.py", "site/environment.py")]
    read = set(
        re.findall(
            r'"(CHESSDADA_\w+|DATABASE_URL|REDIS_URL)"', "".join(f.read_text() for f in sources)
        )
    )
    documented = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs" / "settings.md").read_text(), re.M)
    assert read == set(documented)

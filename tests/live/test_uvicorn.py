"""Fails when uvicorn changes a method that `chessdada/live/server` overrides or relies on.

To record the installed version, run `python -m tests.live.test_uvicorn`.
"""

import hashlib
import inspect
import json
from pathlib import Path

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from chessdada.live.server.http import HttpProtocol
from chessdada.live.server.websocket import SocketProtocol

RECORD = Path(__file__).with_name("uvicorn_digests.json")

# We call these, or use the attributes that they keep, or they call our overrides.
RELIED_ON = {
    HttpToolsProtocol: "__init__ on_headers_complete on_response_complete handle_websocket_upgrade",
    RequestResponseCycle: "__init__ send receive",
    WebSocketsSansIOProtocol: "__init__ connection_made connection_lost handle_connect handle_text "
    "handle_cont handle_ping handle_pong handle_parser_exception send_keepalive_ping "
    "stop_keepalive on_task_complete send receive",
}
OVERRIDES = [
    (ours, name)
    for ours in (HttpProtocol, SocketProtocol)
    for name, member in vars(ours).items()
    if inspect.isfunction(member) and hasattr(ours.__base__, name)
]


def digests():
    methods = [(ours.__base__, name) for ours, name in OVERRIDES]
    methods += [(theirs, name) for theirs, names in RELIED_ON.items() for name in names.split()]
    return {
        f"{theirs.__name__}.{name}": digest(getattr(theirs, name))
        for theirs, name in methods
        if hasattr(theirs, name)
    }


def digest(method):
    return hashlib.sha256(inspect.getsource(method).encode()).hexdigest()[:16]


def test_uvicorn_has_not_changed_under_our_overrides():
    recorded = json.loads(RECORD.read_text())
    changed = sorted({name for name, _ in recorded.items() ^ digests().items()})
    assert not changed, (
        f"These methods of uvicorn's are changed, gone or newly overridden: {', '.join(changed)}. "
        "Read them again beside chessdada/live/server, and check that each override still works "
        "and is still needed. Then run `python -m tests.live.test_uvicorn` to record them."
    )


def test_every_override_has_a_docstring_for_its_reason():
    assert [name for ours, name in OVERRIDES if not vars(ours)[name].__doc__] == []
    assert (SocketProtocol, "shutdown") in OVERRIDES


if __name__ == "__main__":
    RECORD.write_text(json.dumps(digests(), indent=2, sort_keys=True) + "\n")

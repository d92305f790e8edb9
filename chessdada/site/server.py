"""Prepares the site and runs it on uvicorn. `serve` and `runserver` both end up here."""

import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections

from chessdada.live import protocol
from chessdada.site import vendor

APPLICATION = "chessdada.asgi:build"
SECONDS_TO_FINISH_REQUESTS = 5


def serve(host: str, port: int, say: Callable[[str], object]) -> None:
    listener = listen(host, port)
    vendor.ensure()
    call_command("migrate", verbosity=0)
    connections.close_all()
    if not settings.PUBLIC_URL and not _is_loopback(listener):
        # Nobody can list the names that a LAN has for this machine.
        settings.ALLOWED_HOSTS = ["*"]
    for line in _welcome(listener):
        say(line)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(configuration(APPLICATION)).run([listener])


def configuration(build: str | Callable[[], Any]) -> uvicorn.Config:
    return uvicorn.Config(
        build,
        factory=True,
        lifespan="on",
        ws=protocol.SocketProtocol,
        ws_max_size=protocol.MOST_FRAME_BYTES,
        ws_ping_interval=protocol.PING_SECONDS,
        ws_ping_timeout=protocol.PONG_SECONDS,
        ws_per_message_deflate=False,  # It doubles the memory of an idle socket.
        timeout_graceful_shutdown=SECONDS_TO_FINISH_REQUESTS,
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
    )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}.") from None


def _is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _welcome(listener: socket.socket) -> list[str]:
    host, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(host).is_unspecified
    name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"ChessDada is at {settings.PUBLIC_URL or f'http://{name}:{port}'}"]
    if everywhere and not settings.PUBLIC_URL:
        lines.append(f"Others on your network can open http://{socket.gethostname()}:{port}")
    return [*lines, f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it."]

"""Prepares the site and runs it on uvicorn, for both `serve` and `runserver`."""

import ipaddress
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from chessdada.club import audience, first_admin
from chessdada.live.server import websocket
from chessdada.live.server.http import HttpProtocol
from chessdada.ops import assets, catalogues, storage, vendor
from chessdada.ops.backups import drafts

LOOPBACK = ["127.0.0.0/8", "::1"]
SECONDS_TO_FINISH_REQUESTS = 5
SECONDS_UNTIL_A_WORKER_IS_HUNG = 15


def add_address_options(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network.")
    parser.add_argument("--port", type=int, default=8000)


def serve(host: str, port: int, workers: int = 1) -> None:
    """Migrate the database, collect the static files, and serve until stopped."""
    if workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers > 1 and (connection.vendor == "sqlite" or not settings.REDIS_URL):
        raise CommandError("More than one worker needs both DATABASE_URL and REDIS_URL.")
    with storage.site_lock():
        listener = listen(host, port)
        with storage.writing_to(vendor.VENDOR):
            vendor.ensure()
            catalogues.compile_changed()
        call_command("migrate", verbosity=0)
        drafts.remove_abandoned()
        audience.answer_if_unanswered(settings.AUDIENCE)
        lines = _startup_lines(listener)
        connection.close()
        with storage.writing_to(settings.STATIC_ROOT):
            assets.collect()  # A worker that failed at this would be restarted without end.
        print(*lines, sep="\n", flush=True)
        # Nobody can list the names that a LAN has for this machine.
        any_name = not settings.PUBLIC_URL and not _is_loopback(listener)
        build = "build_for_any_name" if any_name else "build"
        config = configuration(f"chessdada.asgi:{build}", workers, _is_loopback(listener))
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([listener])


def configuration(
    build: str | Callable[[], Any], workers: int = 1, is_on_loopback: bool = True
) -> uvicorn.Config:
    """Return uvicorn's configuration for the application that `build` makes."""
    # Others can reach a site on loopback only through a proxy on the same machine.
    proxies = settings.PROXIES or (LOOPBACK if is_on_loopback else [])
    # Windows' Proactor loops cannot share a listening socket, so workers keep uvicorn's choice.
    alone_on_windows = sys.platform == "win32" and workers == 1
    return uvicorn.Config(
        build,
        factory=True,
        workers=workers,
        loop="chessdada.ops.windows:new_event_loop" if alone_on_windows else "auto",
        lifespan="on",
        http=HttpProtocol,
        ws=websocket.SocketProtocol,
        ws_max_size=websocket.MAX_FRAME_BYTES,
        ws_ping_interval=websocket.PING_SECONDS,
        ws_ping_timeout=websocket.PONG_SECONDS,
        ws_per_message_deflate=False,  # It doubles the memory of an idle socket.
        timeout_graceful_shutdown=SECONDS_TO_FINISH_REQUESTS,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        timeout_worker_healthcheck=SECONDS_UNTIL_A_WORKER_IS_HUNG,
        server_header=False,
        access_log=False,
        log_config=None,
    )


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket, or raise a `CommandError` that says why it cannot be opened."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # Connections inherit this. Without uvloop, nothing else would keep a move from being held back.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _startup_lines(listener: socket.socket) -> list[str]:
    """Return the lines that say where the site and its data are, and how to become its admin."""
    host, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(host).is_unspecified
    name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    site = settings.PUBLIC_URL or f"http://{name}:{port}"
    lines = [f"ChessDada is at {site}"]
    if everywhere and not settings.PUBLIC_URL:
        lines.append(f"Others on your network can open http://{socket.gethostname()}:{port}")
    if first_admin.is_needed():
        lines.append(f"It has no admin yet. To become its admin, open {site}{first_admin.link()}")
    if notice := audience.closing_notice():
        lines.append(notice)
    data = settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"
    return [*lines, f"Its data is in {data}. Ctrl+C stops it."]

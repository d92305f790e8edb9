"""Builds the ASGI application: static files, pages, the socket, and the process behind it."""

import os
from typing import Any, cast

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.apps import apps
from django.conf import settings
from django.urls import path, re_path


def build(clock: Any = None) -> Any:
    """Build the application. Tests pass a `chessdada.live.process.clock.Clock` of their own."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chessdada.settings")
    if not apps.ready:  # Only a worker process has yet to do this.
        django.setup()

    # These import models, which Django has only now loaded.
    from chessdada import urls  # noqa: F401  Otherwise the first request imports every view.
    from chessdada.api import socket_router
    from chessdada.club import uploads
    from chessdada.lichess.adapter import Adapter
    from chessdada.live.http.health import HealthCheck
    from chessdada.live.http.pages import Pages
    from chessdada.live.process.clock import Clock
    from chessdada.live.process.lifespan import Lifespan
    from chessdada.live.sockets.consumer import SocketConsumer, no_such_socket
    from chessdada.ops.static_files import StaticFiles
    from chessdada.players.sign_in.callers import socket_caller
    from chessdada.services import build_services
    from chessdada.site import errors, queues
    from lobby.access import admit

    socket = SocketConsumer.as_asgi(router=socket_router, identify=socket_caller, admit=admit)
    sockets = [path("ws", socket), re_path("", cast(Any, no_such_socket))]
    pages = Pages(queues.queue_for, errors.refused, uploads.is_allowed)
    return ProtocolTypeRouter(
        {
            "http": HealthCheck(StaticFiles(Adapter(pages))),
            "websocket": URLRouter(sockets),
            "lifespan": Lifespan(clock or Clock(), build_services),
        }
    )


def build_for_any_name() -> Any:
    """Build an application that answers to every host name, for a site on a LAN."""
    application = build()
    settings.ALLOWED_HOSTS = ["*"]
    return application

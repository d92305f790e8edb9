import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path

django.setup()

from tests.bench.tutorial.consumers import GameConsumer  # noqa: E402


async def health(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": b"ok"})


application = ProtocolTypeRouter(
    {"http": health, "websocket": URLRouter([path("ws", GameConsumer.as_asgi())])}
)

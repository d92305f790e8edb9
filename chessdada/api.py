"""Gathers the apps' `/api/v1` routes and socket handlers, and gives every error one shape."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.renderers import BaseRenderer

from chessdada.club.api import router as club
from chessdada.fair_play.api import router as fair_play
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.live.sockets.consumer import router as live_messages
from chessdada.live.sockets.routing import SocketRouter
from chessdada.notifications.push.views import router as push
from chessdada.notifications.views import router as notifications
from chessdada.players.api import router as players
from chessdada.players.handlers import router as player_messages
from chessdada.refusal import BadMessage, Code, Refusal, Unavailable
from chessdada.web.refusing import STATUSES
from chessdada.web.views import View
from chessdada.words import json_encoder
from games.api import router as games
from games.handlers import router as game_messages
from lobby.alerts.api import router as alerts
from lobby.api import router as lobby
from lobby.chat.handlers import router as chat_messages
from lobby.daily.api import router as daily
from lobby.handlers import router as lobby_messages
from lobby.series.api import router as series
from lobby.tournaments.api import router as tournaments
from lobby.tournaments.broadcaster import router as tournament_messages
from ratings.api import router as ratings
from ratings.calculator_api.routes import router as calculators

ERROR_SCHEMA = {
    "type": "object",
    "required": ["code", "message"],
    "properties": {
        "code": {"type": "string", "enum": [code.value for code in STATUSES]},
        "message": {"type": "string"},
        "field": {"type": "string", "description": "The input that is at fault."},
        "item": {"type": "integer", "description": "Its place in a list, from 0."},
    },
}


class Renderer(BaseRenderer):
    """The socket's encoder, so that an object reads the same by either way."""

    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return json_encoder.encode(data)


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        document = super().get_openapi_schema(**options)
        document["components"]["schemas"]["Error"] = ERROR_SCHEMA
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for operations in document["paths"].values():
            for operation in operations.values():
                operation["responses"]["default"] = {"description": "Refused", "content": content}
        return document


# No `docs_url`: that page loads its scripts from another site.
api = Api(title="ChessDada", version="1", renderer=Renderer(), docs_url=None, urls_namespace="api")
for router in (players, games, ratings, lobby, club, fair_play):
    api.add_router("", router)
api.add_router("/alerts", alerts)
api.add_router("/calculators", calculators)
api.add_router("/daily", daily)
api.add_router("/notifications", notifications)
api.add_router("/push", push)
api.add_router("/series", series)
api.add_router("/tournaments", tournaments)

socket_router = SocketRouter(
    live_messages,
    player_messages,
    game_messages,
    lobby_messages,
    chat_messages,
    tournament_messages,
)


def refuse(request: HttpRequest, refusal: Refusal, item: int | None = None) -> HttpResponse:
    body: dict[str, object] = {"code": refusal.code, "message": refusal.message}
    if refusal.field:
        body["field"] = refusal.field
    if item is not None:
        body["item"] = item
    return api.create_response(request, body, status=STATUSES[refusal.code])


def _refuse_input(request: HttpRequest, fault: dict[str, Any]) -> HttpResponse:
    field = [step for step in fault["loc"] if isinstance(step, str)][-1]
    places = [step for step in fault["loc"] if isinstance(step, int)]
    # Our own checks speak in sentences, and pydantic's do not say what they are about.
    message = fault["msg"] if fault["type"] == Code.BAD_MESSAGE else f"{field}: {fault['msg']}"
    return refuse(request, BadMessage(message, field), places[-1] if places else None)


def on_error(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case Refusal():
            return refuse(request, error)
        case ValidationError(errors=[first, *_]):
            return _refuse_input(request, first)
        case HttpError():
            return refuse(request, BadMessage("The body is not JSON.", "body"))
        case SuspiciousOperation():
            return refuse(request, BadMessage(str(error), "query"))
        case _:
            return refuse(request, Unavailable())


for kind in (Refusal, ValidationError, HttpError, SuspiciousOperation, *DATABASE_ERRORS):
    api.add_exception_handler(kind, on_error)


def errors_as_json(view: View) -> View:
    """Middleware for what Django and ninja answer under `/api/` before any route is reached."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if not request.path.startswith("/api/") or response.get("Content-Type", "").startswith(
            Renderer.media_type
        ):
            return response
        if response.status_code == 404:
            return refuse(request, Refusal(Code.NOT_FOUND, "There is no such route."))
        if response.status_code == 405:
            refused = refuse(request, BadMessage(f"Use {response['Allow']} here."))
            refused.status_code, refused["Allow"] = 405, response["Allow"]
            return refused
        return response

    return middleware

"""The routes by which a browser subscribes to pushes, and the script that shows them."""

from pathlib import Path
from typing import cast

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from ninja import Field, Router, Schema

from chessdada.notifications import choices
from chessdada.notifications.models import MAX_ENDPOINT
from chessdada.notifications.push import devices, keys
from chessdada.players.sign_in import callers
from chessdada.web import scopes

router = Router(tags=["notifications"], auth=callers.SIGNED_IN)


class Keys(Schema):
    p256dh: str = Field(max_length=88, pattern=r"^[A-Za-z0-9_=-]+$")
    auth: str = Field(max_length=24, pattern=r"^[A-Za-z0-9_=-]+$")


class Endpoint(Schema):
    endpoint: str = Field(max_length=MAX_ENDPOINT)


class Subscription(Endpoint):
    keys: Keys
    time_zone: str = Field("", description="The browser's, such as `Europe/Paris`.")


class PublicKey(Schema):
    key: str | None = Field(description="Null if the caller cannot subscribe.")


@router.get("/key", response=PublicKey)
def push_key(request: HttpRequest) -> PublicKey:
    """The `applicationServerKey` to subscribe with."""
    callers.require_scope(request, scopes.SIGN_IN_ONLY)
    return PublicKey(key=keys.public_key() if devices.is_offered(request) else None)


@router.post("/subscriptions", response=Endpoint)
def subscribe(request: HttpRequest, body: Subscription) -> Endpoint:
    """Sends the caller's notifications to a browser, until this sign-in ends."""
    player = callers.require_scope(request, scopes.SIGN_IN_ONLY)
    keys.check_browsers(body.keys.p256dh, body.keys.auth)
    devices.add(request, player, body.endpoint, body.keys.p256dh, body.keys.auth)
    choices.store(player.id, body.time_zone)
    return body


@router.delete("/subscriptions", response=Endpoint)
def unsubscribe(request: HttpRequest, body: Endpoint) -> Endpoint:
    devices.remove(callers.require_scope(request, scopes.SIGN_IN_ONLY), body.endpoint)
    return body


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the site's root, under an address that no upgrade changes."""
    script = Path(cast(str, finders.find("notifications/service-worker.js")))
    return HttpResponse(script.read_bytes(), "text/javascript; charset=utf-8")

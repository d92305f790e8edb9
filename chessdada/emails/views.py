"""The button that turns emails on or off, and the pages that their links lead to.

A link only shows a button, because mail filters open links by themselves.
"""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from chessdada.emails import links, subscriptions
from chessdada.live.process.serving import process_of
from chessdada.players.models import Player
from chessdada.web.addresses import next_page
from chessdada.web.refusing import error_page, shows_refusals
from chessdada.words import gettext


@require_POST
@login_required
@shows_refusals
def choose(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Player)
    if request.POST.get("emails") == "on":
        subscriptions.turn_on(request.user.id, process_of(request).clock.now())
    else:
        subscriptions.turn_off(request.user)
    return redirect(next_page(request))


@never_cache
@csrf_exempt  # The link's signature is what proves the request.
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    if (player := links.player_confirming(token)) is None:
        return _bad_link(
            request, gettext("It may be too old, or for an earlier address. Ask for another.")
        )
    if request.method == "POST":
        subscriptions.confirm(player)
    return render(request, "emails/confirm.html", {"owner": player})


@never_cache
@csrf_exempt  # A mail program's own Unsubscribe button posts here too.
def stop(request: HttpRequest, token: str) -> HttpResponse:
    if (player := links.player_turning_off(token)) is None:
        return _bad_link(
            request, gettext("Check that it is whole, or sign in and turn the emails off.")
        )
    if request.method == "POST":
        subscriptions.turn_off(player)
    return render(request, "emails/stop.html", {"owner": player})


def _bad_link(request: HttpRequest, advice: str) -> HttpResponse:
    return error_page(request, gettext("That link does not work"), advice, 404)

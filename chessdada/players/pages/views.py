"""The pages for becoming a guest, registering, and signing in and out."""

from collections.abc import Callable
from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from chessdada.players import accounts
from chessdada.players.models import Club, Player
from chessdada.players.pages.forms import AccountForm, RegisterForm, SignInForm
from chessdada.players.sign_in import first_passwords, sessions, sign_ins
from chessdada.players.site_settings import club
from chessdada.refusal import Code, Refusal
from chessdada.web.addresses import next_page
from chessdada.web.refusing import error_page, refusal_shown_on
from chessdada.web.views import takes_a_password
from chessdada.words import Text, gettext


@csrf_exempt
@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    # A second click, or one in another tab, has a CSRF token that signing in has since replaced.
    # A suspended guest would lose their account for good, and the next page tells them of it.
    if request.user.is_authenticated or sessions.suspended_player(request):
        return redirect(next_page(request))
    return _new_guest(request)


@csrf_protect
def _new_guest(request: HttpRequest) -> HttpResponse:
    try:
        sign_ins.start_session(request, accounts.create_guest(request))
    except Refusal as refusal:
        if refusal.code is Code.FORBIDDEN:
            return _turned_off(request, gettext("Members only"), refusal.message)
        return error_page(request, gettext("No new guests just now"), refusal.message, 429)
    return redirect(next_page(request))


@takes_a_password
def sign_in(request: HttpRequest) -> HttpResponse:
    def enter(typed: dict[str, Any]) -> Player:
        return accounts.authenticate(request, typed["name"], typed["password"])

    return _account_page(request, "players/sign_in.html", SignInForm, enter)


@takes_a_password
def register(request: HttpRequest) -> HttpResponse:
    guest = request.user if isinstance(request.user, Player) else None
    if guest and not guest.guest:
        return redirect(guest)
    if sessions.suspended_player(request):
        return redirect("/")
    if not Club.current().admits_registering:
        return _turned_off(request, gettext("Ask for an account"), club.NO_REGISTERING)

    def enter(typed: dict[str, Any]) -> Player:
        return accounts.register(request, typed["name"], typed["password"], typed["email"], guest)

    return _account_page(request, "players/register.html", RegisterForm, enter)


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        auth.logout(request)
    player = request.user if request.user.is_authenticated else sessions.suspended_player(request)
    if player is None:
        return redirect("/")
    return render(request, "players/sign_out.html", {"player": player})


def _account_page(
    request: HttpRequest,
    template: str,
    kind: type[AccountForm],
    enter: Callable[[dict[str, Any]], Player],
) -> HttpResponse:
    form = kind(request.POST if request.method == "POST" else None, request.GET.get("name", ""))
    if form.is_valid():
        with refusal_shown_on(form):
            player = enter(form.cleaned_data)
            sign_ins.start_session(request, player, shared=form.cleaned_data["shared"])
            if first_passwords.is_first_password(form.cleaned_data["password"]):
                request.session[first_passwords.IN_USE] = True
            return redirect(next_page(request))
    return render(request, template, {"form": form, "next": next_page(request)})


def _turned_off(request: HttpRequest, title: str, advice: Text) -> HttpResponse:
    page = {"title": title, "advice": advice, "next": next_page(request)}
    return render(request, "players/turned_off.html", page, status=403)

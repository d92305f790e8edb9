"""The admin's pages for suspending and erasing an account, each behind a confirmation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from chessdada.club import erasure, suspension
from chessdada.players.models import Player
from chessdada.refusal import Refusal
from chessdada.web.admin import render_admin


def suspend(request: HttpRequest, id: int) -> HttpResponse:
    """Ask whether to suspend a player or lift their suspension, and do so when confirmed."""
    admin, player = _admin(request), get_object_or_404(Player, id=id)
    try:
        suspension.check_authority(admin, player)
        # The form says which way, so that sending it twice does not undo it.
        if (wanted := request.POST.get("wanted")) in ("suspend", "lift"):
            suspension.set_suspended(admin, id, wanted == "suspend")
            outcome = "is suspended" if wanted == "suspend" else "can sign in and play again"
            return _done(request, player, f"{player} {outcome}.")
    except Refusal as refusal:
        return _refused(request, player, refusal)
    title = f"Suspend {player}?" if player.is_active else f"Lift the suspension of {player}?"
    return render_admin(request, "admin/club/suspend.html", title, player=player)


def erase(request: HttpRequest, id: int) -> HttpResponse:
    """Erase a player once the admin has typed their name."""
    admin, player = _admin(request), get_object_or_404(Player, id=id)
    try:
        erasure.check(admin, player)
        if request.POST.get("name", "").strip().lower() == player.username.lower():
            erased = erasure.erase(admin, id)
            return _done(request, erased, f"The account is erased. Its games now name {erased}.")
    except Refusal as refusal:
        return _refused(request, player, refusal)
    context = {"player": player, "mistyped": request.method == "POST"}
    return render_admin(request, "admin/club/erase.html", f"Erase {player}?", **context)


def _admin(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def _done(request: HttpRequest, player: Player, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("admin:players_player_change", player.id)


def _refused(request: HttpRequest, player: Player, refusal: Refusal) -> HttpResponse:
    context = {"player": player, "cause": refusal.message}
    page = render_admin(request, "admin/club/account.html", "Nothing was changed", **context)
    page.status_code = 403
    return page

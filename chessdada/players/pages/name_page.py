"""The page where a registered player changes their full name."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chessdada.players.accounts import accounts
from chessdada.players.models import Player
from chessdada.players.pages.forms import FullNameForm
from chessdada.refusal import Refusal


@never_cache
@login_required
def change_full_name(request: HttpRequest) -> HttpResponse:
    player = request.user
    assert isinstance(player, Player)
    if player.guest:
        return redirect("register")
    typed = request.POST if request.method == "POST" else None
    form = FullNameForm(typed, initial={"full_name": player.full_name}, label_suffix="")
    if form.is_valid():
        try:
            accounts.change_full_name(player.id, form.cleaned_data["full_name"], by_organiser=False)
        except Refusal as refusal:
            form.add_error(refusal.field, refusal.message)
        else:
            return redirect("account")
    return render(request, "players/full_name.html", {"form": form})

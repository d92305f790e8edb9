"""The pages that correct ratings. Each shows what will change, asks why, and only then does it."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from chessdada.players.models import Player
from chessdada.refusal import Refusal
from chessdada.web.admin import render_admin
from chessdada.web.admin_lists import DayField
from games.models import ID
from ratings import corrections
from ratings.corrections import Adjustment, Correction, Grounds, Refund, Void

PERMISSION = "ratings.correct_ratings"


class AdjustForm(forms.Form):
    rating = forms.IntegerField(label="New rating")


class RefundForm(forms.Form):
    since = DayField(label="Games that ended on or after")


class GroundsForm(forms.Form):
    """Asks for a correction's private reason and its public note."""

    reason = forms.CharField(help_text="Only admins see this.", widget=forms.Textarea({"rows": 2}))
    note = forms.CharField(
        label="Public note (optional)",
        required=False,
        help_text="The players are told this, and everyone can read it in their history.",
        widget=forms.Textarea({"rows": 2}),
    )


def adjust(request: HttpRequest, id: int) -> HttpResponse:
    """Preview and apply a new rating for a player."""
    player = get_object_or_404(Player, id=id)
    return _correct(
        request,
        AdjustForm(request.GET or None, label_suffix="", initial={"rating": player.rating}),
        lambda rating: Adjustment(player, rating),
        title=f"Adjust the rating of {player}",
        about="An adjustment sets a rating, and counts as no game.",
        verb="Adjust the rating",
        back=reverse("admin:players_player_change", args=[id]),
    )


def refund(request: HttpRequest, id: int) -> HttpResponse:
    """Preview and apply a refund of the points that opponents lost to a player."""
    player = get_object_or_404(Player, id=id)
    return _correct(
        request,
        RefundForm(request.GET or None, label_suffix=""),
        lambda since: Refund(player, since),
        title=f"Refund the opponents of {player}",
        about=f"Opponents get back every point that they lost to {player}, draws included. "
        f"The games still count as played, and the rating of {player} stays.",
        verb="Refund the points",
        back=reverse("admin:players_player_change", args=[id]),
    )


def void(request: HttpRequest) -> HttpResponse:
    """Preview and apply the voiding of the games that the query string names."""
    ids = request.GET.getlist("game")
    games = "the game" if len(ids) == 1 else f"{len(ids)} games"
    one_game = len(ids) == 1 and re.fullmatch(ID, ids[0])
    listing = reverse("admin:games_game_changelist")
    return _correct(
        request,
        forms.Form({}),
        lambda: Void(*ids),
        title=f"Void {games}",
        about="Both players get the opposite of what a voided game gave them, and it leaves their "
        "counts. Later games are not worked out again.",
        verb=f"Void {games}",
        back=reverse("admin:games_game_change", args=ids) if one_game else listing,
    )


def _correct(
    request: HttpRequest, what: forms.Form, build: Callable[..., Correction], **page: Any
) -> HttpResponse:
    """Show a correction's preview, and apply it once its grounds are posted.

    The form `what` is read from the query string, so that a preview can be linked to. `build` makes
    the correction from that form's fields.
    """
    why = GroundsForm(request.POST if request.method == "POST" else None, label_suffix="")
    if what.is_valid():
        try:
            correction = build(**what.cleaned_data)
        except Refusal as refusal:
            what.add_error(refusal.field if refusal.field in what.fields else None, refusal.message)
        else:
            if why.is_valid() and _apply(request, correction, why):
                return redirect(page["back"])
            draft = correction.preview()
            page |= {"draft": draft, "previewed": corrections.fingerprint(draft)}
            page["peaks"] = [
                (player, player.peak, draft.players[player.id].peak)
                for player in Player.objects.filter(id__in=draft.players)
                if player.peak != draft.players[player.id].peak
            ]
    return render_admin(request, "admin/ratings/correct.html", what=what, why=why, **page)


def _apply(request: HttpRequest, correction: Correction, why: GroundsForm) -> bool:
    """Apply a correction and report its changes, or put the refusal on `why` and return False."""
    try:
        grounds = Grounds(request.user.get_username(), **why.cleaned_data)
        entries = correction.apply(grounds, request.POST.get("previewed", ""))
    except Refusal as refusal:
        why.add_error(refusal.field, refusal.message)
        return False
    befores = {entry.player: entry.before for entry in reversed(entries)}
    changes = [f"{player} {before} → {player.rating}" for player, before in befores.items()]
    if len(changes) > 10:
        messages.success(request, f"Done. The ratings of {len(changes)} players have changed.")
    elif changes:
        messages.success(request, f"Done: {', '.join(reversed(changes))}. No other rating changed.")
    else:
        messages.info(request, "That had been done already. Nothing changed.")
    return True

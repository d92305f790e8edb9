"""The pages that correct ratings. Each shows what will change, asks why, and only then does it."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode

from chessdada.players import accounts
from chessdada.players.groups.visibility import account_name
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Refusal
from chessdada.web import previews
from chessdada.web.admin import render_admin
from chessdada.web.admin_lists import DayField
from chessdada.web.days import site_date
from chessdada.web.refusing import refusal_shown_on
from chessdada.words import gettext, gettext_lazy, ngettext
from games.models import ID
from ratings import corrections
from ratings.corrections import Adjustment, Correction, Grounds, Refund, Undo, Void
from ratings.ledger import Draft

PERMISSION = "ratings.correct_ratings"
TYPED_GROUNDS = "typed grounds"  # the session's key for the grounds that go with the last preview


class AdjustForm(forms.Form):
    rating = forms.IntegerField(label=gettext_lazy("New rating"))


class RefundForm(forms.Form):
    since = DayField(label=gettext_lazy("Games that ended on or after"))


class UndoForm(forms.Form):
    entry = forms.IntegerField(label=gettext_lazy("Entry"))


class GroundsForm(forms.Form):
    """Asks for a correction's private reason and its public note."""

    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy("Only admins see this."),
        widget=forms.Textarea({"rows": 2}),
    )
    note = forms.CharField(
        label=gettext_lazy("Public note (optional)"),
        required=False,
        help_text=gettext_lazy(
            "The players are told this, and everyone can read it in their history."
        ),
        widget=forms.Textarea({"rows": 2}),
    )


def adjust(request: HttpRequest, id: int) -> HttpResponse:
    """Preview and apply a new rating for a player."""
    player = get_object_or_404(Player, id=id)
    accounts.check_not_erased(player)
    return _correct(
        request,
        AdjustForm(_asked(request), label_suffix="", initial={"rating": player.rating}),
        lambda rating: Adjustment(player, rating),
        title=gettext("Adjust the rating of %(name)s", name=account_name(request, player)),
        about=gettext("An adjustment sets a rating, and counts as no game."),
        verb=gettext("Adjust the rating"),
        back=reverse("admin:players_player_change", args=[id]),
    )


def undo(request: HttpRequest) -> HttpResponse:
    """Preview and apply the undoing of the adjustment that the query string names."""

    def build() -> Undo:
        named = UndoForm(request.GET)
        if not named.is_valid():
            raise BadMessage(gettext("Choose an adjustment on a player’s page, or in the ledger."))
        correction = Undo(**named.cleaned_data)
        accounts.check_not_erased(correction.adjustment.player)
        return correction

    def wording(correction: Undo, draft: Draft) -> dict[str, str]:
        player, rating = correction.adjustment.player, correction.adjustment.after
        is_replaced = any(entry.change == 0 for entry in draft.entries)
        return {
            "title": gettext(
                "Undo the adjustment of %(name)s to %(rating)s",
                name=account_name(request, player),
                rating=rating,
            ),
            "back": reverse("admin:players_player_change", args=[player.id]),
            "remark": gettext(
                "The adjustment no longer affects the rating, so the rating stays as it is."
            )
            if is_replaced
            else "",
        }

    return _correct(
        request,
        forms.Form({}),
        build,
        wording,
        title=gettext("Undo an adjustment"),
        about=gettext(
            "The adjustment is taken out of the rating and the peak. The changes from later games "
            "stay."
        ),
        verb=gettext("Undo the adjustment"),
    )


def refund(request: HttpRequest, id: int) -> HttpResponse:
    """Preview and apply a refund of the points that opponents lost to a player."""
    player = get_object_or_404(Player, id=id)
    a_month_ago = site_date() - timedelta(days=30)
    return _correct(
        request,
        RefundForm(_asked(request), label_suffix="", initial={"since": a_month_ago}),
        lambda since: Refund(player, since),
        title=gettext("Refund the opponents of %(name)s", name=account_name(request, player)),
        about=gettext(
            "Opponents get back every point that they lost to this player, draws included. The "
            "games still count as played, and this player’s rating stays."
        ),
        verb=gettext("Refund the points"),
        back=reverse("admin:players_player_change", args=[id]),
    )


def void(
    request: HttpRequest, build: Callable[..., Void], also_asked: dict[str, forms.Field]
) -> HttpResponse:
    """Preview and apply the voiding of the games that the query string names.

    `build` is given their ids. The fields in `also_asked` must be filled in with the reason.
    """
    ids = request.GET.getlist("game")
    one_game = len(ids) == 1 and re.fullmatch(ID, ids[0])
    listing = reverse("admin:games_game_changelist")

    def wording(correction: Void, draft: Draft) -> dict[str, str]:
        count = len({entry.game_id for entry in draft.entries})
        passed = len(correction.games) - count
        verb = (
            gettext("Void the game")
            if one_game
            else ngettext("Void %(count)s game", "Void %(count)s games", count)
        )
        remark = (
            ngettext("%(count)s more is void already.", "%(count)s more are void already.", passed)
            if passed
            else ""
        )
        return {"title": verb, "verb": verb, "remark": remark} if count else {}

    return _correct(
        request,
        forms.Form({}),
        lambda: build(*ids),
        wording,
        also_asked,
        title=gettext("Void games"),
        about=gettext(
            "Voiding a game reverses its rating change for both players, and takes it out of "
            "their counts. Later games are not worked out again."
        ),
        back=reverse("admin:games_game_change", args=ids) if one_game else listing,
    )


def _asked(request: HttpRequest) -> dict[str, str] | None:
    """Return the values on the page: those posted, or those in the address of a first preview."""
    return request.GET.dict() | request.POST.dict() or None


def _correct(
    request: HttpRequest,
    what: forms.Form,
    build: Callable[..., Correction],
    wording: Callable[[Any, Draft], dict[str, str]] = lambda correction, draft: {},
    also_asked: dict[str, forms.Field] | None = None,
    **page: Any,
) -> HttpResponse:
    """Show a correction's preview, and apply it once it is confirmed with its grounds.

    `build` makes the correction from the fields of the form `what`. `wording` gives those of the
    page's words that depend on the correction and its preview.
    """
    if "preview" in request.POST and what.fields:
        return _redirect_to_preview(request, what)
    typed = request.session.get(TYPED_GROUNDS, {}).get(request.get_full_path())
    is_confirmed = request.method == "POST"
    why = GroundsForm(request.POST.dict() if is_confirmed else None, initial=typed, label_suffix="")
    why.fields = (also_asked or {}) | why.fields
    page["asks_why"] = is_confirmed or typed is not None  # What they have typed is kept.
    if what.is_valid():
        with refusal_shown_on(what):
            correction = build(**what.cleaned_data)
            is_done = why.is_valid() and _apply(request, correction, what, why)
            draft = Draft({}) if is_done else correction.preview()
            page |= wording(correction, draft)
            if is_done:
                request.session.pop(TYPED_GROUNDS, None)
                return redirect(page["back"])
            page["asks_why"] |= bool(draft.entries)
            page |= {
                "draft": draft,
                "peaks": _changed_peaks(draft),
                "previewed": corrections.fingerprint(draft),
                "previewed_for": previews.fingerprint(what.cleaned_data),
            }
    return render_admin(request, "admin/ratings/correct.html", what=what, why=why, **page)


def _redirect_to_preview(request: HttpRequest, what: forms.Form) -> HttpResponse:
    """Send the browser to a preview's own address, which Back and a reload can open again.

    The reason is private, so what has been typed of the grounds waits in the session instead.
    """
    asked = {name: request.POST.get(name, "")[:100] for name in what.fields}
    address = f"{request.path}?{urlencode(asked)}"
    typed = {name: request.POST.get(name, "") for name in GroundsForm.base_fields}
    request.session[TYPED_GROUNDS] = {address: typed}
    return redirect(address)


def _changed_peaks(draft: Draft) -> list[tuple[Player, int, int]]:
    """Return each player whose peak a draft changes, with the peak before and after."""
    return [
        (player, player.peak, draft.players[player.id].peak)
        for player in Player.objects.filter(id__in=draft.players)
        if player.peak != draft.players[player.id].peak
    ]


def _apply(
    request: HttpRequest, correction: Correction, what: forms.Form, why: GroundsForm
) -> bool:
    """Apply a correction and report its changes, or put the refusal on `why` and return False."""
    try:
        previews.check(request.POST.get("previewed-for", ""), what.cleaned_data)
        reason, note = why.cleaned_data["reason"], why.cleaned_data["note"]
        grounds = Grounds(request.user.get_username(), reason, note)
        entries = correction.apply(grounds, previews.posted(request))
    except Refusal as refusal:
        why.add_error(refusal.field, refusal.message)
        return False
    befores = {entry.player: entry.before for entry in reversed(entries)}
    changes = [f"{player} {before} → {player.rating}" for player, before in befores.items()]
    if len(changes) > 10:
        messages.success(
            request,
            ngettext(
                "Done. The rating of %(count)s player has changed.",
                "Done. The ratings of %(count)s players have changed.",
                len(changes),
            ),
        )
    elif changes:
        listed = ", ".join(reversed(changes))
        messages.success(
            request, gettext("Done: %(listed)s. No other rating changed.", listed=listed)
        )
    else:
        messages.info(request, gettext("That had been done already. Nothing changed."))
    return True

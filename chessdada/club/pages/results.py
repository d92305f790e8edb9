"""The list of recorded results, and the page that corrects one."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.club.pages.guard import for_organisers, organiser_of
from chessdada.club.results import summary
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import names_of
from chessdada.players.names import directory
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import previews
from chessdada.web.admin_lists import DayField
from chessdada.web.viewer import Viewer
from chessdada.words import Text, gettext, gettext_lazy
from games.models import Game, find_game
from games.rules.terms import Result
from lobby.tournaments.models import Board
from ratings import recorded as rating
from ratings.corrections import Grounds
from ratings.recorded import Change, ResultCorrection

ROWS_PER_PAGE = 50
# By the value that the form sends.
CHOICES: dict[str, tuple[Result | None, Text]] = {
    "white": ("1-0", gettext_lazy("White won")),
    "draw": ("1/2-1/2", gettext_lazy("It was a draw")),
    "black": ("0-1", gettext_lazy("Black won")),
    "none": (None, gettext_lazy("There was no such game")),
}


class DayForm(forms.Form):
    day = DayField(label=gettext_lazy("Played on"), required=False)


class Choice(NamedTuple):
    value: str
    label: Text
    changes: list[Change]
    previewed: str


@for_organisers()
def recorded(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    games = Game.objects.seen_by(viewer).filter(played_on__isnull=False)
    members = authority.members(viewer)
    if not viewer.organises_site:
        games = games.filter(white__in=members, black__in=members)
    if words := request.GET.get("q", "").strip()[: directory.MAX_SEARCH]:
        found = members.filter(directory.matching(viewer, words))
        games = games.filter(Q(white__in=found) | Q(black__in=found))
    form = DayForm(request.GET)
    if day := form.is_valid() and form.cleaned_data["day"]:
        games = games.filter(played_on=day)
    latest = (
        games.select_related("white", "black").defer("final").order_by("-played_on", "-started_at")
    )
    page = Paginator(latest, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    return render(
        request,
        "club/results.html",
        {"page": page, "words": words, "day": day, "day_errors": form.errors.get("day")},
    )


@for_organisers()
def correct(request: HttpRequest, viewer: Viewer, id: str) -> HttpResponse:
    game = find_game(id, viewer)
    if not authority.may_record(viewer, game.white_id, game.black_id):
        raise Refusal(Code.FORBIDDEN, gettext("These two players share no group of yours."))
    if board := Board.objects.filter(game=game).first():
        return redirect(board)  # Its tournament must change too.
    if game.is_recorded and game.voided:
        messages.success(request, gettext("That result has been corrected or taken out already."))
        return redirect("results")
    if request.method == "POST":
        try:
            return _apply(request, viewer, game)
        except BadMessage as refusal:
            messages.error(request, refusal.message)
    choices = [
        _choice(request, game, value) for value in CHOICES if CHOICES[value][0] != game.result
    ]
    return render(request, "club/correct.html", {"game": game, "choices": choices})


def _choice(request: HttpRequest, game: Game, value: str) -> Choice:
    result, label = CHOICES[value]
    entries = ResultCorrection(game, result).preview()
    changes = summary.changes(entries, names_of(request))
    return Choice(value, label, changes, previews.fingerprint(rating.shown(entries)))


def _apply(request: HttpRequest, viewer: Viewer, game: Game) -> HttpResponse:
    if (value := request.POST.get("result", "")) not in CHOICES:
        raise BadMessage(gettext("Choose the right result."))
    result, _ = CHOICES[value]
    grounds = Grounds(organiser_of(request).username, request.POST.get("reason", ""))
    previewed = request.POST.get(f"previewed-{value}", "")
    ResultCorrection(game, result).apply(grounds, viewer.player, previewed)
    messages.success(
        request,
        gettext("The result is corrected.") if result else gettext("The game is taken out."),
    )
    return redirect("results")

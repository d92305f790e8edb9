"""Serves the practice pages, which are closed to anyone who is in a game."""

from functools import wraps

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.days import site_date
from chessdada.web.languages import in_alphabetical_order
from chessdada.web.views import View
from chessdada.words import Text, gettext, gettext_lazy
from games.models import Game, GameKind, find_game
from games.practice.models import HIGHEST_RATING, Puzzle, Theme
from games.practice.puzzles import stock

VISITOR_LEVEL = 1000
CLOSED_MESSAGE = gettext_lazy(
    "The computer, puzzles and analysis are closed to you until your game ends."
)
PIECES = {
    "white": {
        "king": gettext_lazy("White king"),
        "queen": gettext_lazy("White queen"),
        "rook": gettext_lazy("White rook"),
        "bishop": gettext_lazy("White bishop"),
        "knight": gettext_lazy("White knight"),
        "pawn": gettext_lazy("White pawn"),
    },
    "black": {
        "king": gettext_lazy("Black king"),
        "queen": gettext_lazy("Black queen"),
        "rook": gettext_lazy("Black rook"),
        "bishop": gettext_lazy("Black bishop"),
        "knight": gettext_lazy("Black knight"),
        "pawn": gettext_lazy("Black pawn"),
    },
}


class NextPuzzleForm(forms.Form):
    """Validates a request for a puzzle. `seen` holds up to 300 ids, separated by commas."""

    level = forms.IntegerField(min_value=0, max_value=HIGHEST_RATING)
    theme = forms.SlugField(max_length=40, allow_unicode=True, required=False)
    seen = forms.RegexField(r"\A\d{1,15}(,\d{1,15}){0,299}\Z", required=False)


def _live_game_of_user(request: HttpRequest) -> Game | None:
    if not (player := request.user.pk):
        return None
    return next(iter(Game.objects.in_progress_of(player).filter(kind=GameKind.LIVE)), None)


def closed_during_games(view: View) -> View:
    """Wrap a view so that it answers 403 to a player who is in a live game."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if game := _live_game_of_user(request):
            context = {"game": game, "own": True, "why": CLOSED_MESSAGE}
            return render(request, "practice/closed.html", context, status=403)
        return view(request)

    return guarded


@closed_during_games
def computer(request: HttpRequest) -> HttpResponse:
    return _page(request, "computer")


@closed_during_games
def puzzles(request: HttpRequest) -> HttpResponse:
    level = request.user.rating if isinstance(request.user, Player) else VISITOR_LEVEL
    themes = {
        theme.name: str(theme) for theme in sorted(Theme.objects.all(), key=in_alphabetical_order)
    }
    day = site_date()
    asked = stock.of_the_day(day) if "today" in request.GET else None
    today = asked and _described(asked) | {"day": day.isoformat()}
    return _page(request, "puzzles", level=level, themes=themes, today=today)


@closed_during_games
def editor(request: HttpRequest) -> HttpResponse:
    return _page(request, "editor", pieces=PIECES)


@closed_during_games
def analysis(request: HttpRequest) -> HttpResponse:
    """Serve the analysis board. The `game` parameter opens one of the site's finished games."""
    if "game" not in request.GET:
        return _page(request, "analysis")
    try:
        game = find_game(request.GET["game"], viewer_of(request))
    except Refusal:
        raise Http404 from None
    if not game.ended_at:
        context = {"game": game, "why": gettext("A game opens in analysis only once it has ended.")}
        return render(request, "practice/closed.html", context, status=403)
    color = game.color_of(request.user.pk)
    return _page(request, "analysis", game=game.id, color=color, voided=game.voided)


@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """Return a puzzle as JSON, for the level and the theme that were asked for."""
    if _live_game_of_user(request):
        return _refused(403, Code.FORBIDDEN, CLOSED_MESSAGE)
    form = NextPuzzleForm(request.GET)
    for field, errors in form.errors.items():
        return _refused(422, Code.BAD_MESSAGE, f"{field}: {errors[0]}")
    wanted = form.cleaned_data
    seen = [int(id) for id in wanted["seen"].split(",") if id]
    puzzle = stock.pick(wanted["level"], wanted["theme"], seen)
    if puzzle is None:
        return _refused(404, Code.NOT_FOUND, gettext("This site has no such puzzles."))
    return JsonResponse(_described(puzzle))


def _described(puzzle: Puzzle) -> dict[str, object]:
    lists = {name: getattr(puzzle, name).split() for name in ("moves", "themes")}
    rest = {name: getattr(puzzle, name) for name in ("id", "fen", "rating", "source")}
    return lists | rest


def _page(request: HttpRequest, name: str, **setup: object) -> HttpResponse:
    """Render a practice page, passing `setup` to its script."""
    context = {"setup": {"player": request.user.pk, **setup}, "why": CLOSED_MESSAGE}
    return render(request, f"practice/{name}.html", context)


def _refused(status: int, code: Code, message: Text) -> HttpResponse:
    return JsonResponse({"code": code, "message": message}, status=status)

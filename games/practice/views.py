"""The practice pages, which are closed to anyone who is in a game."""

from functools import wraps

from django import forms
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.views import View
from games.models import Game, find_game
from games.practice.models import HIGHEST_RATING, Theme
from games.practice.puzzles import stock

VISITORS_LEVEL = 1000
PLAYING = "The computer, puzzles and analysis are closed to you until your game ends."


class Wanted(forms.Form):
    level = forms.IntegerField(min_value=0, max_value=HIGHEST_RATING)
    theme = forms.SlugField(max_length=40, required=False)
    seen = forms.RegexField(r"\A\d{1,15}(,\d{1,15}){0,299}\Z", required=False)


def _own_game(request: HttpRequest) -> Game | None:
    if not (player := request.user.pk):
        return None
    return Game.objects.live().filter(Q(white=player) | Q(black=player)).first()


def fair(view: View) -> View:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if game := _own_game(request):
            context = {"game": game, "own": True, "why": PLAYING}
            return render(request, "practice/closed.html", context, status=403)
        return view(request)

    return guarded


@fair
def computer(request: HttpRequest) -> HttpResponse:
    return _page(request, "computer")


@fair
def puzzles(request: HttpRequest) -> HttpResponse:
    level = request.user.rating if isinstance(request.user, Player) else VISITORS_LEVEL
    themes = {theme.name: str(theme) for theme in sorted(Theme.objects.all(), key=str)}
    return _page(request, "puzzles", level=level, themes=themes)


@fair
def analysis(request: HttpRequest) -> HttpResponse:
    if "game" not in request.GET:
        return _page(request, "analysis")
    try:
        game = find_game(request.GET["game"])
    except Refusal:
        raise Http404 from None
    if not game.ended_at:
        context = {"game": game, "why": "A game opens in analysis only once it has ended."}
        return render(request, "practice/closed.html", context, status=403)
    return _page(request, "analysis", game=game.id, color=game.color_of(request.user.pk))


@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    if _own_game(request):
        return _refused(403, Code.FORBIDDEN, PLAYING)
    form = Wanted(request.GET)
    for field, errors in form.errors.items():
        return _refused(422, Code.BAD_MESSAGE, f"{field}: {errors[0]}")
    wanted = form.cleaned_data
    seen = [int(id) for id in wanted["seen"].split(",") if id]
    puzzle = stock.pick(wanted["level"], wanted["theme"], seen)
    if puzzle is None:
        return _refused(404, Code.NOT_FOUND, "This site has no such puzzles.")
    lists = {name: getattr(puzzle, name).split() for name in ("moves", "themes")}
    rest = {name: getattr(puzzle, name) for name in ("id", "fen", "rating", "source")}
    return JsonResponse(lists | rest)


def _page(request: HttpRequest, name: str, **setup: object) -> HttpResponse:
    context = {"setup": {"player": request.user.pk, **setup}, "why": PLAYING}
    return render(request, f"practice/{name}.html", context)


def _refused(status: int, code: Code, message: str) -> HttpResponse:
    return JsonResponse({"code": code, "message": message}, status=status)

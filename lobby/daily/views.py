"""The page of a player's daily games and offers, and the buttons on it."""

from functools import partial

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from chessdada.emails import subscriptions
from chessdada.live.feed.query_cache import cached
from chessdada.live.process.serving import process_of
from chessdada.players.groups.visibility import names_of, viewer_of
from chessdada.players.models import Player
from chessdada.players.names import directory
from chessdada.refusal import Refusal
from chessdada.web.refusing import STATUSES, refusal_shown_on
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, gettext_lazy, pgettext_lazy
from games.live.reading import GameReader
from games.models import Game
from games.rules.terms import MAX_DAYS, USUAL_DAYS, DaysAMove
from lobby.daily import listing, offers
from lobby.models import Room, Table
from lobby.tables import invitations, seating
from lobby.topics import DAILY

NAMES_SUGGESTED = 200

_ALL_OFFERS = Table.objects.filter(days__isnull=False)


class OfferForm(forms.Form):
    invite = forms.CharField(
        label=pgettext_lazy("whom an offer is for", "To"),
        required=False,
        max_length=200,
        widget=forms.TextInput(
            {
                "placeholder": gettext_lazy("Anyone"),
                "list": "names",
                "autocomplete": "off",
                "autocapitalize": "none",
            }
        ),
    )
    days = forms.TypedChoiceField(
        label=gettext_lazy("Time"),
        coerce=int,
        initial=USUAL_DAYS,
        choices=lambda: [(days, str(DaysAMove(days))) for days in range(1, MAX_DAYS + 1)],
    )
    color = forms.ChoiceField(
        label=gettext_lazy("I play"),
        choices=[
            ("random", gettext_lazy("Either")),
            ("white", gettext_lazy("White")),
            ("black", gettext_lazy("Black")),
        ],
    )

    def __init__(self, request: HttpRequest, *, is_sent: bool) -> None:
        typed = request.POST if is_sent else None
        super().__init__(typed, initial=request.GET.dict(), label_suffix="")
        rooms = [
            (
                room.slug,
                gettext("%(room)s (rated)", room=room)
                if room.rated
                else gettext("%(room)s (unrated)", room=room),
            )
            for room in Room.objects.seen_by(viewer_of(request))
        ]
        self.fields["room"] = forms.ChoiceField(label=gettext("Room"), choices=rooms)

    def offer(self, viewer: Viewer) -> seating.Offer:
        typed = self.cleaned_data
        to = directory.handle_meant(viewer, typed["invite"], "invite") if typed["invite"] else None
        return seating.Offer(typed["room"], DaysAMove(typed["days"]), typed["color"], invite=to)


@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if (player := registered_player(request)) is None:
        return render(request, "daily/introduction.html")
    form = OfferForm(request, is_sent=request.method == "POST")
    if form.is_valid():
        with refusal_shown_on(form):
            offer = form.offer(viewer_of(request))
            offers.change(request, partial(invitations.open_once, player.id, offer))
            return redirect(f"{reverse('daily')}#offers")
    return _page(request, player, form)


@never_cache
@login_required
def answer(request: HttpRequest, id: str) -> HttpResponse:
    """Accept an offer or close it. Its link leads to its game, or else to the list of offers."""
    if (player := registered_player(request)) is None:
        return redirect(f"{reverse('daily')}#offers")
    if request.method != "POST" and Game.objects.seen_by(viewer_of(request)).filter(id=id).exists():
        return redirect("game", id)
    try:
        if request.method != "POST":
            offers.find(player.id, id, process_of(request).clock.now())
        elif "accept" in request.POST:
            offers.change(request, partial(offers.accept, player.id, id))
            return redirect("game", id)
        else:
            offers.change(request, partial(offers.close, player.id, id))
    except Refusal as refusal:
        return _page(request, player, OfferForm(request, is_sent=False), refusal)
    return redirect(f"{reverse('daily')}#offers")


@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    """Go to the most urgent game in which it is the player's move, or else to the list."""
    if player := registered_player(request):
        for own in listing.games(process_of(request)[GameReader], player.id, only_my_move=True):
            if own.row.id != request.GET.get("after"):
                return redirect(own.row)
    return redirect("daily")


@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """Return the lobby's card afresh."""
    return render(request, "daily/in_the_lobby.html", for_the_lobby(request))


def for_the_lobby(request: HttpRequest) -> dict[str, object]:
    """Gather what waits for the player: the games that they are to move in, and offers."""
    if (player := registered_player(request)) is None:
        return {}
    process, games, standing = process_of(request), [], []
    if cached(request, DAILY(), _ALL_OFFERS.exists):
        standing = listing.offers(viewer_of(request), process.clock.now())
    if cached(request, DAILY(player.id), listing.waiting_for, player.id).games:
        games = listing.games(process[GameReader], player.id, only_my_move=True)
    return {
        "is_registered": True,
        "my_move": _with_chat(player, games),
        "offers": [offer for offer in standing if offer.host != player],
    }


def registered_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) and not request.user.guest else None


def _with_chat(
    player: Player, games: list[listing.OwnGame]
) -> list[tuple[listing.OwnGame, str | None]]:
    said = {} if player.shut_out else listing.unanswered_lines(player.id, games)
    return [(own, said.get(own.row.id)) for own in games]


def _page(
    request: HttpRequest, player: Player, form: OfferForm, refusal: Refusal | None = None
) -> HttpResponse:
    process, viewer = process_of(request), viewer_of(request)
    games = _with_chat(player, listing.games(process[GameReader], player.id))
    members = directory.search(viewer).exclude(id=player.id)
    now = process.clock.now()
    context = {
        "form": form,
        "refusal": refusal,
        "my_move": [(own, said) for own, said in games if own.is_my_move],
        "their_move": [(own, said) for own, said in games if not own.is_my_move],
        "offers": listing.offers(viewer, now),
        "ended": listing.lately_ended(player.id),
        "names": map(names_of(request).of, members[:NAMES_SUGGESTED]),
        "emails": subscriptions.standing(player, now) if settings.SENDS_EMAIL else None,
    }
    status = STATUSES[refusal.code] if refusal else 200
    return render(request, "daily/daily.html", context, status=status)

"""The page on which an organiser pairs a Swiss round by hand."""

from itertools import zip_longest

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chessdada.players.visibility import viewer_of
from chessdada.refusal import BadMessage
from chessdada.web.refusing import shows_refusals
from lobby.tournaments import rounds
from lobby.tournaments.models import NotNow, Tournament
from lobby.tournaments.pages.sheets import Sheets
from lobby.tournaments.reading import Reading


@never_cache
@login_required
@shows_refusals
def pair(request: HttpRequest, id: str) -> HttpResponse:
    tournament = Tournament.objects.find(id, viewer := viewer_of(request))
    tournament.check_organiser(viewer)
    number, posted = tournament.round + 1, request.POST
    if posted and posted.get("round") != str(number):  # It has been sent before.
        return redirect(tournament)
    if not tournament.is_swiss or (asked := rounds.question(id, number)) is None:
        raise NotNow("Only the next round of a Swiss can be paired by hand.")
    people = [
        each
        for each in Sheets(Reading(tournament), viewer).ranked
        if each.number in asked[1].present
    ]
    handles = [person.handle for person in people]
    boards = list(zip_longest(handles[::2], handles[1::2], fillvalue=""))
    if posted:
        boards = list(zip_longest(posted.getlist("white"), posted.getlist("black"), fillvalue=""))[
            : len(boards)
        ]
        try:
            rounds.pair_by_hand(id, number, boards, viewer.player)
            return redirect(tournament)
        except BadMessage as refusal:
            messages.error(request, refusal.message)
    context = {"tournament": tournament, "round": number, "people": people, "boards": boards}
    return render(request, "tournaments/by_hand.html", context)

"""The page on which an organiser pairs a round by hand."""

from itertools import zip_longest

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chessdada.players.visibility import viewer_of
from chessdada.refusal import BadMessage
from chessdada.web.refusing import shows_refusals
from lobby.tournaments import rounds, systems
from lobby.tournaments.models import NotNow, Tournament
from lobby.tournaments.pages.sheets import Sheets


@never_cache
@login_required
@shows_refusals
def pair(request: HttpRequest, id: str) -> HttpResponse:
    tournament = Tournament.objects.find(id, viewer := viewer_of(request))
    tournament.check_organiser(viewer)
    number, posted = tournament.round + 1, request.POST
    if posted and posted.get("round") != str(number):  # It has been sent before.
        return redirect(tournament)
    (system := systems.of(tournament)).check("changing_rounds")
    if (asked := rounds.question(id, number)) is None:
        raise NotNow("Only the next round can be paired by hand.")
    people = [each for each in Sheets(system, viewer).ranked if each.number in asked[1].present]
    handles = [person.handle for person in people]
    boards = list(zip_longest(handles[::2], handles[1::2], fillvalue=""))
    if posted:
        chosen = zip_longest(posted.getlist("white"), posted.getlist("black"), fillvalue="")
        boards = list(chosen)[: len(boards)]
        try:
            rounds.pair_by_hand(id, number, boards, viewer.player)
            return redirect(tournament)
        except BadMessage as refusal:
            messages.error(request, refusal.message)
    context = {"tournament": tournament, "round": number, "people": people, "boards": boards}
    return render(request, "tournaments/by_hand.html", context)

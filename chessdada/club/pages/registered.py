"""The page where an organiser chooses which of the self-registered accounts are members."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.club import admission, audience
from chessdada.club.pages.guard import for_organisers, ids_in
from chessdada.players.groups import authority
from chessdada.players.models import Club
from chessdada.web.viewer import Viewer
from chessdada.words import Number, gettext
from games.models import Game, GameKind

ROWS_PER_PAGE = 200


@for_organisers(or_admins_who_may="players.change_club")
def review(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    authority.check_site_organiser(viewer)
    listed = admission.self_registered().order_by("joined_at", "id")
    if request.method == "POST":
        with transaction.atomic():
            audience.change_settings(awaits_review=False)
            kept = admission.keep(listed.filter(id__in=ids_in(request.POST.getlist("keep"))))
            if not Club.current().admits_registering:
                admission.shut_out(listed.filter(id__in=ids_in(request.POST.getlist("shown"))))
        messages.success(
            request,
            gettext("Your choice is saved. Accounts that you kept: %(kept)s.", kept=Number(kept)),
        )
        return redirect(request.path)
    page = Paginator(listed.prefetch_related("memberships__group"), ROWS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    daily = Game.objects.in_progress().filter(kind=GameKind.DAILY).values_list("white", "black")
    games = Counter(player for pair in daily for player in pair)
    rows = [(player, games[player.id]) for player in page]
    return render(request, "club/registered.html", {"page": page, "rows": rows})

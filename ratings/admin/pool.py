"""The page that shows how healthy the ratings are."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from chessdada.players.bands import BANDS
from chessdada.players.groups.visibility import viewer_of
from chessdada.web.admin import render_admin
from chessdada.web.admin_lists import DayField
from chessdada.words import gettext, gettext_lazy
from ratings.pool import charts, findings, people, report, totals
from ratings.rankings.leaderboard import ACTIVE_DAYS

MONTHS_PER_PAGE = 12


class SinceForm(forms.Form):
    since = DayField(label=gettext_lazy("Games played since"), required=False)


def health(request: HttpRequest) -> HttpResponse:
    """Show the pool's figures for every game, or for those played since a day."""
    form = SinceForm(request.GET, label_suffix="")
    pool = report.pool(viewer_of(request), form.cleaned_data["since"] if form.is_valid() else None)
    page = Paginator(pool.months[::-1], MONTHS_PER_PAGE).get_page(request.GET.get("page"))
    return render_admin(
        request,
        "ratings/admin/pool.html",
        gettext("Rating health"),
        form=form,
        pool=pool,
        sentences=findings.sentences(pool),
        causes=charts.cause_bars(pool.points),
        line=charts.median_line(pool.months),
        page=page,
        months=[(month, charts.band_shares(month)) for month in page],
        bands=BANDS,
        active_days=ACTIVE_DAYS,
        recent_games=totals.RECENT_GAMES,
        seldom=people.SELDOM,
    )

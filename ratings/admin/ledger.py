"""The ledger in the admin, where it can be read, filtered and exported but not changed."""

from itertools import chain
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localtime

from chessdada.files.csv_lines import BYTE_ORDER_MARK, csv_line
from chessdada.players.names.fields import PlayerField
from chessdada.web.admin import admin_link, format_time
from chessdada.web.admin_lists import FilterForm, LongListAdmin
from chessdada.web.downloads import CSV, download
from chessdada.web.paging import stream
from chessdada.words import gettext, gettext_lazy, pgettext_lazy
from games.rooms import room_choices
from ratings import elo
from ratings.models import Entry, Kind
from ratings.rankings.days_of_play import day_of
from ratings.templatetags.ratings import points

COLUMNS = (
    *("id", "at", "player", "kind", "before", "change", "after", "games", "game", "room"),
    *("opponent", "rating", "opponent_rating", "k", "expected", "score", "admin", "reason", "note"),
    *("undoes", "played_on"),
)
# The columns that come from other tables.
JOINED = {
    "player": "player__username",
    "opponent": "opponent__username",
    "played_on": "game__played_on",
}


class LedgerFilter(FilterForm):
    dated_by = "at"
    player = PlayerField(label=gettext_lazy("Player"))
    opponent = PlayerField(label=gettext_lazy("Opponent"))
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind"), choices=[("", gettext_lazy("Any")), *Kind.choices]
    )
    room = forms.ChoiceField(label=gettext_lazy("Room"), choices=room_choices)
    size = forms.IntegerField(
        label=gettext_lazy("Change of at least ±"), min_value=1, max_value=10_000
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.fields["since"].label = gettext("Entered from")

    def narrow(self, rows: QuerySet[Entry], **asked: Any) -> QuerySet[Entry]:
        if size := asked.pop("size", None):
            rows = rows.filter(Q(change__gte=size) | Q(change__lte=-size))
            if size > elo.K_PROVISIONAL:  # No game moves a rating further, so skip them by index.
                rows = rows.filter(kind__in=set(Kind) - {Kind.GAME})
        return rows.filter(**asked)


def _order(request: HttpRequest) -> list[str]:
    """Return an order that puts the newest first, by whichever index also serves the filter."""
    asked = {name for name, value in request.GET.items() if value}
    by_dates = asked & {"since", "until"} and not asked & {"player", "opponent", "kind"}
    return ["-at", "-id"] if by_dates else ["-id"]


class EntryAdmin(LongListAdmin[Entry]):
    """Lists the ledger's entries, and shows each one."""

    filter_form = LedgerFilter
    change_list_template = "admin/ratings/ledger.html"
    change_form_template = "admin/ratings/entry.html"
    list_display = (
        "when",
        "played",
        "who",
        "kind",
        "before",
        "moved",
        "after",
        "against",
        "grounds",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return Entry.objects.with_games("player")

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return _order(request)

    @admin.display(description=gettext_lazy("Entered"))
    def when(self, entry: Entry) -> str:
        return format_time(entry.at)

    @admin.display(description=gettext_lazy("Played on"))
    def played(self, entry: Entry) -> str:
        if entry.game is None:
            return ""
        day = day_of(entry.game.played_on, entry.game.ended_at, entry.at)
        return format_html('<span class="nowrap">{}</span>', date_format(day, "SHORT_DATE_FORMAT"))

    @admin.display(description=gettext_lazy("Player"))
    def who(self, entry: Entry) -> str:
        return admin_link(entry.player)

    @admin.display(description=pgettext_lazy("of a rating", "Change"))
    def moved(self, entry: Entry) -> str:
        return points(entry.change)

    @admin.display(description=gettext_lazy("Game"))
    def against(self, entry: Entry) -> str:
        return (
            admin_link(entry.game, gettext("Against %(opponent)s", opponent=entry.opponent))
            if entry.game
            else ""
        )

    @admin.display(description=gettext_lazy("Admin and reason"))
    def grounds(self, entry: Entry) -> str:
        return format_html("{}: {}", entry.admin, entry.reason) if entry.admin else ""


def export(request: HttpRequest) -> HttpResponseBase:
    """Download the entries that match the list's filters, as CSV in the site's time zone."""
    form = LedgerFilter(request)
    if not form.is_valid():  # The list says what is wrong.
        return redirect(f"{reverse('admin:ratings_entry_changelist')}?{request.GET.urlencode()}")
    fields = [JOINED.get(name, name) for name in COLUMNS]
    entries = form.filtered(Entry.objects.order_by(*_order(request)))
    rows = entries.values_list(*fields, named=True)
    lines = stream(rows, lambda row: csv_line(row._replace(at=localtime(row.at))))
    return download(chain([BYTE_ORDER_MARK + csv_line(COLUMNS)], lines), CSV, "ledger.csv")

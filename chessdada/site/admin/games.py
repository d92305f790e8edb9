"""Games in the admin: a list to void a selection from, and each game's timeline."""

import re
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format

from chessdada.players import schemas
from chessdada.players.names.fields import PlayerField
from chessdada.web.admin import admin_link, format_time
from chessdada.web.admin_lists import FilterForm, LongListAdmin
from chessdada.words import gettext, gettext_lazy
from games.models import Game
from games.rooms import room_choices
from games.rules.terms import Reason
from games.timeline import timeline
from ratings.admin.correcting import PERMISSION
from ratings.corrections import MAX_VOIDED

STATE_NAMES = {"live": gettext_lazy("live"), "voided": gettext_lazy("voided")}
STATES = {"live": Q(ended_at=None), "voided": Q(voided=True)}


class GameFilter(FilterForm):
    dated_by = "started_at"
    q = forms.CharField(label=gettext_lazy("Link or id"))
    player = PlayerField(label=gettext_lazy("Player"))
    opponent = PlayerField(label=gettext_lazy("Opponent"))
    room = forms.ChoiceField(label=gettext_lazy("Room"), choices=room_choices)
    reason = forms.ChoiceField(
        label=gettext_lazy("Ending"),
        choices=[("", gettext_lazy("Any")), *((each, each.label) for each in Reason)],
    )
    state = forms.ChoiceField(
        label=gettext_lazy("State"), choices=[("", gettext_lazy("Any")), *STATE_NAMES.items()]
    )

    def narrow(self, rows: QuerySet[Game], **asked: Any) -> QuerySet[Game]:
        if link := asked.pop("q", None):
            rows = rows.filter(id=re.split("[?#]", link)[0].rstrip("/").rpartition("/")[2])
        for side in ("player", "opponent"):
            if player := asked.pop(side, None):
                rows = rows.filter(Q(white=player) | Q(black=player))
        return rows.filter(STATES.get(asked.pop("state", ""), Q()), **asked)


class GameAdmin(LongListAdmin[Game]):
    """Lists games, and shows one game's timeline and ledger entries."""

    filter_form = GameFilter
    change_form_template = "admin/site/game.html"
    list_display = ("started", "as_white", "as_black", "terms", "room", "outcome")
    ordering = ("-started_at", "-id")
    actions = ("void",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.with_players().defer("final")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game = context["original"]
        entries = game.entries.select_related("player", "opponent").order_by("id")
        context |= {
            "timeline": timeline(game.id),
            "entries": entries,
            "white": schemas.player_as_rated(game.white, game.white_rating, game.white_games),
            "black": schemas.player_as_rated(game.black, game.black_rating, game.black_games),
            "outcome": self.outcome(game),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def has_correct_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(PERMISSION)

    @admin.action(description=gettext_lazy("Void the selected games…"), permissions=["correct"])
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        """Send the rated games of a selection to the page that previews voiding them."""
        rated = games.filter(rated=True).exclude(result="")
        ids = list(rated.values_list("id", flat=True)[: MAX_VOIDED + 1])
        if not ids:
            messages.warning(
                request, gettext("None of those games was rated, so there is nothing to void.")
            )
            return None
        if games.filter(Q(rated=False) | Q(result="")).exists():
            messages.warning(request, gettext("Unrated, aborted and live games were left out."))
        return redirect(f"{reverse('admin:void')}?{urlencode({'game': ids}, doseq=True)}")

    @admin.display(description=gettext_lazy("Time control"))
    def terms(self, game: Game) -> str:
        if not game.is_recorded:
            return game.terms_in_words
        day = date_format(game.day, "SHORT_DATE_FORMAT")
        if game.recorded_by_a_player:
            return gettext("Over the board on %(day)s, recorded by one of its players", day=day)
        return gettext("Over the board on %(day)s", day=day)

    @admin.display(description=gettext_lazy("Started"))
    def started(self, game: Game) -> str:
        return format_time(game.started_at)

    @admin.display(description=gettext_lazy("White"))
    def as_white(self, game: Game) -> str:
        return admin_link(game.white)

    @admin.display(description=gettext_lazy("Black"))
    def as_black(self, game: Game) -> str:
        return admin_link(game.black)

    @admin.display(description=gettext_lazy("Outcome"))
    def outcome(self, game: Game) -> str:
        ending = f"{game.result} {game.reason_in_words}".strip() or gettext("live")
        remark = gettext("voided") if game.voided else "" if game.rated else gettext("unrated")
        return f"{ending} ({remark})" if remark else ending

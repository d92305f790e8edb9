"""The admin's pages for reading and deleting lines of chat, and for muting players."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html

from chessdada.live.process.serving import process_of
from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.players.names.fields import PlayerField
from chessdada.web.admin import admin_link, format_time, render_admin
from chessdada.web.admin_lists import FilterForm, LongListAdmin
from chessdada.words import gettext, gettext_lazy
from lobby.chat import lines
from lobby.models import Line, Mute
from lobby.moderation import mutes


class LineFilter(FilterForm):
    dated_by = "at"
    player = PlayerField(label=gettext_lazy("Player"))
    text = forms.CharField(label=gettext_lazy("Containing"))
    game = forms.CharField(label=gettext_lazy("Game’s id"))

    def narrow(self, rows: QuerySet[Line], **asked: Any) -> QuerySet[Line]:
        if text := asked.pop("text", None):
            rows = rows.filter(text__icontains=text)
        return rows.filter(**asked)


class LineAdmin(LongListAdmin[Line]):
    """Lists what was said, with an action that takes lines off every page."""

    filter_form = LineFilter
    list_display = ("when", "who", "where", "words")
    list_display_links = None
    fields = ("at", "player", "room", "game", "text", "deleted")
    ordering = ("-id",)
    actions = ("take_down",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Line]:
        return Line.objects.select_related("player", "game").defer("game__final")

    def has_take_down_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("lobby.delete_line")

    @admin.action(
        description=gettext_lazy("Delete the selected messages"), permissions=["take_down"]
    )
    def take_down(self, request: HttpRequest, chosen: QuerySet[Line]) -> None:
        count = lines.delete(chosen, process_of(request).clock.now())
        messages.success(request, gettext("Messages deleted: %(count)s.", count=count))

    @admin.display(description=gettext_lazy("When"))
    def when(self, line: Line) -> str:
        return format_time(line.at)

    @admin.display(description=gettext_lazy("Who"))
    def who(self, line: Line) -> str:
        return admin_link(line.player)

    @admin.display(description=gettext_lazy("Where"))
    def where(self, line: Line) -> str:
        return admin_link(line.game, gettext("a game")) if line.game else line.room

    @admin.display(description=gettext_lazy("Message"))
    def words(self, line: Line) -> str:
        if line.deleted:
            return format_html("<del>{}</del> {}", line.words, gettext("(deleted)"))
        return line.words


def mute(request: HttpRequest, id: int) -> HttpResponse:
    """Ask how long to mute a player for, and then mute them or lift their mute."""
    player, wanted = get_object_or_404(Player, id=id), request.POST.get("for", "")
    accounts.check_not_erased(player)
    if wanted not in (*mutes.LENGTHS, mutes.LIFT):
        context = {"mutes": mutes.LENGTHS, "mute": Mute.objects.filter(player=player).first()}
        return render_admin(
            request, "admin/lobby/mute.html", gettext("Mute %(player)s", player=player), **context
        )
    messages.success(request, mutes.change(player, wanted, request.user.pk))
    return redirect(reverse("admin:players_player_change", args=[id]))

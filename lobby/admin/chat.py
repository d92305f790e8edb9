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
from lobby.chat import lines
from lobby.models import Line, Mute
from lobby.moderation import mutes


class LineFilter(FilterForm):
    dated_by = "at"
    player = PlayerField()
    text = forms.CharField(label="Containing")
    game = forms.CharField(label="Game's id")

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

    @admin.action(description="Delete the selected lines", permissions=["take_down"])
    def take_down(self, request: HttpRequest, chosen: QuerySet[Line]) -> None:
        count = lines.delete(chosen, process_of(request).clock.now())
        messages.success(request, f"Lines taken off every page: {count}.")

    def when(self, line: Line) -> str:
        return format_time(line.at)

    def who(self, line: Line) -> str:
        return admin_link(line.player)

    def where(self, line: Line) -> str:
        return admin_link(line.game, "a game") if line.game else line.room

    def words(self, line: Line) -> str:
        return format_html("<del>{}</del> (deleted)" if line.deleted else "{}", line.text)


def mute(request: HttpRequest, id: int) -> HttpResponse:
    """Ask how long to mute a player for, and then mute them or lift their mute."""
    player, wanted = get_object_or_404(Player, id=id), request.POST.get("for", "")
    accounts.check_not_erased(player)
    if wanted not in (*mutes.LENGTHS, mutes.LIFT):
        context = {"mutes": mutes.LENGTHS, "mute": Mute.objects.filter(player=player).first()}
        return render_admin(request, "admin/lobby/mute.html", f"Mute {player}", **context)
    messages.success(request, mutes.change(player, wanted, request.user.pk))
    return redirect(reverse("admin:players_player_change", args=[id]))

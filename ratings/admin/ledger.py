"""The ledger in the admin, to read only."""

from django.contrib import admin

from chessdada.wire.admin import ReadOnlyAdmin
from ratings.models import Entry


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin[Entry]):
    list_display = ("at", "player", "kind", "before", "change", "after", "opponent", "game")
    list_filter = ("kind",)
    list_select_related = ("player", "opponent", "game")
    search_fields = ("player__username", "=game__id")
    ordering = ("-id",)

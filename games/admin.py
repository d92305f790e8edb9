"""Games in the admin, to read only."""

from django.contrib import admin

from chessdada.wire.admin import ReadOnlyAdmin
from games.models import Game


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    list_display = (
        "id",
        "started_at",
        "white",
        "black",
        "time_control",
        "room",
        "result",
        "reason",
    )
    list_filter = ("rated", "room", "reason")
    list_select_related = ("white", "black")
    search_fields = ("=id", "white__username", "black__username")
    ordering = ("-started_at",)
    exclude = ("final",)

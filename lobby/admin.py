"""Rooms in the admin."""

from django.contrib import admin
from django.http import HttpRequest

from lobby.models import Room


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin[Room]):
    list_display = ("name", "slug", "rated")

    def get_readonly_fields(self, request: HttpRequest, obj: Room | None = None) -> list[str]:
        return ["slug"] if obj else []  # Games and clients know a room by it.

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return (
            obj is not None
            and obj != Room.objects.first()
            and super().has_delete_permission(request, obj)
        )

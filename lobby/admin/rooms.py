"""Rooms in the admin."""

from typing import Any

from django.db.models import ProtectedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from chessdada.web.admin_editing import EditingAdmin
from chessdada.words import gettext
from lobby.models import Room
from lobby.tables import seating


class RoomAdmin(EditingAdmin[Room]):
    """Adds, edits and deletes rooms. The first room cannot be deleted or limited to a group."""

    list_display = ("name", "slug", "group", "rated", "chat")
    fields = ("name", "slug", "group", "rated", "chat")

    def get_readonly_fields(self, request: HttpRequest, obj: Room | None = None) -> list[str]:
        """Games and clients know a room by its slug. The first room is the lobby's, for all."""
        if obj is None:
            return []
        return ["slug", "group"] if obj == Room.objects.first() else ["slug"]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Room | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return (
            obj is not None
            and obj != Room.objects.first()
            and super().has_delete_permission(request, obj)
        )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List the waiting tables that close with a room, and the live games that prevent that."""
        (room,) = objs
        waiting, playing = [], []
        for table in room.tables.select_related("host", "opponent").order_by("id"):
            if table.game_id:
                playing.append(
                    gettext(
                        "%(host)s is playing %(opponent)s. Wait for the game to end.",
                        host=table.host,
                        opponent=table.opponent,
                    )
                )
            elif table.days:
                waiting.append(gettext("%(host)s’s offer of a daily game", host=table.host))
            else:
                waiting.append(gettext("The table where %(host)s is waiting", host=table.host))
        kept = gettext(
            "%(room)s (its finished games are kept, and its daily games go on)", room=room
        )
        return (
            [kept, waiting],
            {gettext("rooms"): 1, gettext("tables and offers"): len(waiting)},
            set(),
            playing,
        )

    def delete_model(self, request: HttpRequest, obj: Room) -> None:
        seating.close_room(obj)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except ProtectedError:  # Someone sat down just then, as the page will now show.
            return redirect(request.path)

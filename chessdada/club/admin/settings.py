"""The admin's page for the site's settings."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from chessdada.players.models import Club
from chessdada.web.admin_editing import EditingAdmin

HELP = {
    "members_only": "Nobody sees anything without signing in, and guests and registering are off. "
    "Whoever has an account stays a member, and all members can see and invite one another.",
    "real_names": "Admins and site organisers always do. A group's organisers do in that group.",
    "guests": "If not, visitors can only watch. A guest may finish a game, but starts no other.",
    "self_registration": "If not, admins make every account, one by one or from a roster.",
}


class ClubAdmin(EditingAdmin[Club]):
    """Shows the one row of settings in place of a list. It cannot be added or deleted."""

    change_form_template = "admin/club/settings.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        page = {"title": "Site settings", "subtitle": None, "show_save_and_continue": False}
        return self.change_view(request, "1", extra_context=page)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Club:
        return Club.current()  # Its row is made when it is first saved.

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, *args, help_texts=HELP, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False

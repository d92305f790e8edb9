"""Players in the admin. A rating can be read there, but never typed over."""

from typing import Any

from axes.admin import AccessAttemptAdmin
from axes.models import AccessAttempt
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from chessdada.players import limits, standing
from chessdada.players.models import Player


class SignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        with limits.turn_to_hash():
            return super().clean()


admin.site.login_form = SignInForm
admin.site.register(AccessAttempt, AccessAttemptAdmin)


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "shown_rating", "games", "guest", "is_staff", "seen_at")
    list_filter = ("guest", "is_staff", "is_active")
    search_fields = ("username", "email")
    readonly_fields = ("guest", "shown_rating", *Player.LEDGER_FIELDS, "joined_at", "seen_at")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "guest", "joined_at", "seen_at")}),
        ("Rating", {"fields": ("shown_rating", "peak", ("wins", "losses", "draws"))}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
    )

    @admin.display(description="rating", ordering="rating")
    def shown_rating(self, player: Player) -> str:
        return standing.shown(player.rating, player.provisional)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False  # Opponents' games and histories name this player.

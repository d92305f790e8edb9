"""Players in the admin, each with their chart and ledger. Ratings cannot be edited here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserCreationForm
from django.core.exceptions import ValidationError
from django.db.models import Case, Count, Exists, F, Max, OuterRef, Q, QuerySet, Sum, Value, When
from django.db.models.functions import Lower, Now
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters

from chessdada.players import accounts, bands
from chessdada.players.models import NAME_RULE, VISITED_AT, Player
from chessdada.players.pages.forms import PASSWORD_RULE
from chessdada.players.sign_in import limits
from chessdada.refusal import Refusal
from chessdada.web.admin import format_time, note_in_history
from chessdada.web.admin_editing import ChangesForm, EditingAdmin
from chessdada.words import Text, gettext, gettext_lazy
from lobby.models import Presence
from ratings.models import Entry, Kind

ENTRIES_SHOWN = 15
ROLES = ("is_staff", "is_superuser", "groups")
# A player's status is the first that fits.
STATUSES = {
    "erased": (gettext_lazy("Erased"), Q(erased_at__isnull=False)),
    "suspended": (gettext_lazy("Suspended"), Q(is_active=False)),
    "shut_out": (gettext_lazy("Shut out"), Q(shut_out=True)),
    "bot": (gettext_lazy("Bot"), Q(bot=True)),
    "admin": (gettext_lazy("Admin"), Q(is_staff=True)),
    "guest": (gettext_lazy("Guest"), Q(guest=True)),
    "member": (gettext_lazy("Member"), Q(guest=False)),
}


class StatusFilter(admin.SimpleListFilter):
    """Filters the list of players by one of `STATUSES`."""

    title, parameter_name = gettext_lazy("status"), "status"

    def lookups(self, *_: object) -> list[tuple[str, Text]]:
        return [(key, label) for key, (label, _test) in reversed(STATUSES.items())]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(status=self.value()) if self.value() in STATUSES else queryset


class NewPlayerForm(UserCreationForm):  # type: ignore[type-arg]
    """Adds a player, under the same rules for names as registering has."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = NAME_RULE
        self.fields["password1"].help_text = PASSWORD_RULE

    def clean_username(self) -> str:
        return _allowed_name(self.cleaned_data["username"])


class PlayerForm(ChangesForm):
    """Edits a player. A new name follows the rules for registering, and one superuser must stay."""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        is_new = "username" in self.changed_data and name.lower() != self.instance.username.lower()
        return _allowed_name(name) if is_new else name

    def clean_full_name(self) -> str:
        if "full_name" in self.changed_data:
            with _as_form_error():
                self.instance.set_full_name(self.cleaned_data["full_name"], by_organiser=True)
        return str(self.instance.full_name)

    def clean(self) -> dict[str, Any]:
        changes = super().clean()
        unticked = [role for role in ("is_staff", "is_superuser") if changes.get(role) is False]
        if unticked and _superusers() == [self.instance.id]:
            message = gettext(
                "%(instance)s is the only superuser. Make another one first.",
                instance=self.instance,
            )
            raise ValidationError(dict.fromkeys(unticked, message))
        return changes


def _allowed_name(name: str) -> str:
    with _as_form_error():
        accounts.check_name(name)
    return name


@contextmanager
def _as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(refusal.message) from None


def _superusers() -> list[int]:
    """Lock and return the superusers who can sign in, so that two cannot step down at once."""
    able = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True, guest=False)
    ids = able.values_list("id", flat=True)
    return list(ids.filter(id__in=Player.objects.lock(*ids)))


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """Sets a player's password, and forgets their failed sign-ins."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)  # There is no other way to sign in.
        self.fields["password1"].help_text = PASSWORD_RULE

    def save(self, commit: bool = True) -> Any:
        limits.forget_failed_sign_ins(self.user.get_username())
        return super().save(commit)


class PlayerAdmin(EditingAdmin[Player], UserAdmin):  # type: ignore[type-arg]
    """Lists, adds and edits players. Only a superuser may change a role or an admin."""

    form = PlayerForm
    add_form = NewPlayerForm
    add_form_template = "admin/change_form.html"
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2")}),)
    change_password_form = NewPasswordForm
    change_user_password_template = "admin/site/password.html"
    change_form_template = "admin/site/player.html"
    list_display = ("username", "full_name", "shown_rating", "games", "status", "last_seen")
    list_filter = (StatusFilter,)
    filter_horizontal = ()
    list_per_page = 50
    search_fields = ("username", "email", "full_name", "folded_full_name")
    ordering = (Lower("username"),)
    show_facets = admin.ShowFacets.NEVER

    @method_decorator(sensitive_post_parameters())
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Save a valid new player here, and leave every other request to Django's view.

        That view would hash the password inside a transaction, and every move would wait.
        """
        may_add = self.has_add_permission(request) and self.has_change_permission(request)
        if request.method == "POST" and may_add:
            form = self.get_form(request)(request.POST)
            if form.is_valid():
                player = form.save()
                self.log_addition(request, player, [{"added": {}}])
                return self.response_add(request, player)
        return super().add_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if change and "username" in form.cleaned_data:  # Erasing looks for their earlier names.
            note_in_history(request.user.pk, obj, "Had this name until now.")
        super().save_model(request, obj, form, change)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Call Django's `groups` roles, since a group here is a class or a team."""
        kwargs |= {"labels": {"groups": gettext("Roles")}, "help_texts": {"groups": ""}}
        return super().get_form(request, *args, **kwargs)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            return db_field.formfield(widget=forms.CheckboxSelectMultiple, **kwargs)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return super().get_fieldsets(request)
        about = gettext(
            "An inspector is an admin with the role Inspectors. Someone with the role Organisers "
            "organises the whole site, and need not be an admin."
        )
        return (
            (
                gettext("Account"),
                {"fields": ("username", "full_name", "email", "joined_at", "last_seen")},
            ),
            (gettext("Role"), {"fields": ROLES, "classes": ["collapse"], "description": about}),
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return ["joined_at", "last_seen", *(() if request.user.is_superuser else ROLES)]

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # Whoever could set another admin's password could become them.
        is_protected = obj and (obj.erased_at or (obj.is_staff and not request.user.is_superuser))
        return not is_protected and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False  # Opponents' games and histories name this player. They are erased instead.

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if player := context.get("original"):
            context |= {
                "band": bands.band_of(player.rating),
                "status": self.status(player),
                "entries": Entry.objects.of(player.id)[:ENTRIES_SHOWN],
                "refunds": Entry.objects.filter(opponent=player, kind=Kind.REFUND).aggregate(
                    games=Count("id"), points=Sum("change"), at=Max("at")
                ),
            }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=gettext_lazy("Rating"), ordering="rating")
    def shown_rating(self, player: Player) -> str:
        return bands.shown(player.rating, player.provisional)

    @admin.display(
        description=gettext_lazy("Last seen"), ordering=F("visited_at").asc(nulls_first=True)
    )
    def last_seen(self, player: Any) -> str:
        if player.erased_at:
            return gettext("Not kept")
        if player.online:
            return gettext("Online now")
        return format_time(player.visited_at) if player.visited_at else gettext("Never")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        players: QuerySet[Player] = super().get_queryset(request)
        return players.annotate(
            status=Case(*(When(test, Value(key)) for key, (_, test) in STATUSES.items())),
            online=Exists(Presence.objects.connected().filter(player=OuterRef("id"))),
            visited_at=Case(When(online=True, then=Now()), default=VISITED_AT),
        )

    @admin.display(description=gettext_lazy("Status"))
    def status(self, player: Any) -> Text:
        return STATUSES[player.status][0]

    @admin.display(description=gettext_lazy("Games"))
    def games(self, player: Player) -> int:
        return player.games

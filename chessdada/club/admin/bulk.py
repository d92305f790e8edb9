"""What an admin can do with a selection of players."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from chessdada.club import suspension
from chessdada.files.csv_lines import BYTE_ORDER_MARK, csv_line
from chessdada.players.groups import groups
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import ClubGroup, Player
from chessdada.refusal import Refusal
from chessdada.site.admin.players import STATUSES, PlayerAdmin
from chessdada.web import downloads, previews
from chessdada.web.admin import render_admin
from chessdada.web.days import site_date
from chessdada.web.paging import stream
from chessdada.words import gettext, gettext_lazy, in_english

MAX_SELECTED = 500
# The roster reads these headings, so a list can be carried to another site.
EXPORTED = ("username", "full name", "email", "member of", "rating", "games", "status", "joined")


class GroupFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("group"), "group"

    def lookups(self, *_: object) -> list[tuple[str, str]]:
        return list(ClubGroup.objects.values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        is_known = self.value() in dict(self.lookup_choices)
        return queryset.filter(memberships__group__slug=self.value()) if is_known else queryset


class ClubPlayerAdmin(PlayerAdmin):
    """Adds a filter by group, and actions on a selection, to the list of players."""

    actions = ["add_to_group", "remove_from_group", "new_slips", "suspend", "lift", "export"]  # type: ignore[assignment]
    list_filter = (*PlayerAdmin.list_filter, GroupFilter)  # type: ignore[assignment]

    @admin.action(description=gettext_lazy("Add to a group"), permissions=["change"])
    def add_to_group(self, request: HttpRequest, selected: QuerySet[Player]) -> HttpResponse | None:
        players = self._changeable(request, selected.filter(guest=False))
        if not (group := self._chosen_group(request, players)):
            return self._ask(
                request, gettext("Add to a group"), players, groups=ClubGroup.objects.all()
            )
        groups.add_members(group, [player.id for player in players])
        return self._done(
            request,
            gettext(
                "Players who are now in %(group)s: %(number)s.", group=group, number=len(players)
            ),
        )

    @admin.action(description=gettext_lazy("Remove from a group"), permissions=["change"])
    def remove_from_group(
        self, request: HttpRequest, selected: QuerySet[Player]
    ) -> HttpResponse | None:
        players = self._changeable(request, selected)
        if not (group := self._chosen_group(request, players)):
            return self._ask(
                request, gettext("Remove from a group"), players, groups=ClubGroup.objects.all()
            )
        groups.remove_members(group, [player.id for player in players])
        return self._done(
            request, gettext("None of those players is in %(group)s now.", group=group)
        )

    @admin.action(description=gettext_lazy("New slips"), permissions=["change"])
    def new_slips(self, request: HttpRequest, selected: QuerySet[Player]) -> HttpResponse | None:
        ids = ",".join(str(player.id) for player in self._changeable(request, selected))
        return redirect(f"{reverse('slips')}?players={ids}") if ids else None

    @admin.action(description=gettext_lazy("Suspend"), permissions=["change"])
    def suspend(self, request: HttpRequest, selected: QuerySet[Player]) -> HttpResponse | None:
        return self._set_suspended(
            request, selected.filter(is_active=True), gettext("Suspend"), True
        )

    @admin.action(description=gettext_lazy("Lift the suspension"), permissions=["change"])
    def lift(self, request: HttpRequest, selected: QuerySet[Player]) -> HttpResponse | None:
        suspended = selected.filter(is_active=False)
        return self._set_suspended(request, suspended, gettext("Lift the suspension"), False)

    @admin.action(description=gettext_lazy("Export as CSV"), permissions=["view"])
    def export(self, request: HttpRequest, selected: QuerySet[Player]) -> HttpResponseBase:
        return downloads.download(_as_csv(selected), downloads.CSV, "players.csv")

    def _changeable(self, request: HttpRequest, selected: QuerySet[Player]) -> list[Player]:
        """Return the selected players whom this admin may change, and say if there are none."""
        found = list(selected[: MAX_SELECTED + 1])
        if len(found) > MAX_SELECTED:
            messages.error(
                request,
                gettext(
                    "Select at most %(max_selected)s players for that.", max_selected=MAX_SELECTED
                ),
            )
            return []
        players = [player for player in found if self.has_change_permission(request, player)]
        if not players:
            messages.error(request, gettext("That applies to none of the selected players."))
        return players

    def _chosen_group(self, request: HttpRequest, players: list[Player]) -> ClubGroup | None:
        if not _is_confirmed(request, players):
            return None
        try:
            return groups.find(request.POST.get("group", ""), viewer_of(request))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return None

    def _set_suspended(
        self, request: HttpRequest, selected: QuerySet[Player], title: str, suspended: bool
    ) -> HttpResponse | None:
        assert isinstance(request.user, Player)
        players = self._changeable(request, selected.exclude(id=request.user.id))
        if not _is_confirmed(request, players):
            return self._ask(request, title, players)
        changed = 0
        for player in players:
            try:
                suspension.set_suspended(request.user, player.id, suspended)
                changed += 1
            except Refusal as refusal:
                messages.error(request, f"{player}: {refusal.message}")
        return self._done(
            request,
            gettext("Players suspended: %(changed)s.", changed=changed)
            if suspended
            else gettext("Players let back in: %(changed)s.", changed=changed),
        )

    def _ask(
        self, request: HttpRequest, title: str, players: list[Player], **context: Any
    ) -> HttpResponse | None:
        if not players:
            return None
        context |= self.admin_site.each_context(request) | {
            "players": players,
            "action": request.POST["action"],
            "previewed": previews.fingerprint(players),
        }
        return render_admin(request, "admin/club/selection.html", title, **context)

    def _done(self, request: HttpRequest, message: str) -> HttpResponse:
        messages.success(request, message)
        return redirect(request.get_full_path())


def _is_confirmed(request: HttpRequest, players: list[Player]) -> bool:
    return bool(players) and previews.posted(request) == previews.fingerprint(players)


def _as_csv(players: QuerySet[Player]) -> Iterator[str]:
    def line(player: Any) -> str:
        in_groups = "; ".join(each.group.name for each in player.memberships.all())
        named = (player.username, player.full_name, player.email, in_groups)
        status = in_english(STATUSES[player.status][0])
        return csv_line((*named, player.rating, player.games, status, site_date(player.joined_at)))

    yield BYTE_ORDER_MARK + csv_line(EXPORTED)
    yield from stream(players.prefetch_related("memberships__group").order_by("id"), line)

"""The one menu for running a club, which the organisers' pages and the admin's pages share.

It only decides what to show. Each page checks for itself who may open it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from chessdada.players.models import Player
from chessdada.web.viewer import Viewer
from chessdada.words import Text, gettext_lazy

Rule = Callable[[Player, Viewer], bool]


def _anyone(user: Player, viewer: Viewer) -> bool:
    return True


def _organisers(user: Player, viewer: Viewer) -> bool:
    return viewer.is_organiser


def _site_organisers(user: Player, viewer: Viewer) -> bool:
    return viewer.organises_site


def _admins(user: Player, viewer: Viewer) -> bool:
    return user.is_staff


def _superusers(user: Player, viewer: Viewer) -> bool:
    return user.is_staff and user.is_superuser


def _admins_who_may(*permissions: str) -> Rule:
    """Return a rule for the admins who have any of these permissions."""
    return lambda user, viewer: user.is_staff and any(map(user.has_perm, permissions))


def _either(one: Rule, other: Rule) -> Rule:
    return lambda user, viewer: one(user, viewer) or other(user, viewer)


@dataclass(frozen=True)
class Page:
    """A page in the menu. Its `view`, and those that are reached from it, are names of URLs."""

    label: Text
    view: str
    shown_to: Rule
    leads_to: tuple[str, ...] = ()


def _model(label: Text, model: str, *leads_to: str) -> Page:
    """Return the admin's list of a model, such as `lobby.room`, which leads to its other pages."""
    app, name = model.split(".")
    views = (f"admin:{app}_{name}_{view}" for view in ("add", "change", "delete", "history"))
    readers = _admins_who_may(f"{app}.view_{name}", f"{app}.change_{name}")
    return Page(label, f"admin:{app}_{name}_changelist", readers, (*views, *leads_to))


_inspectors = _admins_who_may("ratings.view_entry")
_settings_admins = _admins_who_may("players.change_club")

OVERVIEW = (
    Page(gettext_lazy("To do"), "organise", _organisers),
    Page(gettext_lazy("Dashboard"), "admin:index", _admins),
)

SECTIONS = {
    gettext_lazy("Overview"): OVERVIEW,
    gettext_lazy("Members"): (
        _model(
            gettext_lazy("Players"),
            "players.player",
            *("admin:adjust", "admin:refund", "admin:mute", "admin:suspend", "admin:erase"),
            "admin:auth_user_password_change",
        ),
        Page(gettext_lazy("Find a member"), "members", _organisers, ("edit-member",)),
        Page(
            gettext_lazy("Import a roster"),
            "roster",
            _either(_organisers, _admins_who_may("players.add_player")),
            ("waiting-lines",),
        ),
        Page(
            gettext_lazy("New slips"),
            "slips",
            _either(_organisers, _admins_who_may("players.change_player")),
        ),
        Page(
            gettext_lazy("Self-registered"),
            "self-registered",
            _either(_site_organisers, _settings_admins),
        ),
        _model(gettext_lazy("Access attempts"), "axes.accessattempt"),
    ),
    gettext_lazy("Groups"): (
        Page(gettext_lazy("Groups"), "groups", _organisers, ("group", "group-chat", "year-end")),
    ),
    gettext_lazy("Results"): (
        Page(gettext_lazy("Record results"), "new-results", _organisers),
        Page(gettext_lazy("Recorded results"), "results", _organisers, ("correct-result",)),
        _model(gettext_lazy("Games"), "games.game", "admin:void"),
    ),
    gettext_lazy("Tournaments"): (
        Page(gettext_lazy("All tournaments"), "tournaments", _organisers),
        Page(gettext_lazy("New tournament"), "new-tournament", _organisers),
        Page(gettext_lazy("New series"), "new-series", _organisers),
    ),
    gettext_lazy("Reports"): (
        _model(gettext_lazy("Reports"), "lobby.report", "admin:close-report"),
        _model(gettext_lazy("Chat messages"), "lobby.line"),
    ),
    gettext_lazy("Ratings"): (
        Page(gettext_lazy("Rating list"), "rating-list", _anyone),
        _model(gettext_lazy("Ledger entries"), "ratings.entry", "admin:undo"),
        Page(gettext_lazy("Rating health"), "admin:pool", _inspectors),
        Page(gettext_lazy("How ratings work"), "ratings", _anyone),
    ),
    gettext_lazy("Fair play"): (
        Page(gettext_lazy("Engine use"), "admin:engine-use", _inspectors, ("admin:reviewed-game",)),
        Page(gettext_lazy("Boosting report"), "admin:boosting", _inspectors),
    ),
    gettext_lazy("Settings"): (
        _model(gettext_lazy("Site settings"), "players.club"),
        Page(gettext_lazy("Email"), "admin:mail", _superusers),
        Page(gettext_lazy("Contact and privacy"), "admin:about", _settings_admins),
        Page(gettext_lazy("Notice and logo"), "notice", _site_organisers),
        _model(gettext_lazy("Rooms"), "lobby.room"),
        _model(gettext_lazy("Roles"), "auth.group"),
    ),
    gettext_lazy("Health"): (
        Page(gettext_lazy("Health"), "admin:health", _settings_admins),
        Page(gettext_lazy("Download a backup"), "admin:download-backup", _superusers),
    ),
}
_PAGE_OF_VIEW = {
    view: page
    for pages in SECTIONS.values()
    for page in pages
    for view in (page.view, *page.leads_to)
}


class Link(NamedTuple):
    label: Text
    url: str
    is_current: bool


class Menu(NamedTuple):
    """The sections that one person may open, and the pages of the section that they are in."""

    sections: list[Link]
    pages: list[Link]

    @property
    def current(self) -> Text:
        return next((section.label for section in self.sections if section.is_current), "")


def entrance(user: Player, viewer: Viewer) -> str:
    """Return the address of someone's first page in the menu, or "" if they have no role."""
    pages = (page for page in OVERVIEW if page.shown_to(user, viewer))
    return next((reverse(page.view) for page in pages), "")


def menu_on(view: str, user: Player, viewer: Viewer) -> Menu | None:
    """Return the menu as someone with a role sees it on a page, if that page has the menu."""
    here = _PAGE_OF_VIEW.get(view)
    if here is None and not view.startswith("admin:"):
        return None
    menu = Menu([], [])
    for label, pages in SECTIONS.items():
        if allowed := [page for page in pages if page.shown_to(user, viewer)]:
            menu.sections.append(Link(label, reverse(allowed[0].view), here in pages))
            if here in pages:
                menu.pages.extend(
                    Link(page.label, reverse(page.view), page is here) for page in allowed
                )
    return menu

"""The one menu for running a club, which the organisers' pages and the admin's pages share.

It only decides what to show. Each page checks for itself who may open it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from chessdada.players.models import Player
from chessdada.web.viewer import Viewer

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

    label: str
    view: str
    shown_to: Rule
    leads_to: tuple[str, ...] = ()


def _model(label: str, model: str, *leads_to: str) -> Page:
    """Return the admin's list of a model, such as `lobby.room`, which leads to its other pages."""
    app, name = model.split(".")
    views = (f"admin:{app}_{name}_{view}" for view in ("add", "change", "delete", "history"))
    readers = _admins_who_may(f"{app}.view_{name}", f"{app}.change_{name}")
    return Page(label, f"admin:{app}_{name}_changelist", readers, (*views, *leads_to))


_inspectors = _admins_who_may("ratings.view_entry")
_settings_admins = _admins_who_may("players.change_club")

SECTIONS = {
    "Overview": (
        Page("To do", "organise", _organisers),
        Page("Dashboard", "admin:index", _admins),
    ),
    "Members": (
        _model(
            "Players",
            "players.player",
            *("admin:adjust", "admin:refund", "admin:mute", "admin:suspend", "admin:erase"),
            "admin:auth_user_password_change",
        ),
        Page("Find a member", "members", _organisers, ("edit-member",)),
        Page(
            "Import a roster",
            "roster",
            _either(_organisers, _admins_who_may("players.add_player")),
            ("waiting-lines",),
        ),
        Page("New slips", "slips", _either(_organisers, _admins_who_may("players.change_player"))),
        Page("Self-registered", "self-registered", _either(_site_organisers, _settings_admins)),
        _model("Access attempts", "axes.accessattempt"),
    ),
    "Groups": (Page("Groups", "groups", _organisers, ("group", "group-chat", "year-end")),),
    "Results": (
        Page("Record results", "new-results", _organisers),
        Page("Recorded results", "results", _organisers, ("correct-result",)),
        _model("Games", "games.game", "admin:void"),
    ),
    "Tournaments": (
        Page("All tournaments", "tournaments", _organisers),
        Page("New tournament", "new-tournament", _organisers),
        Page("New series", "new-series", _organisers),
    ),
    "Reports": (
        _model("Reports", "lobby.report", "admin:close-report"),
        _model("Chat lines", "lobby.line"),
    ),
    "Ratings": (
        Page("Rating list", "rating-list", _anyone),
        _model("Ledger entries", "ratings.entry", "admin:undo"),
        Page("Rating health", "admin:pool", _inspectors),
        Page("How ratings work", "ratings", _anyone),
    ),
    "Fair play": (
        Page("Engine use", "admin:engine-use", _inspectors, ("admin:reviewed-game",)),
        Page("Boosting report", "admin:boosting", _inspectors),
    ),
    "Settings": (
        _model("Site settings", "players.club"),
        Page("Email", "admin:mail", _superusers),
        Page("Contact and privacy", "admin:about", _settings_admins),
        Page("Notice and logo", "notice", _site_organisers),
        _model("Rooms", "lobby.room"),
        _model("Roles", "auth.group"),
    ),
    "Health": (
        Page("Health", "admin:health", _settings_admins),
        Page("Download a backup", "admin:download-backup", _superusers),
    ),
}
_PAGE_OF_VIEW = {
    view: page
    for pages in SECTIONS.values()
    for page in pages
    for view in (page.view, *page.leads_to)
}


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


class Menu(NamedTuple):
    """The sections that one person may open, and the pages of the section that they are in."""

    sections: list[Link]
    pages: list[Link]

    @property
    def current(self) -> str:
        return next((section.label for section in self.sections if section.is_current), "")


def entrance(user: Player, viewer: Viewer) -> str:
    """Return the address of someone's first page in the menu, or "" if they have no role."""
    pages = (page for page in SECTIONS["Overview"] if page.shown_to(user, viewer))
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

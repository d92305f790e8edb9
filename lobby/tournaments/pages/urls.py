"""Maps URLs to the pages of tournaments, and to their buttons."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from chessdada.web.refusing import Page, shows_refusals
from lobby.tournaments.pages import boards, buttons, checklist, listing, setup, tournament

ONE = "tournaments/<slug:id>"
ROUND = f"{ONE}/rounds/<int:round>"
BOARD = f"{ROUND}/boards/<int:number>"


def _page(address: str, view: Page, name: str) -> URLPattern:
    return path(address, never_cache(shows_refusals(view)), name=name)


def _buttons(under: str, *acts: Callable[..., Any], for_players: bool = False) -> list[URLPattern]:
    """Give each button the address of its name, such as `tick-in` for `tick_in`."""
    views = {act.__name__: buttons.view_of(act, for_players=for_players) for act in acts}
    return [
        _page(f"{under}/{name.replace('_', '-')}", view, f"tournament-{name}")
        for name, view in views.items()
    ]


urlpatterns = [
    _page("tournaments", listing.tournaments, "tournaments"),
    _page("tournaments/current", listing.current, "current-tournaments"),
    _page("tournaments/new", login_required(setup.create), "new-tournament"),
    _page(ONE, tournament.page, "tournament"),
    _page(f"{ONE}/edit", login_required(setup.edit), "edit-tournament"),
    _page(f"{ONE}/projector", tournament.projector, "tournament-projector"),
    _page(f"{ONE}/by-hand", login_required(boards.pair_by_hand), "pair-by-hand"),
    _page(f"{ONE}/who-is-here", login_required(checklist.page), "tournament-checklist"),
    _page(
        "tournaments/groups/<slug:slug>/ladder",
        login_required(checklist.group_ladder),
        "group-ladder",
    ),
    _page(BOARD, login_required(boards.one_board), "tournament-board"),
    *_buttons(ONE, buttons.enter, buttons.withdraw, buttons.bye, for_players=True),
    *_buttons(BOARD, buttons.ready, for_players=True),
    *_buttons(ONE, buttons.tick_in, buttons.keep_apart, buttons.switch_system, buttons.set_rounds),
    *_buttons(ONE, buttons.start, buttons.confirm, buttons.finish, buttons.delete),
    *_buttons(
        ONE, buttons.hold, buttons.end_all_games, buttons.start_again, buttons.limit_absences
    ),
    *_buttons(ONE, buttons.delete_entry, buttons.rename),
    *_buttons(ROUND, buttons.pair, buttons.set_deadline, buttons.swap, buttons.take_back),
    *_buttons(BOARD, buttons.result),
]

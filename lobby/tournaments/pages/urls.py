"""Maps URLs to the pages of tournaments, and to their buttons."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.urls import URLPattern

from chessdada.web.refusing import page_at
from lobby.tournaments.pages import boards, buttons, calendar, checklist, listing, setup, tournament

ONE = "tournaments/<slug:id>"
ROUND = f"{ONE}/rounds/<int:round>"
BOARD = f"{ROUND}/boards/<int:number>"


def _buttons(under: str, *acts: Callable[..., Any], for_players: bool = False) -> list[URLPattern]:
    """Give each button the address of its name, such as `tick-in` for `tick_in`."""
    views = {act.__name__: buttons.view_of(act, for_players=for_players) for act in acts}
    return [
        page_at(f"{under}/{name.replace('_', '-')}", view, f"tournament-{name}")
        for name, view in views.items()
    ]


urlpatterns = [
    page_at("tournaments", listing.tournaments, "tournaments"),
    page_at("tournaments.ics", calendar.feed, "tournament-calendar"),
    page_at("tournaments/current", listing.current, "current-tournaments"),
    page_at("tournaments/new", login_required(setup.create), "new-tournament"),
    page_at("tournaments/ladder", login_required(checklist.ladder), "site-ladder"),
    page_at(ONE, tournament.page, "tournament"),
    page_at(f"{ONE}/edit", login_required(setup.edit), "edit-tournament"),
    page_at(f"{ONE}/projector", tournament.projector, "tournament-projector"),
    page_at(f"{ONE}/beside-game", tournament.beside_game, "tournament-beside-game"),
    page_at(f"{ONE}/by-hand", login_required(boards.pair_by_hand), "pair-by-hand"),
    page_at(f"{ONE}/who-is-here", login_required(checklist.page), "tournament-checklist"),
    page_at(
        "tournaments/groups/<slug:slug>/ladder",
        login_required(checklist.ladder),
        "group-ladder",
    ),
    page_at(BOARD, login_required(boards.one_board), "tournament-board"),
    *_buttons(ONE, buttons.enter, buttons.withdraw, buttons.bye, for_players=True),
    *_buttons(BOARD, buttons.ready, for_players=True),
    *_buttons(ONE, buttons.tick_in, buttons.keep_apart, buttons.switch_system, buttons.set_rounds),
    *_buttons(ONE, buttons.start, buttons.confirm, buttons.finish, buttons.delete),
    *_buttons(
        ONE, buttons.hold, buttons.end_all_games, buttons.start_again, buttons.limit_absences
    ),
    *_buttons(ONE, buttons.delete_entry, buttons.rename, buttons.set_time),
    *_buttons(ROUND, buttons.pair, buttons.set_deadline, buttons.swap, buttons.take_back),
    *_buttons(BOARD, buttons.result),
]

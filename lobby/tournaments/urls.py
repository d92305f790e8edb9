"""Maps URLs to the pages of tournaments."""

from django.urls import path, re_path

from lobby.tournaments.pages import by_hand, listing, one_board, setup, tournament

ONE = "tournaments/<slug:id>"
urlpatterns = [
    path("tournaments", listing.tournaments, name="tournaments"),
    path("tournaments/current", listing.current, name="current-tournaments"),
    path("tournaments/new", setup.create, name="new-tournament"),
    path(ONE, tournament.page, name="tournament"),
    path(f"{ONE}/edit", setup.edit, name="edit-tournament"),
    path(f"{ONE}/projector", tournament.projector, name="tournament-projector"),
    path(f"{ONE}/by-hand", by_hand.pair, name="pair-by-hand"),
    re_path(
        r"^tournaments/(?P<id>\w+)/rounds/(?P<round>[0-9]{1,3})/boards/(?P<number>[0-9]{1,6})$",
        one_board.page,
        name="tournament-board",
    ),
]

"""Maps URLs to the pages of tournaments."""

from django.urls import path

from lobby.tournaments.pages import buttons, by_hand, listing, one_board, setup, tournament

ONE = "tournaments/<slug:id>"
ROUND = f"{ONE}/rounds/<int:round>"
BOARD = f"{ROUND}/boards/<int:number>"
urlpatterns = [
    path("tournaments", listing.tournaments, name="tournaments"),
    path("tournaments/current", listing.current, name="current-tournaments"),
    path("tournaments/new", setup.create, name="new-tournament"),
    path(ONE, tournament.page, name="tournament"),
    path(f"{ONE}/edit", setup.edit, name="edit-tournament"),
    path(f"{ONE}/projector", tournament.projector, name="tournament-projector"),
    path(f"{ONE}/by-hand", by_hand.pair, name="pair-by-hand"),
    path(BOARD, one_board.page, name="tournament-board"),
    buttons.route(f"{ONE}/enter", buttons.enter, for_players=True),
    buttons.route(f"{ONE}/withdraw", buttons.withdraw, for_players=True),
    buttons.route(f"{ONE}/bye", buttons.bye, for_players=True),
    buttons.route(f"{BOARD}/ready", buttons.ready, for_players=True),
    buttons.route(f"{ONE}/tick-in", buttons.tick_in),
    buttons.route(f"{ONE}/keep-apart", buttons.keep_apart),
    buttons.route(f"{ONE}/start", buttons.start),
    buttons.route(f"{ONE}/switch-system", buttons.switch_system),
    buttons.route(f"{ONE}/delete", buttons.delete),
    buttons.route(f"{ONE}/set-rounds", buttons.set_rounds),
    buttons.route(f"{ONE}/confirm", buttons.confirm),
    buttons.route(f"{ONE}/hold", buttons.hold),
    buttons.route(f"{ONE}/end-all-games", buttons.end_all_games),
    buttons.route(f"{ONE}/start-again", buttons.start_again),
    buttons.route(f"{ONE}/finish", buttons.finish),
    buttons.route(f"{ROUND}/pair", buttons.pair),
    buttons.route(f"{ROUND}/set-deadline", buttons.set_deadline),
    buttons.route(f"{ROUND}/swap", buttons.swap),
    buttons.route(f"{ROUND}/take-back", buttons.take_back),
    buttons.route(f"{BOARD}/result", buttons.result),
]

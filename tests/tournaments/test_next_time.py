"""What a finished tournament leaves: its winners, its players for a copy, and corrections."""

from django.core.management import call_command

from chessdada.players.models import Player
from lobby.tournaments.models import Board, Tournament
from tests.club.organising import send, words
from tests.tournaments.events import Event
from tests.tournaments.test_byes import is_removed, is_suspended


def finished(site, result="1-0"):
    event = Event(site, 2, "round_robin")
    event.do("POST", "/start")
    event.type(1, result)
    event.do("POST", "/finish")
    return event


def ratings():
    return list(
        Player.objects.named_any(["P1_", "P2_"]).order_by("id").values_list("rating", flat=True)
    )


def test_the_list_names_the_winners_and_follows_every_correction(site):
    event = finished(site)
    assert "Won by: P1_ " in words(site.page("/tournaments"))
    event.do("PUT", "/rounds/1/boards/1", result="1/2-1/2", reason="It was a draw.")
    assert "Won by: P1_ , P2_" in words(site.page("/tournaments"))
    call_command("void_game", Board.objects.get().game_id, "--score", "0-1", "--reason", "Wrong.")
    assert "Won by: P2_ " in words(site.page("/tournaments"))


def test_correcting_a_rated_result_previews_the_ratings(site, admin):
    event = finished(site)
    page = admin.get(f"{event.path}/rounds/1/boards/1")
    assert "Black won P1_ : 1220 → 1180 ( −40 ) P2_ : 1180 → 1220 ( +40 )" in words(page)
    assert "Both lose by forfeit P1_ : 1220 → 1200 ( −20 )" in words(page)
    assert ratings() == [1220, 1180]
    send(admin, page, result="0-1", reason="It was the other way round.")
    assert ratings() == [1180, 1220]


def test_a_copy_offers_the_players_who_can_still_play(site, admin):
    event = Event(site, 4)
    event.do("POST", "/start")
    is_removed(event, admin, "P3_")
    is_suspended(event, admin, "P4_")
    form = admin.get(f"/tournaments/new?copy={event.id}")
    assert "Enter last time’s 2 players" in words(form)
    for _ in range(2):  # as by a double click
        send(admin, form, same_players="on")
    copy = Tournament.objects.exclude(id=event.id).get()
    assert sorted(str(each.player) for each in copy.entrants.all()) == ["P1_", "P2_"]
    page = send(admin, admin.get(f"/tournaments/new?copy={event.id}"))
    assert "0 players" in words(page)

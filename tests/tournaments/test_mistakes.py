"""Mistaken entries, names and terms can be put right, and a postponed game holds nothing up."""

from lobby.tournaments.models import Tournament
from tests.club.organising import send, words
from tests.tournaments.events import Event


def test_an_entry_can_be_deleted_until_its_player_has_a_board(site, admin):
    event = Event(site, 2)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.add("Mistake", connected=False)
    assert words(admin.get(f"{event.path}?view=players")).count("Delete entry") == 1
    assert "has been paired" in words(event.press(admin, "delete-entry", player="P1_"))
    event.press(admin, "delete-entry", player="Mistake")
    assert set(event.points) == {"P1_", "P2_"}


def test_a_tournament_can_be_renamed_after_its_start(site, admin):
    event = Event(site, 2)
    event.do("POST", "/start")
    event.press(admin, "rename", new_name="Spring Cup")
    assert "1 to 80 characters" in words(event.press(admin, "rename", new_name=" "))
    assert event.now["name"] == "Spring Cup"


def test_the_form_refuses_a_start_in_the_past_and_ignores_a_hidden_clock(site, admin):
    form = admin.get("/tournaments/new")
    assert "That time has passed" in words(send(admin, form, starts_at="2020-01-01T19:00"))
    send(admin, form, play="board", clock=0, increment=0)
    assert Tournament.objects.get().play == "board"


def test_the_projector_moves_past_a_postponed_game(site):
    league = Event(site, 4, "round_robin")
    league.do("POST", "/start")
    league.type(1, "1-0")
    league.type(2, "1-0", "1-0")
    assert "<h2>Round 3</h2>" in site.page(f"{league.path}/projector").text
    assert "<h2>Round 1</h2>" in site.page(f"{league.path}/projector?round=1").text

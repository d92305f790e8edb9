"""What becomes of the tournaments that release 0.2 stored."""

from django.core.management import call_command
from django.core.management.commands import migrate

from lobby.tournaments.models import Bye, Entrant
from tests.club.organising import words
from tests.harness import lengths
from tests.tournaments.events import Event


def upgrade(site):
    """Take the tournaments' tables back to those of release 0.2, and migrate them again.

    Django's own command does it, since ours would first back the tests' database up.
    """
    site.stop()
    with lengths.lifted("tournaments_tournament"):
        try:
            call_command(migrate.Command(), "tournaments", "0001", verbosity=0)
        finally:
            call_command(migrate.Command(), verbosity=0)  # Other apps have gone back with it.
    site.start()


def test_a_bye_that_has_no_round_is_deleted_and_others_stay(site):
    league, swiss = Event(site, 2, "round_robin"), Event(site, rounds=3)
    swiss.do("POST", "/entries", name="P1_")
    league.do("POST", "/start")
    league.type(1, "1/2-1/2")
    league.do("POST", "/finish")
    for event, round in ((league, 1), (swiss, 3), (swiss, 4)):
        entrant = Entrant.objects.get(tournament=event.id, player__username="P1_")
        entrant.byes.create(round=round, points=0.5)
    assert league.points == {"P1_": 1, "P2_": 0.5}
    upgrade(site)
    assert league.points == {"P1_": 0.5, "P2_": 0.5}
    assert list(Bye.objects.values_list("entrant__tournament", "round")) == [(swiss.id, 3)]


def test_a_round_robin_that_had_finished_still_counts_a_player_who_left_early(site):
    league = Event(site, 4, "round_robin")
    league.do("POST", "/start")
    league.type(1, "1-0", "1/2-1/2")
    Entrant.objects.filter(player__username="P4_").update(absence="withdrawn")
    league.do("POST", "/finish")
    assert league.points == {"P2_": 0.5, "P3_": 0.5, "P1_": 0}
    upgrade(site)
    assert league.points == {"P1_": 1, "P2_": 0.5, "P3_": 0.5, "P4_": 0}
    assert "Won by: P1_" in words(site.page("/tournaments"))

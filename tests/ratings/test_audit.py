import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from ratings import audit
from ratings.models import Entry
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE

TAL = "(SELECT id FROM players_player WHERE username = 'Tal')"
TALS_LAST = f"(SELECT max(id) FROM ratings_entry WHERE player_id = {TAL})"


def run_audit():
    out = io.StringIO()
    try:
        call_command("audit_ratings", stdout=out)
    except CommandError as error:
        return error.returncode, out.getvalue()
    return 0, out.getvalue()


@pytest.fixture
def club(site):
    """Games of every kind, with an adjustment in the middle of one."""
    tal, other = site.member("Tal"), site.member("Petrosian")
    site.guest()
    site.match(other, tal, room="casual").play(FOOLS_MATE)
    aborted = site.match(tal, other)
    aborted.white.ask("game.abort", game=aborted.id)
    adjusted = site.match(other, tal)
    site.adjust(other, 105)
    adjusted.play(FOOLS_MATE)
    last = site.match(tal, site.guest()).play(SCHOLARS_MATE)
    site.match(tal, other).play("e4 e5")
    return last


def test_a_sound_ledger_passes(club):
    assert run_audit() == (0, "The ledger is sound (players: 4, games: 5, entries: 5).\n")


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        (
            f"UPDATE players_player SET rating = 1300 WHERE id = {TAL}",
            "Tal: has rating 1300, but the ledger gives 1239",
        ),
        (f"UPDATE players_player SET peak = 1300 WHERE id = {TAL}", "Tal: has peak 1300"),
        (
            f"UPDATE players_player SET wins = 3 WHERE id = {TAL}",
            "Tal: has wins 3, but the ledger gives 2",
        ),
        (
            f'UPDATE ratings_entry SET change = 25, "after" = 1245 WHERE id = {TALS_LAST}',
            "has change 25, but game {game} gives 19",
        ),
        (
            f"UPDATE ratings_entry SET k = 32 WHERE id = {TALS_LAST}",
            "has k 32, but game {game} gives 40",
        ),
        (
            f'UPDATE ratings_entry SET "before" = 1221, "after" = 1240 WHERE id = {TALS_LAST}',
            "starts from 1221, but the rating before it was 1220",
        ),
        (
            f"DELETE FROM ratings_entry WHERE id = {TALS_LAST}",
            "Game {game}: has no entries for White",
        ),
        (
            "UPDATE games_game SET result = '0-1' WHERE id = '{game}'",
            "has score 1.0, but game {game} gives 0.0",
        ),
        (
            "UPDATE games_game SET white_rating = 900 WHERE id = '{game}'",
            "a rating of 900 that they did not have",
        ),
        (
            "UPDATE games_game SET rated = false WHERE id = '{game}'",
            "Game {game}: is unrated, aborted or live",
        ),
    ],
    ids=[
        "rating",
        "peak",
        "count",
        "change",
        "k",
        "chain",
        "missing",
        "result",
        "start",
        "unrated",
    ],
)
def test_a_planted_fault_is_named(club, tampering, named):
    connection.cursor().execute(tampering.format(game=club.id))
    status, said = run_audit()
    assert status == 1
    assert named.format(game=club.id) in said


def test_a_doubled_entry_is_named(club):
    (once_a_game,) = (each for each in Entry._meta.constraints if each.name == "once_a_game")
    with pytest.MonkeyPatch.context() as patch, connection.schema_editor() as schema:
        patch.setattr(Entry._meta, "constraints", [])  # SQLite makes the table again from these.
        schema.remove_constraint(Entry, once_a_game)
    double = Entry.objects.filter(game=club.id).first()
    double.id = None
    Entry.objects.bulk_create([double])
    try:
        status, said = run_audit()
    finally:
        connection.cursor().execute("DELETE FROM ratings_entry WHERE id = %s", [double.id])
        with connection.schema_editor() as schema:
            schema.add_constraint(Entry, once_a_game)
    assert (status, f"Game {club.id}: has 2 entries for White" in said) == (1, True)


def test_a_game_that_ends_during_the_audit_is_not_held_up_and_is_no_fault(club, monkeypatch):
    match, judge = club.site.match().play("f3 e5 g4"), audit._player_faults

    def end_the_game_meanwhile(*arguments, **options):
        if not match.board.is_checkmate():
            match.play("Qh4#")
        return judge(*arguments, **options)

    monkeypatch.setattr(audit, "_player_faults", end_the_game_meanwhile)
    assert run_audit() == (0, "The ledger is sound (players: 6, games: 6, entries: 5).\n")
    assert match.ratings == (1180, 1220)

from datetime import UTC, date, datetime

import pytest
from django.core.management import CommandError
from django.db import connection

from chessdada.refusal import Refusal
from chessdada.web.previews import Outdated
from ratings import audit
from ratings.corrections import Adjustment, Opening, Refund, Void, fingerprint
from ratings.models import Entry
from tests.ratings.results import GROUNDS, command, finish, fresh, member, play, standing, start

WHY = ("--reason", "Engine use")
EVER = date(2000, 1, 1)


@pytest.fixture
def tal(db):
    return member("Tal")


@pytest.fixture
def euwe(db):
    return member("Euwe")


def test_a_void_undoes_both_changes_and_the_counts_once(tal, euwe):
    game = play(tal, euwe)
    assert command("void_game", game.id, *WHY) == (
        "Tal: 1220 to 1200 (-20).\nEuwe: 1180 to 1200 (+20).\n"
    )
    assert standing(tal) == standing(euwe) == (1200, 1200, 0)
    assert fresh(game).voided
    assert "Nothing changed" in command("void_game", game.id, *WHY)
    assert (Entry.objects.count(), list(audit.faults())) == (4, [])


def test_later_games_stand_and_the_peak_loses_only_the_voided_points(tal, euwe):
    first = play(tal, euwe)
    play(tal, euwe)
    play(tal, euwe, "0-1")
    assert standing(tal) == (1214, 1238, 3)
    Void(first.id).apply(GROUNDS)
    assert standing(tal) == (1194, 1218, 2)
    assert standing(euwe) == (1206, 1206, 2)


def test_a_peak_that_an_admin_set_owes_nothing_to_a_voided_game(tal, euwe):
    game = play(tal, euwe)
    Adjustment(tal, 1500).apply(GROUNDS)
    Void(game.id).apply(GROUNDS)
    assert standing(tal) == (1480, 1500, 0)


def test_a_void_keeps_the_floor_and_returns_only_what_was_taken(db):
    high, low = member("high", 105, 20), member("low", 105, 20)
    game = play(high, low)
    Adjustment(high, 103).apply(GROUNDS)
    assert [entry.change for entry in Void(game.id).apply(GROUNDS)] == [-3, 5]


def test_voiding_the_twentieth_game_brings_back_the_question_mark_and_k(tal):
    nearly = member("nearly", 1200, 19)
    Void(play(nearly, tal).id).apply(GROUNDS)
    assert fresh(nearly).provisional
    assert play(nearly, tal).entries.get(player=nearly).k == 40


def test_only_a_rated_game_that_is_over_can_be_voided(tal, euwe):
    for id, complaint in [
        ("nothing", "no such game"),
        (start(member("Smyslov"), member("Fischer")).id, "still being played"),
        (play(tal, euwe, rated=False).id, "was not rated"),
        (play(tal, euwe, "").id, "was not rated"),
    ]:
        with pytest.raises(CommandError, match=complaint):
            command("void_game", play(tal, euwe).id, id, *WHY)
    assert not Entry.objects.exclude(kind="game").exists()


def test_a_refund_returns_losses_and_costly_draws_and_nothing_else(tal, euwe):
    strong, weak = member("strong", 1600, 30), member("weak", 800, 30)
    play(tal, euwe)
    play(tal, strong, "1/2-1/2")
    play(tal, weak, "1/2-1/2")
    play(euwe, strong)
    before = standing(tal)
    assert command("refund_opponents", "tal", "--since", "2000-01-01", *WHY) == (
        "Euwe: 1216 to 1236 (+20).\nstrong: 1558 to 1571 (+13).\n"
    )
    assert (standing(tal), fresh(euwe).games) == (before, 2)
    assert "Nothing changed" in command("refund_opponents", "tal", "--since", "2000-01-01", *WHY)


def test_a_refund_starts_at_midnight_in_the_sites_time_zone(tal, euwe, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    play(tal, euwe, at=datetime(2026, 2, 28, 14, 59, 59, tzinfo=UTC))
    on_the_day = play(tal, euwe, at=datetime(2026, 2, 28, 15, tzinfo=UTC))
    (entry,) = Refund(tal, date(2026, 3, 1)).apply(GROUNDS)
    assert entry.game_id == on_the_day.id


@pytest.mark.parametrize("order", [1, -1], ids=["void first", "refund first"])
def test_no_point_is_returned_twice(tal, euwe, order):
    game = play(tal, euwe)
    for correction in [Void(game.id), Refund(tal, EVER)][::order] * 2:
        correction.apply(GROUNDS)
    assert standing(tal) == standing(euwe) == (1200, 1200, 0)
    assert list(audit.faults()) == []


def test_an_opening_counts_towards_the_twenty_and_comes_first_or_never(tal):
    opened = member("opened", 900, 25)
    assert (standing(opened), opened.provisional) == ((900, 900, 25), False)
    assert Opening(opened, 900, 25).apply(GROUNDS) == []
    assert play(opened, tal).entries.get(player=opened).k == 32
    with pytest.raises(Refusal, match="has a rating history"):
        Opening(tal, 1500, 0).apply(GROUNDS)


def test_a_preview_writes_nothing_and_binds_what_is_then_done(tal, euwe):
    play(tal, euwe)
    refund = Refund(tal, EVER)
    shown = refund.preview()
    assert ([entry.after for entry in shown.entries], fresh(euwe).rating) == ([1200], 1180)
    finish(start(tal, euwe), "1-0")
    with pytest.raises(Outdated):
        refund.apply(GROUNDS, fingerprint(shown))
    assert len(refund.apply(GROUNDS, fingerprint(refund.preview()))) == 2


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        ("UPDATE games_game SET voided = false", "is not marked as void, but has 2 void entries"),
        ("DELETE FROM ratings_entry WHERE kind = 'refund'", "is a void of +0, but game"),
        (
            """UPDATE ratings_entry SET change = 20, "after" = 1220 WHERE change = 0""",
            "is a void of +20, but game",
        ),
        (
            """UPDATE ratings_entry SET change = 21, "after" = 1201 WHERE kind = 'refund'""",
            "is a refund of +21, but game",
        ),
        ("UPDATE ratings_entry SET kind = 'opening' WHERE kind = 'refund'", "not their first"),
        (
            "UPDATE ratings_entry SET room = 'casual' WHERE kind = 'void'",
            "another opponent or room",
        ),
        ("UPDATE ratings_entry SET opponent_id = player_id", "another opponent or room"),
        ("UPDATE players_player SET earlier_games = 20", "has earlier_games 20"),
        ("UPDATE players_player SET peak = 1220", "Tal: has peak 1220, but the ledger gives 1200"),
    ],
)
def test_the_audit_names_a_tampered_correction(tal, euwe, tampering, named):
    game = play(tal, euwe)
    Refund(tal, EVER).apply(GROUNDS)
    Void(game.id).apply(GROUNDS)
    connection.cursor().execute(tampering)
    assert named in "\n".join(audit.faults())

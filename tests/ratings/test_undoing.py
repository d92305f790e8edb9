import pytest
from django.core.management import CommandError
from django.db import connection

from chessdada.notifications.models import Notification
from chessdada.refusal import Refusal
from ratings import audit
from ratings.corrections import Adjustment, Undo, Void
from ratings.models import Entry
from tests.ratings.results import GROUNDS, command, member, play, standing


@pytest.fixture
def tal(db):
    return member("Tal")


def adjust(player, rating):
    return Adjustment(player, rating).apply(GROUNDS)[0].id


def undo(adjustment):
    changes = [entry.change for entry in Undo(adjustment).apply(GROUNDS)]
    assert list(audit.faults()) == []
    return changes


def test_an_undo_is_one_new_entry_that_restores_the_rating_and_the_peak(tal):
    play(tal, member("Euwe"))
    mistake = adjust(tal, 3500)
    assert (undo(mistake), undo(mistake)) == ([-2280], [])
    assert standing(tal) == (1220, 1220, 1)
    assert [entry.kind for entry in Entry.objects.of(tal.id)] == ["undo", "adjustment", "game"]
    assert Notification.objects.filter(text__contains="undone").count() == 1


def test_what_later_games_gave_stands(tal):
    mistake = adjust(tal, 1500)
    play(tal, member("Euwe", 1500))
    play(member("Fine", 1520), tal)
    play(member("Keres", 1500), tal)
    assert undo(mistake) == [-300]
    assert standing(tal) == (1180, 1220, 3)


def test_a_later_adjustment_stands_until_it_is_undone_too(tal):
    mistake, back = adjust(tal, 3500), adjust(tal, 1350)
    assert (undo(mistake), standing(tal)) == ([0], (1350, 1350, 0))
    assert (undo(back), standing(tal)) == ([-150], (1200, 1200, 0))


def test_undoing_the_later_of_two_returns_to_the_earlier(tal):
    adjust(tal, 1500)
    assert (undo(adjust(tal, 900)), standing(tal)) == ([600], (1500, 1500, 0))


def test_the_peak_is_never_a_rating_that_was_not_held(tal):
    mistake = adjust(tal, 500)
    play(tal, member("Euwe", 500))
    play(member("Fine", 520), tal)
    assert (undo(mistake), standing(tal)) == ([700], (1200, 1200, 2))


def test_an_undo_keeps_the_floor(db):
    tal = member("Tal", 110)
    mistake = adjust(tal, 1200)
    play(member("Euwe"), tal)
    assert (undo(mistake), standing(tal)) == ([-1080], (100, 110, 1))


def test_a_void_does_not_bring_back_an_undone_peak(tal):
    game = play(tal, member("Euwe"))
    undo(adjust(tal, 3500))
    Void(game.id).apply(GROUNDS)
    assert (standing(tal), list(audit.faults())) == ((1200, 1200, 0), [])


def test_only_an_adjustment_can_be_undone(db):
    opening = member("Tal", 1500).entries.get().id
    for entry, cause in {opening: "not an adjustment", 10**30: "no such entry"}.items():
        with pytest.raises(Refusal, match=cause):
            Undo(entry)


def test_the_command_undoes_the_latest_or_the_one_named(tal):
    def run(*more):
        return command("undo_adjustment", "tal", "--reason", "A slip", *more)

    with pytest.raises(CommandError, match="They have: none"):
        run()
    first, second = adjust(tal, 1500), adjust(tal, 3500)
    assert run() == "Tal: 3500 to 1500 (-2000).\n"
    assert run() == f"Entry {second} is already undone. Nothing changed.\n"
    with pytest.raises(CommandError, match=f"They have: {second}, {first}"):
        run("--entry", adjust(member("Euwe"), 1300))
    assert run("--entry", first) == "Tal: 1500 to 1200 (-300).\n"


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        ('change = -200, "after" = 1300', "is an undo of -200, but adjustment {id} gives -300"),
        ("undoes_id = NULL", "something other than an earlier adjustment"),
        ("kind = 'adjustment'", "but is not an undo"),
    ],
)
def test_the_audit_checks_an_undo(tal, tampering, named):
    undo(id := adjust(tal, 1500))
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE ratings_entry SET {tampering} WHERE kind = 'undo'")
    assert any(named.format(id=id) in fault for fault in audit.faults())

import csv
import io

import pytest
from django.core.management import CommandError, call_command

from chessdada.players.models import Player
from ratings.models import Entry


def adjust(*arguments):
    return (
        call_command("adjust_rating", *arguments, stdout=(out := io.StringIO())) or out.getvalue()
    )


def test_an_adjustment_is_an_entry_that_counts_as_no_game(site):
    member, lobby = site.member("Capablanca"), site.visitor()
    member.tab()
    lobby.ask("lobby.join")

    said = adjust("capablanca", "1850", "--reason", "Private words", "--note", "Club grade")
    assert said == "Capablanca: 1200 to 1850 (+650).\n"
    assert (member.profile["rating"], member.profile["peak"], member.profile["games"]) == (
        1850,
        1850,
        0,
    )
    assert lobby.take("lobby.diff")["players"][0]["band"] == "orange"
    assert Entry.objects.values_list("admin", "reason").get() == ("console", "Private words")
    assert (member.history[0]["kind"], member.history[0]["note"]) == ("adjustment", "Club grade")
    for path in (
        "/api/v1/players/Capablanca/history",
        "/api/v1/players/Capablanca/history.csv",
        "/players/Capablanca",
    ):
        assert "Club grade" in site.page(path).text
        assert "Private words" not in site.page(path).text


def test_a_repeat_changes_nothing_and_says_so(site):
    member = site.member("Capablanca")
    assert "Nothing changed" in adjust("Capablanca", "1200", "--reason", "Again")
    assert member.history == []


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["Nobody", "1500", "--reason", "x"], "no player called “Nobody”"),
        (["Capablanca", "99", "--reason", "x"], "from 100 to 4000, not 99"),
        (["Capablanca", "15000", "--reason", "x"], "from 100 to 4000, not 15000"),
        (["Capablanca", "high", "--reason", "x"], "invalid int value"),
        (["Capablanca", "1500", "--reason", " "], "needs a reason"),
        (["Capablanca", "1500"], "--reason"),
    ],
)
def test_a_bad_adjustment_names_its_fault(site, arguments, complaint):
    site.member("Capablanca")
    with pytest.raises(CommandError, match=complaint):
        adjust(*arguments)
    assert not Entry.objects.exists()


def test_a_note_stays_text_in_the_page_and_the_csv(site):
    site.member("-A1")
    adjust("--reason", "x", "--note", '=1+1,"<script>', "--", "-A1", "1100")
    (row,) = csv.DictReader(io.StringIO(site.call("GET", "/players/-A1/history.csv").text))
    assert (row["note"], row["change"]) == ("'=1+1,\"<script>", "-100")
    assert "=1+1,&quot;&lt;script&gt;" in site.page("/players/-A1").text


def test_saving_a_stale_copy_of_a_player_does_not_undo_a_rating_change(site):
    member = site.member("Capablanca")
    stale = Player.objects.get()
    site.adjust(member, 1500)
    stale.email = "someone@example.org"
    stale.save()
    assert Player.objects.values_list("rating", "email").get() == (1500, "someone@example.org")

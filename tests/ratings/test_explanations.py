"""Every entry says in plain words why a rating changed."""

import csv
import re

import pytest

from chessdada.players.models import Player
from ratings.corrections import Adjustment, Grounds, Refund, Undo, Void
from ratings.explanations import explain
from ratings.models import Entry
from tests.club.organising import enrol, group_called, words
from tests.harness.clients import SCHOLARS_MATE
from tests.ratings.results import GROUNDS, finish, member, play, start
from tests.ratings.seasons import days_ago, record, season

SAYS_YOU = re.compile(r"\byour?\b", re.I)


def latest(player):
    return explain(player.entries.latest("id"), player.id)


@pytest.mark.parametrize(
    ("rating", "games", "opponent", "result", "expected"),
    [
        (
            1200,
            20,
            1400,
            "1-0",
            "You beat someone rated 200 above you. "
            "You were expected to score 24%, so you gained 24 points.",
        ),
        (1200, 19, 1400, "1-0", "so you gained 30 points (new ratings move faster)."),
        (
            1400,
            20,
            1200,
            "0-1",
            "You lost to someone rated 200 below you. "
            "You were expected to score 76%, so you lost 24 points.",
        ),
        (
            1200,
            20,
            1220,
            "1/2-1/2",
            "a draw scores 50%. You were expected to score 47%, so you gained 1 point.",
        ),
        (
            1300,
            0,
            1300,
            "1/2-1/2",
            "You scored about the 50% that was expected, so your rating stayed at 1300.",
        ),
        (
            2200,
            20,
            1400,
            "1-0",
            "You scored about the 99% that was expected, so your rating stayed at 2200.",
        ),
        (105, 20, 105, "0-1", "but you lost only 5 points, because no rating goes below 100."),
        (100, 0, 100, "0-1", "but you lost no points, because no rating goes below 100."),
    ],
)
def test_a_game_is_explained_with_its_numbers(db, rating, games, opponent, result, expected):
    play(tal := member("Tal", rating, games), member("Euwe", opponent), result)
    assert latest(tal).endswith(expected)


def test_a_rating_that_moved_during_the_game_is_mentioned(db):
    game = start(tal := member("Tal"), member("Euwe"))
    Adjustment(tal, 1500).apply(GROUNDS)
    finish(game, "1-0")
    assert latest(tal) == (
        "You beat someone with the same rating. You were expected to score 50%, so you gained 20 "
        "points, after your rating had already moved from 1200 to 1500 during the game."
    )


def test_each_correction_says_what_it_did(db):
    tal, euwe = member("Tal", 1500, 20), member("Euwe", 1500, 20)
    assert "started at 1500" in latest(tal)
    game = play(tal, euwe)
    Refund(tal, days_ago(1)).apply(GROUNDS)
    assert "gave you back the 16 points that you lost" in latest(euwe)
    Void(game.id).apply(GROUNDS)
    assert "You gave back 16 points" in latest(tal)
    assert "no points left to return, so your rating stayed at 1500" in latest(euwe)
    (first,), (second,) = (Adjustment(tal, to).apply(GROUNDS) for to in (1600, 1450))
    assert latest(tal) == "An admin lowered your rating by 150 points, from 1600 to 1450."
    Undo(first.id).apply(GROUNDS)
    assert "no longer made a difference, so your rating stayed at 1450" in latest(tal)
    Undo(second.id).apply(GROUNDS)
    assert "You got 50 points back" in latest(tal)


def test_every_entry_has_one_or_two_sentences_that_say_you_only_to_its_player(db):
    list(season(seed=4, steps=300))
    entries = list(Entry.objects.all())
    assert len({entry.kind for entry in entries}) == 6
    for entry in entries:
        own, other = explain(entry, entry.player_id), explain(entry, entry.opponent_id)
        hidden = explain(entry, None, is_hidden=True)
        assert [bool(SAYS_YOU.search(text)) for text in (own, other, hidden)] == [
            True,
            False,
            False,
        ]
        assert re.findall(r"\d+", own) == re.findall(r"\d+", other)
        for text in (own, other, hidden):
            assert re.fullmatch(r"[A-Z][^.{]+\.( [A-Z][^.{]+\.)?", text)
            if entry.change and entry.kind != "opening":
                assert f" {abs(entry.change):,} point" in text


def test_a_hidden_game_and_a_private_reason_stay_out_of_it(site):
    ada, ben = enrol("Ada", "", "5B"), enrol("Ben", "", "5B")
    Adjustment(ben, 1437).apply(GROUNDS)
    game = record(ada, ben, "1-0", days_ago(1), group=group_called("5B").id)
    Void(game.id).apply(Grounds("admin", "Secret", "Ben used a phone"))
    shown = {
        "route": str([each["explanation"] for each in site.get("/players/Ada/history")["items"]]),
        "file": site.call("GET", "/players/Ada/history.csv").text,
        "profile": words(site.page("/players/Ada")),
    }
    for text in shown.values():
        assert "The rating gained 32 points in a game that only its group can see." in text
        assert not re.search(r"Ben|\b1437\b|rated 237|20%|Secret", text)
    assert "rated 237 above you" in site.sign_in("Ada").call("GET", "/players/Ada/history").text


def test_each_reader_of_a_game_gets_their_own_wording(site, admin):
    tal, euwe = site.member("Tal"), site.member("Euwe")
    match, spectator = site.match(tal, euwe), site.visitor()
    spectator.join(match.id)
    assert site.get(f"/games/{match.id}/ratings")["white"]["explanation"] is None
    match.play(SCHOLARS_MATE)
    for reader, tab, openings in (
        (tal, match.white, ["You beat", "This was a loss"]),
        (euwe, match.black, ["This was a win", "You lost"]),
        (site, spectator, ["This was a win", "This was a loss"]),
    ):
        site.http.cookies.clear()
        for stakes in (
            tab.take("game.rated"),
            reader.call("GET", f"/games/{match.id}/ratings").json(),
        ):
            said = [stakes[color]["explanation"] for color in ("white", "black")]
            assert [re.match(".+? (beat|lost|win|loss)", text)[0] for text in said] == openings
    (row,) = csv.DictReader(tal.call("GET", "/players/Tal/history.csv").text.splitlines())
    assert (
        row["explanation"]
        == tal.call("GET", "/players/Tal/history").json()["items"][0]["explanation"]
    )
    player = Player.objects.named("Tal").get()
    for path in (
        "/players/Tal",
        f"/admin/players/player/{player.id}/change/",
        f"/admin/games/game/{match.id}/change/",
        f"/admin/ratings/entry/{player.entries.get().id}/change/",
    ):
        assert re.search(r"This was a win against.+?40 × \(1", words(admin.get(path))), path
    assert "You beat someone" in site.http.get(f"{site.url}/players/Tal", headers=tal.cookie).text

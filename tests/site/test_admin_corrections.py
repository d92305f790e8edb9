import re

import pytest
from django.contrib.auth.models import Group

from chessdada.players.models import Player
from ratings.corrections import Adjustment, Void
from ratings.models import Entry
from tests.harness.clients import PASSWORD, as_shown, submit
from tests.ratings.results import GROUNDS, fresh, member, play


@pytest.fixture
def game(site):
    return play(member("Tal"), member("Euwe"))


def previews(game):
    player = f"/admin/players/player/{game.white_id}"
    return [
        f"{player}/adjust/?rating=1500",
        f"{player}/refund/?since=2000-01-01",
        f"/admin/void/?game={game.id}",
    ]


def previewed(browser, page):
    return as_shown(browser.get(page).text)


@pytest.mark.parametrize(
    ("which", "ratings"), [(0, (1500, 1180)), (1, (1220, 1200)), (2, (1200,) * 2)]
)
def test_a_correction_needs_its_preview_and_a_reason(admin, game, which, ratings):
    page = previews(game)[which]
    seen = previewed(admin, page)
    assert "This field is required" in submit(admin, page, reason=" ").text
    assert "nothing was changed" in submit(admin, "/admin/", page, reason="Unseen").text
    assert Entry.objects.count() == 2

    for _ in range(2):  # A double click.
        assert submit(admin, page, **seen, reason="Why", note="Note").status_code == 302
        assert (fresh(game.white).rating, fresh(game.black).rating) == ratings
    corrections = Entry.objects.exclude(kind="game").values_list("admin", "reason", "note")
    assert set(corrections) == {("admin", "Why", "Note")}
    assert "would change nothing" in admin.get(page).text


def test_an_outdated_preview_is_shown_again_with_the_reason_kept(admin, game):
    page = previews(game)[0]
    seen = previewed(admin, page)
    Adjustment(game.white, 1400).apply(GROUNDS)
    again = submit(admin, page, **seen, reason="Typed with care").text
    assert all(each in again for each in ("no longer what you", "+100", "Typed with care"))
    assert fresh(game.white).rating == 1400


def test_a_value_that_was_edited_after_its_preview_is_previewed_anew(admin, game):
    adjust, refund, _ = previews(game)
    for page, edited, shown in (
        (adjust, {"rating": 1350}, "+130"),
        (adjust, {"rating": 1220}, "would change nothing"),
        (refund, {"since": "2001-01-01"}, "+20"),
        (refund, {"since": "2999-01-01"}, "would change nothing"),
    ):
        again = submit(admin, page, reason="Typed with care", **edited).text
        assert all(each in again for each in ("no longer what you", shown, "Typed with care"))
    assert "Typed with care" in submit(admin, adjust, reason="Typed with care", rating=5).text
    assert Entry.objects.count() == 2


def test_a_game_that_is_void_already_is_not_counted(admin, game):
    games = [game, *(play(game.white, game.black) for _ in range(9))]
    Void(game.id).apply(GROUNDS)
    page = admin.get("/admin/void/", params={"game": [each.id for each in games]}).text
    assert set(re.findall(r"Void \d+ games", page)) == {"Void 9 games"}
    assert "1 more is void already" in page


def test_a_bad_correction_says_why(admin, game):
    adjust, refund, void = (page.partition("=")[0] for page in previews(game))
    for page, complaint in {
        f"{adjust}=99": "from 100 to 4000, not 99",
        f"{adjust}=high": "Enter a whole number",
        f"{refund}=01/02/2026": "Enter a valid date",
        f"{refund}=9999-12-31": "would change nothing",
        f"{void}=a%00/b": "no such game",
        f"{void}=": "no such game",
        f"{void}=%0A": "no such game",
        f"{adjust}=3100": "goes from 1220 to 3100.",
        "/admin/undo/?entry=x": "Choose an adjustment",
        f"/admin/undo/?entry={game.entries.first().id}": "not an adjustment",
        "/admin/ratings/entry/?at__gte=0001-01-01T00:00%2B05:00": "could not read that request",
    }.items():
        assert complaint in admin.get(page).text, page


def test_a_selection_is_voided_without_its_unrated_games(admin, game):
    games = [game, play(game.white, game.black), play(game.white, game.black, rated=False)]
    selection = {"action": "void", "_selected_action": [each.id for each in games]}
    page = submit(admin, "/admin/games/game/", **selection).headers["location"]
    assert "were left out" in admin.get(page).text
    submit(admin, page, reason="Boosting")
    assert [fresh(each).voided for each in games] == [True, True, False]


def test_an_inspector_looks_and_exports_but_changes_nothing(site, admin, game):
    inspector = Player.objects.create_user("inspector", PASSWORD, is_staff=True)
    inspector.groups.add(Group.objects.get(name="Inspectors"))
    player = f"/admin/players/player/{game.white_id}/"
    with site.browser() as browser:
        submit(browser, "/admin/login/", username="inspector", password=PASSWORD)
        for page in (
            *("/admin/", "/admin/ratings/entry/", "/admin/ratings/entry/spreadsheet.csv"),
            *("/admin/games/game/", f"/admin/games/game/{game.id}/change/", f"{player}change/"),
        ):
            shown = browser.get(page).raise_for_status().text
            assert "Tal" in shown
            assert not re.search("Void th|Adjust rating|Refund opp|Reset password", shown)
        for page in previews(game):
            forged = previewed(admin, page) | {"reason": "Because"}
            assert browser.get(page).status_code == 403
            assert submit(browser, "/admin/", page, **forged).status_code == 403
        for page in (f"{player}change/", f"{player}password/", "/admin/lobby/room/add/"):
            assert submit(browser, "/admin/", page, username="Renamed").status_code == 403
        selected = submit(browser, "/admin/games/game/", action="void", _selected_action=game.id)
        assert "void/" not in selected.headers.get("location", "")
    assert Entry.objects.count() == 2

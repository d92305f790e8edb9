import json
import re

from django.utils.html import strip_tags

from chessdada.notifications.models import Notification
from chessdada.players.models import Player
from ratings.corrections import Adjustment, Grounds, Opening, Void
from tests.club.organising import enrol, set_club
from tests.harness.clients import FOOLS_MATE, PASSWORD, SCHOLARS_MATE, submit
from tests.ratings.results import GROUNDS, member, play


def words(response):
    return " ".join(strip_tags(response.raise_for_status().text).split())


def test_a_row_of_the_history_holds_its_arithmetic_and_its_replay(site):
    game = play(member("Tal"), member("Euwe", 1400, 20))
    page = site.page("/players/Tal")
    assert "1200 against 1400" in words(page)
    assert "40 × (1 − 0.240) = +30.39 ≈ +30" in words(page)
    assert "1 of 20 games" in words(page)
    assert f'href="/games/{game.id}">Won' in page.text


def test_a_voided_game_is_not_shown_as_won(site):
    Void((game := play(member("Tal"), member("Euwe"))).id).apply(GROUNDS)
    page = site.page("/players/Tal")
    assert f'href="/games/{game.id}">Voided' in page.text
    assert "was 1–0" in words(page)


def test_an_opponent_is_found_by_a_full_name_that_the_viewer_may_see(site):
    tal = member("Tal")
    game, _ = play(tal, enrol("MaxE", "Max Euwe")), play(tal, member("Petrosian"))
    for real_names, expected in (("organisers", []), ("everyone", [game.id])):
        set_club(real_names=real_names)
        page = site.page("/players/Tal?opponent=euwe").text
        assert re.findall(r'class="outcome \w+" href="/games/(\w+)', page) == expected


def test_the_chart_marks_the_provisional_stretch_and_corrections(site):
    tal = member("Tal", 1300, 18)
    games = [play(tal, member(f"equal{n}", rating)) for n, rating in enumerate([1300, 1320])]
    Void(games[0].id).apply(GROUNDS)
    chart = re.search(r'id="chart-data"[^>]*>(.*?)</script>', site.page("/players/Tal").text)[1]
    assert [point[1:] for point in json.loads(chart)["points"]] == [
        [1300, "opening", True],
        [1320, "game", True],
        [1340, "game", False],
        [1320, "void", True],
    ]


def test_games_are_filtered_alike_in_the_page_the_list_and_the_pgn(site):
    tal, euwe = site.member("Tal"), site.member("Euwe")
    won = site.match(tal, euwe, initial=179).play(SCHOLARS_MATE).id
    lost = site.match(euwe, tal, initial=140, increment=1).play(SCHOLARS_MATE).id
    casual = site.match(site.guest(), tal, room="casual", initial=1500).play(FOOLS_MATE).id
    for query, expected in {
        "": [casual, lost, won],
        "outcome=won": [casual, won],
        "outcome=won&color=black": [casual],
        "speed=bullet": [won],
        "speed=blitz": [lost],
        "rated=false": [casual],
        "opponent=EUWE": [lost, won],
        "opponent=%00": [],
    }.items():
        listed = site.page(f"/api/v1/players/Tal/games?{query}").json()["items"]
        assert [game["id"] for game in listed] == expected, query
        for path, pattern in [
            ("/players/Tal", r'class="outcome \w+" href="/games/(\w+)'),
            ("/api/v1/players/Tal/games.pgn", r"/games/(\w+)"),
        ]:
            assert re.findall(pattern, site.page(f"{path}?{query}").text) == expected, query
    assert site.page("/players/Tal?speed=warp").status_code == 404


def test_a_player_is_told_of_a_correction_until_they_acknowledge_it(site):
    site.member("Tal")
    tal = Player.objects.get()
    with site.browser() as browser:
        submit(browser, "/sign-in", name="Tal", password=PASSWORD)
        Adjustment(tal, 1300).apply(Grounds("admin", "Private words", "<b>Club grade"))
        page = browser.get("/")
        assert "Your rating has been corrected." in words(page)
        assert "Your provisional rating is now 1300." in words(page)
        assert ("&lt;b&gt;Club grade" in page.text, "Private words" in page.text) == (True, False)

        Adjustment(tal, 1350).apply(GROUNDS)
        seen, unseen = Notification.objects.order_by("id")
        submit(browser, "/", "/notices/read", up_to=seen.id)
        assert ("(+50)" in words(browser.get("/")), "(+100)" in words(browser.get("/"))) == (1, 0)
        submit(browser, "/", "/notices/read", up_to=unseen.id)
        assert "corrected" not in words(browser.get("/"))


def test_the_end_of_a_game_marks_a_peak_a_band_and_the_lost_question_mark(site):
    climber, other = site.member("climber"), site.rated(1400)
    Opening(Player.objects.named("climber").get(), 1490, 19).apply(GROUNDS)
    rated = site.match(climber, other).play(SCHOLARS_MATE).white.take("game.rated")
    marks = ("new_peak", "new_band", "provisional_after")
    assert [rated["white"][mark] for mark in marks] == [True, "purple", False]
    assert [rated["black"][mark] for mark in marks] == [False, None, True]

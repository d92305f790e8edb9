import re
from datetime import timedelta

import pytest
from django.utils import timezone

from chessdada.players.models import Player
from chessdada.web.days import site_date
from ratings.corrections import Opening
from ratings.pages import rating_list
from ratings.rankings import climbers, leaderboard
from tests.ratings.results import GROUNDS, fresh, member
from tests.ratings.seasons import record


def my_place(site, person):
    page = site.http.get(f"{site.url}/rating-list?played=leaderboard", headers=person.cookie).text
    return re.search(r'id="my-place".*?<strong>(.*?)</strong>', page)[1]


def test_it_lists_established_registered_open_and_active_players_best_first(site):
    ago = {days: timezone.now() - timedelta(days=days) for days in (89, 91)}
    for name, rating, games, fields in [
        ("second", 1500, 20, {"seen_at": ago[89]}),
        ("first", 1900, 200, {}),
        ("provisional", 2000, 19, {}),
        ("Guest123456", 2000, 20, {"guest": True}),
        ("suspended", 2000, 20, {"is_active": False}),
        ("gone", 2000, 20, {"seen_at": ago[91]}),
    ]:
        Player.objects.filter(id=member(name, rating, games).id).update(**fields)
    top = site.get("/leaderboard", limit=1)
    rest = site.get("/leaderboard", cursor=top["next"])
    assert [each["name"] for each in top["items"] + rest["items"]] == ["first", "second"]
    listed = set(leaderboard.listed())
    assert all((each in listed) != bool(leaderboard.lacking(each)) for each in Player.objects.all())


def test_equal_ratings_share_a_place_on_any_page(db):
    players = [member(f"player{n}", r, 20) for n, r in enumerate([1700, 1600, 1600, 1600, 1500])]
    for first in range(5):
        places = [place for place, _ in leaderboard.placed(players[first:], leaderboard.listed())]
        assert places == [1, 2, 2, 2, 5][first:]


def test_a_player_sees_their_place_or_what_they_lack(site):
    member("first", 1900, 20)
    tal = site.member("Tal")
    assert my_place(site, site.guest()) == "20 more rated games and a registered name"
    player = Player.objects.named("Tal").get()
    Opening(player, 1500, 20).apply(GROUNDS)
    Player.objects.named("Tal").update(seen_at=timezone.now() - timedelta(days=100))
    assert my_place(site, tal) == "number 2"
    assert fresh(player) in leaderboard.listed()


def test_its_address_leads_to_a_filter_of_the_rating_list(site, monkeypatch):
    for name, rating, games in [("first", 1900, 20), ("novice", 1800, 3), ("second", 1500, 20)]:
        member(name, rating, games)

    def rows(path):
        page = site.http.get(site.url + path, follow_redirects=True).text
        return re.findall(r'<th scope="row">(\d+)</th>.*?href="/players/(\w+)"', page, re.S)

    assert rows("/rating-list") == [("1", "first"), ("2", "novice"), ("3", "second")]
    assert rows("/leaderboard") == [("1", "first"), ("2", "second")]
    assert "novice" not in site.page("/rating-list.csv?played=leaderboard").text
    monkeypatch.setattr(rating_list, "ROWS_PER_PAGE", 1)
    assert rows("/leaderboard?player=Second") == [("2", "second")]
    assert rows("/leaderboard?player=novice") == [("1", "first")]


@pytest.mark.parametrize(("zone", "hour"), [("Pacific/Auckland", 20), ("America/Los_Angeles", 2)])
def test_a_game_on_a_real_board_stays_recent_by_the_sites_days(
    db, settings, monkeypatch, zone, hour
):
    settings.TIME_ZONE = zone
    now = timezone.now().replace(hour=hour)  # The site's day is then not that of UTC.
    monkeypatch.setattr(timezone, "now", lambda: now)
    ann, bob, cyd, dan = (member(name, 1500, 20) for name in ("ann", "bob", "cyd", "dan"))
    record(ann, bob, "1-0", site_date() - timedelta(days=7), at=now)
    record(cyd, dan, "1-0", site_date() - timedelta(days=8), at=now)
    assert [player for player, _ in climbers.of_the_week()] == [ann]

    Player.objects.update(seen_at=now - timedelta(days=100), played_on=None)
    for player, days in ((ann, 90), (cyd, 91)):
        Player.objects.filter(id=player.id).update(played_on=site_date() - timedelta(days=days))
    assert list(leaderboard.listed()) == [ann]
    assert [bool(leaderboard.lacking(fresh(each))) for each in (ann, cyd)] == [False, True]

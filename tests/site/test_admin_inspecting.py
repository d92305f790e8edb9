import codecs
import csv
import html
import io
import re
from datetime import UTC, datetime
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

from chessdada.players.models import Player
from chessdada.players.sign_in.sign_ins import PASSWORD_BACKEND
from chessdada.site.admin import dashboard
from games.timeline import timeline
from ratings.corrections import Adjustment, Grounds, Void
from ratings.models import Entry
from tests.club.organising import enrol
from tests.harness.clients import SCHOLARS_MATE, submit
from tests.ratings.results import GROUNDS, command, member, play
from tests.tournaments.events import record

LEDGER = "/admin/ratings/entry/"


def exported(admin, query=""):
    saved = admin.get(f"{LEDGER}spreadsheet.csv?{query}").content
    return list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))


def test_the_ledger_and_its_export_are_filtered_alike(admin):
    tal, euwe, fine = member("Tal"), member("Euwe"), member("Fine")
    play(tal, euwe, at=datetime(2026, 3, 1, 23, 59, tzinfo=UTC))
    play(tal, fine, "1/2-1/2", at=datetime(2026, 3, 2, tzinfo=UTC), room="juniors")
    Adjustment(fine, 1000).apply(GROUNDS)
    for query, expected in {
        "": ["Fine -201", "Fine 1", "Tal -1", "Euwe -20", "Tal 20"],
        "player=tal": ["Tal -1", "Tal 20"],
        "opponent=Tal&kind=game": ["Fine 1", "Euwe -20"],
        "kind=adjustment": ["Fine -201"],
        "room=juniors": ["Fine 1", "Tal -1"],
        "since=2026-03-02&until=2026-03-02": ["Fine 1", "Tal -1"],
        "until=2026-03-01": ["Euwe -20", "Tal 20"],
        "size=201": ["Fine -201"],
        "size=20&player=": ["Fine -201", "Euwe -20", "Tal 20"],
    }.items():
        rows = exported(admin, query)
        assert [f"{row['player']} {row['change']}" for row in rows] == expected, query
        listed = re.findall(rf"{LEDGER}(\d+)/change", admin.get(f"{LEDGER}?{query}").text)
        assert listed == [row["id"] for row in rows], query
    for query, complaint in {"player=Nobody": "No member is", "since=x": "valid date"}.items():
        assert (
            complaint in admin.get(f"{LEDGER}spreadsheet.csv?{query}", follow_redirects=True).text
        )


def test_the_export_that_the_page_offers_suits_a_spreadsheet(admin, settings):
    settings.TIME_ZONE = "Europe/Paris"
    late = datetime(2026, 3, 1, 23, 30, tzinfo=UTC)
    Adjustment(member("Tal"), 1500).apply(Grounds("admin", "Élo fédéral", at=late))
    listing = admin.get(f"{LEDGER}?since=2026-03-02&until=2026-03-02").text
    link = html.unescape(re.search('href="([^"]+)">Export as', listing)[1])
    saved = admin.get(link).content
    assert saved.startswith(codecs.BOM_UTF8)
    (row,) = csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))
    assert (row["at"], row["reason"]) == ("2026-03-02T00:30:00+01:00", "Élo fédéral")
    assert exported(admin) == [row]


def test_a_long_list_can_be_paged_past_what_was_counted(admin):
    tal = member("Tal")
    for rating in range(1, 561):
        Adjustment(tal, 1200 + rating).apply(GROUNDS)
    assert "500 or more found" in admin.get(LEDGER).text
    last = admin.get(f"{LEDGER}?p=12").text
    assert ("560 found" in last, ">1201<" in last, "Older" in last) == (True, True, False)
    assert len(exported(admin)) == 560


def test_the_timeline_settles_who_was_away_and_when_the_server_was(site):
    match = site.match().play("e4 e5")
    match.white.ask("game.draw", game=match.id)
    match.black.close()
    site.wait(30)
    match.come_back("black")
    site.restart(down_for=60)
    match.come_back("white")
    site.wait(121)
    lines = list(timeline(match.id))
    seconds = [round((line.at - lines[0].at).total_seconds()) for line in lines]
    assert [(at, line.color, line.text) for at, line in zip(seconds, lines, strict=True)][3:] == [
        (0, "white", "1. e4"),
        (0, "black", "1… e5"),
        (0, "white", "Offers a draw."),
        (0, "black", "Their last connection ends."),
        (0, "black", "Is away, with 120 s to return."),
        (30, "black", "Comes to the board."),
        (30, "black", "Is back in time."),
        (30, None, "The server is out of service for 60 s. The clocks stop."),
        (90, "white", "Is away, with 120 s to return."),
        (90, "black", "Is away, with 120 s to return."),
        (90, "white", "Comes to the board."),
        (90, "white", "Is back in time."),
        (210, None, "The game ends: 1-0, disconnected."),
    ]
    assert lines[-1].clocks == ("4:30.0", "5:00.0")


def test_the_dashboard_shows_movers_bands_and_the_last_audit(admin):
    play(member("Tal", 2200), member("Euwe", 2090))
    page = " ".join(re.sub("<[^>]+>", " ", admin.get("/admin/").text).split())
    assert "Expert 1 Advanced 1 Intermediate 0 Club beginner 0" in page
    assert "Tal 2214? +14 Euwe 2076? −14" in page
    assert "No audit has been run" in page
    command("audit_ratings")
    assert "The ledger is sound" in admin.get("/admin/").text
    Player.objects.named("Tal").update(wins=9)
    submit(admin, "/admin/", "/admin/audit/")
    assert "Tal: has wins 9, but the ledger gives 1" in admin.get("/admin/").text


def test_typed_text_stays_text_and_a_private_reason_reaches_no_player(site, admin):
    tal = site.member("-A1")
    match = site.match(tal).play(SCHOLARS_MATE)
    reason, note = '=2+2 <script>private"]', '=1+1 <script>public"]'
    entry, _ = Void(match.id).apply(Grounds("admin", reason, note))
    for page in (
        LEDGER,
        f"{LEDGER}{entry.id}/change/",
        f"/admin/games/game/{match.id}/change/",
        f"/admin/players/player/{entry.player_id}/change/",
    ):
        assert "<script>p" not in (html := admin.get(page).text)
        assert reason in unescape(html)
    row = exported(admin, "kind=void&player=-A1")[0]
    assert (row["player"], row["reason"], row["note"]) == ("'-A1", f"'{reason}", f"'{note}")

    api = "/api/v1/players/-A1"
    with_the_note = ["/", "/players/-A1", f"{api}/history", f"{api}/history.csv"]
    games = [f"/games/{match.id}", f"{api}/games.pgn", f"/api/v1/games/{match.id}/ratings"]
    for path in with_the_note + games:
        seen = site.http.get(site.url + path, headers=tal.cookie).raise_for_status()
        assert not re.search("2\\+2|private\\W+]", unescape(seen.text)), path
        assert ("=1+1" in seen.text) == (path in with_the_note), path
        assert "html" not in seen.headers["content-type"] or "<script>p" not in seen.text
    assert '[Voided "true"]' in site.page(games[1]).text


def test_a_pages_queries_do_not_grow_with_what_it_shows(site, client, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    client.force_login(Player.objects.create_superuser("admin"), PASSWORD_BACKEND)
    tal = member("Tal", 1500, 20)
    most_queries = {
        "/players/Tal": 23,
        "/rating-list?played=leaderboard": 11,
        "/admin/": 34,
        LEDGER: 11,
        "/admin/games/game/": 11,
        "/admin/players/player/": 10,
        f"/admin/players/player/{tal.id}/change/": 17,
    }

    def counts():
        found = {}
        for page in most_queries:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(page).status_code == 200
            found[page] = len(queries)
        return found

    def grow(opponents):
        for n in opponents:
            Void(play(member(f"other{n}", 1500, 20), tal).id).apply(GROUNDS)
            play(tal, Player.objects.named(f"other{n}").get())

    grow(range(11))  # The profile has a second page.
    counts()  # The first visit fills caches.
    few = counts()
    grow(range(11, 30))
    assert Entry.objects.count() > 200
    assert counts() == few
    assert {page: count for page, count in few.items() if count > most_queries[page]} == {}


def test_an_old_season_shows_its_days_of_play_and_makes_nobody_a_mover(admin):
    ann, *_ = (enrol(name, f"{name} Lind") for name in ("Ann", "Ben", "Cat", "Dan"))
    played = record("Ann", "Ben", days_ago=300).played_on
    day, written = played.isoformat(), f"{played.day} {played:%b %Y}"
    record("Cat", "Dan", days_ago=2)
    assert f'<td class="field-played"><span class="nowrap">{written}<' in admin.get(LEDGER).text
    assert f"Played {written}" in admin.get(f"/admin/players/player/{ann.id}/change/").text
    saved = admin.get(f"{LEDGER}spreadsheet.csv", params={"player": "ann lind"}).text
    heading, line = saved.splitlines()
    assert (heading.split(",")[-1], line.split(",")[-1]) == ("played_on", day)
    movers = [(player.username, change) for player, change in dashboard.figures()["movers"]]
    assert movers == [("Cat", 20), ("Dan", -20)]

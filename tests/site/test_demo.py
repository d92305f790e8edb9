import re
import signal
from datetime import timedelta
from pathlib import Path

import msgspec
import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from chessdada.ops.demo import season
from chessdada.players.bands import BANDS, band_of
from chessdada.players.models import ClubGroup, Player
from chessdada.web.viewer import Viewer
from games import log, rules, schemas
from games.models import Game
from games.rules import events
from games.rules.terms import Reason
from lobby.models import Presence, Report
from lobby.series import standings
from lobby.series.models import Series
from lobby.tournaments import systems
from lobby.tournaments.models import Tournament
from ratings import audit
from ratings.models import Entry, Kind
from tests.harness.clients import PATIENCE, Tab, eventually, submit


def test_the_demos_months_come_from_the_real_rules_and_ledger(db):
    season.play(games=20)
    assert list(audit.faults()) == []

    games, happened = list(Game.objects.order_by("started_at")), set()
    for game in (game for game in games if not game.is_recorded):
        story = log.read(game.id)
        state = rules.replay(story)
        assert msgspec.convert(game.final, schemas.Progress) == schemas.progress(state, state.at)
        assert round(game.started_at.timestamp() * 1000) == story[0].at
        assert round(game.ended_at.timestamp() * 1000) == story[-1].at
        happened |= {type(event) for event in story}
    assert {game.reason for game in games} == set(Reason)
    assert happened >= {events.Declined, events.CountdownStopped, events.Paused, events.Resumed}
    assert events.TakenBack in happened
    assert [game.reason for game in games if game.initial_fen] == ["checkmate"]
    assert Report.objects.get().line.player.username == "BlitzBeetle"

    dates = list(Entry.objects.order_by("id").values_list("at", flat=True))
    assert dates == sorted(dates)
    assert dates[-1] - dates[0] > timedelta(days=100)
    assert timedelta(0) < timezone.now() - games[-1].ended_at < timedelta(hours=1)
    assert set(Entry.objects.values_list("kind", flat=True)) == set(Kind)

    players = Player.objects.all()
    assert {band_of(player.rating) for player in players} == set(BANDS)
    assert {player.provisional for player in players} == {True, False}
    assert {player.guest for player in players} == {True, False}
    assert {bool(player.full_name) for player in players} == {True, False}
    groups = ClubGroup.objects.all()
    assert [(each.name, each.rooms.count(), each.organisers.count()) for each in groups] == [
        ("First team", 0, 0),
        ("Juniors", 1, 1),
    ]

    assert len({game.played_on for game in games if game.event == "Club night"}) == 17
    assert list(Tournament.objects.order_by("created_at").values_list("system", "status")) == [
        ("arena", "finished"),
        ("swiss", "finished"),
        ("round_robin", "running"),
        ("keizer", "running"),
        ("arena", "planned"),
    ]
    grand_prix = standings.table(Series.objects.get(), Viewer())
    assert len(grand_prix.tournaments) == 5
    assert len(grand_prix.rows) >= 19
    arena = Tournament.objects.get(system="arena", status="finished")
    played = [board.game for board in arena.boards.all()]
    assert len(played) >= 12
    assert all(
        arena.started_at <= game.started_at < game.ended_at <= arena.finished_at for game in played
    )
    assert arena.finished_at - arena.started_at < timedelta(minutes=30)
    assert [standing.rank for standing in systems.of(arena).standings[:3]] == [1, 2, 3]
    assert not Presence.objects.exists()

    bot = players.get(bot=True)
    assert [game.rated for game in games if game.color_of(bot.id)] == [False] * 6
    assert [(game.result, game.rated) for game in games if game.is_daily] == [("1-0", True)]

    at_the_club = players.exclude(full_name="").order_by("-rating")
    best, worst = at_the_club.first(), at_the_club.last()
    assert best.wins > best.losses
    assert worst.wins < worst.losses


def test_the_demo_serves_from_its_own_folder_and_leaves_nothing_behind(served, tmp_path):
    # Either of these would stop any command that read it.
    demo = served(DATABASE_URL="not a database", REDIS_URL="not Redis", TMPDIR=str(tmp_path))
    demo.start("demo", "--port", str(demo.port), "--games", "0")
    said = demo.log.read_text()
    folder = Path(re.search(r"Its data is in (.+)\. Ctrl", said)[1])
    name, password = re.search(r"as (\w+), with the password (\w+)", said).groups()
    with demo.browser() as browser:
        submit(browser, "/admin/login/", username=name, password=password)
        assert "ZugzwangZebra" in browser.get("/admin/players/player/").text
        assert "sessionid" not in browser.cookies
        cookie = {"Cookie": f"demo_sessionid={browser.cookies['demo_sessionid']}"}
    assert Tab(demo, cookie | {"Origin": demo.url}).hello["player"]["name"] == name
    # Three daily games are staged, and the server starts three more for the league.
    eventually(lambda: len(demo.call("GET", "/daily/games", headers=cookie).json()) == 6)

    assert "Cannot listen" in demo.run("demo", "--port", str(demo.port)).stderr
    assert folder.exists()
    demo.signal(signal.SIGTERM)
    demo.process.wait(PATIENCE)
    assert list(tmp_path.iterdir()) == [demo.log]


def test_the_demo_refuses_to_fill_a_site_that_is_not_its_own(db):
    with pytest.raises(CommandError, match="chessdada demo"):
        call_command("demo")
    assert not Player.objects.exists()

"""Opens every page at both widths and in both schemes. Set SCREENSHOTS to a folder to see them."""

import itertools
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from chessdada.fair_play.models import Review
from chessdada.players.models import Player
from games.models import Game
from games.practice.models import Puzzle
from lobby.models import Line, Report
from ratings.corrections import Opening
from tests.browser.windows import PHONE, BrowserGame, sign_in_as_admin
from tests.daily.games import DailyGame, offered
from tests.fair_play.planted import with_stored_reviews
from tests.harness.clients import FOOLS_MATE, PASSWORD, SCHOLARS_MATE
from tests.harness.served import ROOT
from tests.practice.shipped import stock_shipped_puzzles
from tests.ratings.results import GROUNDS
from tests.series.seasons import make_series
from tests.tournaments.events import Event

SCREENS = {"1280": {"viewport": {"width": 1280, "height": 800}}, "390": PHONE}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
GRAVE_FAULTS = """async () => (await axe.run({ preload: false })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
MEMBERS = {"rook_lift": 2140, "zugzwang": 1865, "A_very_long_name_WWW": 1530, "luft": 1105}
CLASS_LIST = """Name\tClass\tRating\tHouse
Łucja Wójcik\t5B\t1450\tOak
Maximiliana Featherstonehaugh-Cholmondeley\t5B\t\tAsh
محمد علي\t6C\t900\tElm"""
RESULTS = """date,white,black,result,event
04/03/2025,Lucja Wojcik,Maximiliana,1-0,Club night
04/03/2025,luft,LucjaW,=,Club night"""


def busy_club(site):
    members = [site.member(name) for name in MEMBERS]
    for member, rating in zip(members, MEMBERS.values(), strict=True):
        Opening(Player.objects.named(member.name).get(), rating, 25).apply(GROUNDS)
    site.match(members[3], members[2]).play(SCHOLARS_MATE)
    site.match(members[2], members[3], room="casual").play(FOOLS_MATE)
    site.match(members[0], members[1], initial=900, increment=10).play("d4 Nf6")
    members[3].tab().ask("chat.say", room="main", text="Anyone for a slow game? I have an hour.")
    members[2].tab().ask("report.send", line=Line.objects.get().id, text="Only trying the button")
    members[2].tab().ask("table.open", room="main", initial=180, increment=2, min_rating=1400)
    return members[3].tab().ask("table.open", room="main", initial=600, increment=0, color="black")


@pytest.mark.parametrize(("screen", "scheme"), [(s, c) for s in SCREENS for c in ("light", "dark")])
def test_every_page_fits_passes_axe_and_logs_no_error(site, window, screen, scheme, full):
    if not full and (screen, scheme) != ("390", "dark"):
        pytest.skip("It is long, so the other widths and schemes are seen with --full.")

    # Axe is slow. Without --full, it reads every other page.
    axes_turn = itertools.cycle([True] if full else [True, False])
    faults = []

    def open_window(path):
        return window(site.url + path, color_scheme=scheme, **SCREENS[screen])

    def look(name, at):
        assert at.page.evaluate("document.documentElement.scrollWidth") == int(screen), name
        if next(axes_turn):
            at.page.evaluate(AXE.read_text())
            faults.extend((name, each) for each in at.page.evaluate(GRAVE_FAULTS))
        if folder := os.environ.get("SCREENSHOTS"):
            at.page.wait_for_timeout(300)
            at.page.screenshot(path=Path(folder, f"{name}-{screen}-{scheme}.png"), full_page=True)

    def visit(name, path, at):
        at.page.goto(site.url + path)
        look(name, at)

    one = open_window("/")
    expect(one("#no-tables")).to_be_visible()
    look("lobby-empty", one)
    table = busy_club(site)["table"]
    expect(one("#tables li, #games li")).to_have_count(3)
    look("lobby-visitor", one)
    visit("table-guest", f"/tables/{table}", one)
    visit("ratings", "/ratings", one)
    one.page.goto(f"{site.url}/calculators")
    for tab in one("[data-tab]" if full else "[data-tab=game], [data-tab=tournament]").all():
        tab.click()
        if (example := one("a:visible", has_text="See an example")).count():
            example.click()
        expect(one(".tiles:visible")).to_be_visible()
        look(f"calculator-{tab.get_attribute('data-tab')}", one)
    visit("profile", "/players/A_very_long_name_WWW", one)
    visit("leaderboard", "/rating-list?played=leaderboard", one)
    visit("sign-in", "/sign-in", one)
    visit("password-forgot", "/password/forgot", one)
    visit("table-closed", "/tables/gone", one)
    visit("not-found", "/nothing", one)
    assert ["404" in error for error in one.errors] == [True, True]
    one.errors.clear()

    one.page.goto(f"{site.url}/register")
    one("[name=name]").fill("luft")
    one("[name=password]").fill(PASSWORD)
    one("main button").click()
    expect(one(".errorlist")).to_have_text("That name is taken.")
    look("register", one)
    one("[name=name]").fill("fianchetto")
    one("[name=password]").fill(PASSWORD)
    one("main button").click()

    visit("password", "/password", one)
    one.page.goto(f"{site.url}/account")
    one("[name=name]").fill("The electronic board in the library")
    one.page.get_by_label("Play as you").check()
    one.page.get_by_label("See your invitations").check()
    one.press("Make token")
    one("#secret").wait_for()
    look("account", one)
    visit("profile-own", "/players/fianchetto", one)
    one.page.goto(site.url)
    one.press("Invite luft")
    one("dialog").wait_for()
    look("invite", one)
    one.press("Cancel")
    one.open_table(increment=3, private=True)
    link = one("#link").input_value()
    expect(one("#qr")).to_be_visible()
    look("table-host", one)
    other = open_window("/rooms/casual").become_guest()
    other.press("10+0 Rapid")
    other("summary").click()
    expect(other("#tables li")).to_have_count(1)
    look("room-waiting", other)
    visit("sign-out", "/sign-out", other)
    other.page.goto(link)
    other.press("Sit and play")

    game = BrowserGame(one, other)
    look("game-start", one)
    game.play("e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Ba5 d4 exd4 O-O Nge7")
    other.press("Offer draw")
    expect(one("#offer")).to_be_visible()
    look("game-offer", one)
    one.press("Decline")
    one.page.evaluate("scrollTo(0, 0)")
    one.page.mouse.click(*one.centre_of("f3"))
    look("game", one)
    other.press("Resign")
    look("game-confirm", other)
    other("dialog .danger").click()
    expect(one("#me .rating")).to_have_text("1220?")
    look("game-over", one)

    one.press("Review")
    expect(one("#announcer")).to_contain_text("The review is done", timeout=60_000)
    expect(one("#lines button:enabled")).to_have_count(3)
    look("analysis", one)
    visit("computer", "/computer", one)
    visit("editor", "/editor", one)
    visit("help", "/help", one)
    visit("help-page", "/help/organisers/members", one)
    stock_shipped_puzzles()
    Puzzle.objects.exclude(id=Puzzle.objects.order_by("fen").first().id).delete()
    one.page.goto(f"{site.url}/puzzles")
    one.press("Show the solution")
    look("puzzles", one)
    visit("closed", f"/analysis?game={Game.objects.live().get().id}", one)
    assert "403" in one.errors.pop()

    me, luft = site.sign_in("fianchetto"), site.sign_in("luft")
    daily = DailyGame(luft, me).play("d4 Nf6 c4")
    daily.ask(luft, "chat.say", text="Sorry for the wait. I was away for the weekend.")
    DailyGame(me, site.sign_in("A_very_long_name_WWW"), days=7).play("e4")
    offered(luft, me, color="random"), offered(me, room="casual")
    for name, path in {"daily": "/daily", "lobby": "/", "daily-game": f"/games/{daily.id}"}.items():
        visit(name, path, one)

    Player.objects.create_superuser("admin", PASSWORD)
    admin = sign_in_as_admin(window, site.url, color_scheme=scheme, **SCREENS[screen])
    player = f"players/player/{Player.objects.named('luft').get().id}"
    rated = Game.objects.exclude(result="").filter(rated=True).first().id
    otter = f"players/player/{with_stored_reviews().id}"
    for name, path in {
        **{"dashboard": "", "ledger": "ratings/entry/", "players": "players/player/"},
        **{"games": "games/game/", "timeline": f"games/game/{rated}/change/"},
        **{"void": f"void/?game={rated}", "boosting": "boosting/", "pool": "pool/"},
        **{"engine-use": "engine-use/", "reviewed": f"{otter}/change/"},
        "reviewed-game": f"{otter}/review/{Review.objects.first().game_id}/",
        **{page: f"{player}/{page}/" for page in ("change", "adjust", "mute", "suspend", "erase")},
        **{"report": f"lobby/report/{Report.objects.get().id}/change/", "lines": "lobby/line/"},
        **{"settings": "players/club/", "backups": "backups/"},
        **{"mail": "mail/", "about": "about/", "health": "health/", "role": "auth/group/add/"},
    }.items():
        visit(f"admin-{name}", f"/admin/{path}", admin)

    admin.page.goto(f"{site.url}/roster")
    look("roster", admin)
    admin("[name=pasted]").fill(CLASS_LIST)
    admin.press("Preview")
    admin("#newcomers").wait_for()
    look("roster-preview", admin)
    admin.page.get_by_label("The public").check()
    admin.press("Import")
    admin(".slip").last.wait_for()
    look("slips", admin)
    visit("new-results", "/results/new", admin)
    admin("[name=pasted]").fill(RESULTS)
    admin.press("Preview the file")
    admin("[name=dates]").first.check()
    admin("[data-member]").first.check()
    look("results-questions", admin)
    admin.press("Continue")
    admin("#changes").wait_for()
    look("results-preview", admin)
    admin.press("Record 2 games")
    admin("#results").wait_for()
    look("results", admin)
    recorded = Game.objects.exclude(played_on=None).first().id
    for name, path in {
        **{"notice": "organise/notice", "registered": "organise/registered"},
        **{"group-chat": "groups/5b/chat", "year-end": "groups/5b/year-end"},
        **{page: page for page in ("organise", "members", "rating-list")},
        **{"group": "groups/5b", "edit-member": "members/LucjaW", "new-slips": "slips?group=5b"},
        **{"correct": f"results/{recorded}/correct", "recorded-game": f"games/{recorded}"},
        **{"rating-list-embed": "rating-list/embed", "profile-named": "players/LucjaW"},
    }.items():
        visit(name, f"/{path}", admin)
    admin.page.goto(f"{site.url}/groups/5b")
    expect(admin.page.get_by_label("Edit LucjaW")).to_be_visible()

    event = Event(site, play="arranged", name="The Autumn Rapid Open", rounds=3)
    for name in ("LucjaW", "MaximilianaF", "MhmdL", "luft", "admin"):
        event.do("POST", "/entries", name=name)
    visit("tournament-new", "/tournaments/new", admin)
    visit("tournament-planned", event.path, admin)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0", "1/2-1/2")
    event.do("PUT", "/rounds/2")
    event.type(2, "0-1")
    for name, path in {
        **{view: f"?view={view}" for view in ("pairings", "crosstable", "players")},
        **{"standings": "?view=standings&tiebreak=BH-C1&of=LucjaW", "projector": "/projector"},
        "board": "/rounds/1/boards/1",
    }.items():
        visit(f"tournament-{name}", event.path + path, admin)
    event.do("POST", "/finish")
    visit("tournament-finished", event.path, admin)
    ladder = Event(site, system="keizer", name="The club ladder")
    for name in ("LucjaW", "MaximilianaF", "MhmdL"):
        ladder.do("POST", "/entries", name=name)
    ladder.do("POST", "/start")
    ladder.do("PUT", "/rounds/1")
    ladder.type(1, "1-0")
    visit("tournament-checklist", f"{ladder.path}/who-is-here", admin)
    visit("tournament-ladder", f"{ladder.path}?view=standings&of=LucjaW", admin)
    series = f"/series/{make_series(event.arbiter, event.id, best=1, place_points=[5, 3, 1])}"
    for name, path in {"series": "", "series-form": "/edit", "series-embed": "/embed"}.items():
        visit(name, series + path, admin)
    visit("tournaments", "/tournaments", admin)
    assert faults == []

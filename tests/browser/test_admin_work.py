import re

import pytest
from playwright.sync_api import expect

from chessdada.players.models import Player
from lobby.models import Report
from ratings.corrections import Grounds, Void
from ratings.models import Entry
from tests.browser.windows import PHONE, TABLET, sign_in_as_admin
from tests.fair_play.planted import plant_engine_user
from tests.harness.clients import PASSWORD, SCHOLARS_MATE
from tests.ratings.results import fresh, member, play, standing


def test_an_admin_settles_a_complaint_from_search_to_void(site, window):
    site.match(site.member("Tal"), site.member("Euwe")).play(SCHOLARS_MATE)
    euwe = window(f"{site.url}/sign-in")
    euwe("[name=name]").fill("Euwe")
    euwe("[name=password]").fill(PASSWORD)
    euwe("main button").first.click()
    dot = euwe("#players li", has_text="Euwe").locator(".dot")
    expect(dot).to_have_class("dot green")

    Player.objects.create_superuser("admin", PASSWORD)
    admin = sign_in_as_admin(window, site.url)
    admin("#find").fill("euw")
    admin.press("Find")
    admin.press("Euwe")
    expect(admin(".field-last_seen .readonly")).to_have_text("Online now")
    expect(admin(".field-joined_at .readonly")).to_have_text(
        re.compile(r"^\d+ [A-Z][a-z]+ \d{4}, \d\d:\d\d$")
    )
    chart = admin("#chart .u-over")
    chart.hover(position={"x": chart.bounding_box()["width"] - 5, "y": 50})
    expect(admin("#chart-reading")).to_contain_text("1180?, after a game")
    admin.press("Lost to Tal")
    expect(admin("#timeline tr").nth(-2)).to_contain_text("4. Qxf7#")

    admin.press("Void this game")
    expect(admin("#preview tbody .number")).to_have_text(
        ["1220", "−20", "1200", "1180", "+20", "1200"]
    )
    expect(dot).to_have_class("dot green")
    admin("[name=reason]").fill("A friend moved for Tal")
    admin("[name=note]").fill("Outside help")
    admin.press("Void the game")
    expect(admin(".messagelist")).to_contain_text("Tal 1220 → 1200, Euwe 1180 → 1200")
    expect(dot).to_have_class("dot blue")

    euwe("#me a").click()
    expect(euwe("#corrected")).to_contain_text("Outside help")
    expect(euwe(".standing strong")).to_have_text("1200?")
    euwe.press("Got it")
    expect(euwe("#corrected")).to_have_count(0)
    euwe("#games li:has(.voided) summary").click()
    expect(euwe(".arithmetic")).to_be_visible()
    euwe.press("Voided")
    expect(euwe("#voided")).to_be_visible()
    euwe.press("Review")
    expect(euwe("#detail")).to_contain_text("Voided blitz game")
    euwe.page.close()

    admin.press("Overview")
    admin.press("Dashboard")
    admin.press("Run the audit")
    expect(admin("#audit")).to_contain_text("The ledger is sound")


def test_an_admin_gets_only_what_was_on_the_screen(site, window):
    Player.objects.create_superuser("admin", PASSWORD)
    guest = site.guest()
    will = Player.objects.named(guest.name).get()
    admin = sign_in_as_admin(window, site.url)
    admin.page.goto(f"{site.url}/admin/players/player/{will.id}/change/")
    guest.call("POST", "/accounts", json={"name": "Will", "password": PASSWORD})
    admin.press("Save and continue editing")
    expect(admin("main h1")).to_have_text("Will")
    assert (fresh(will).username, fresh(will).guest) == ("Will", False)

    admin.press("Adjust rating")
    admin("[name=rating]").fill("1350")
    admin.press("Preview")
    admin("[name=reason]").fill("From the league")
    for rating in ("1400", "1450"):
        admin("[name=rating]").fill(rating)
        admin.press("Preview")
        expect(admin("#preview")).to_contain_text(rating)
    expect(admin("[name=reason]")).to_have_value("From the league")
    admin.page.go_back()
    expect(admin("#preview")).to_contain_text("1400")
    admin.page.go_forward()
    admin("[name=rating]").fill("3500")
    admin.press("Adjust the rating")
    expect(admin(".errorlist")).to_contain_text("no longer what you previewed")
    expect(admin("#preview tbody .number")).to_have_text(["1200", "+2300", "3500"])
    assert standing(will) == (1200, 1200, 0)
    admin.press("Adjust the rating")
    admin("#ledger").wait_for()
    admin.page.go_back()  # This leads to the answer to a form.
    expect(admin("main h1")).to_have_text("Adjust the rating of Will")
    admin.page.go_forward()
    admin.press("Undo this adjustment")
    expect(admin("#preview")).to_contain_text("The peak of Will goes from 3500 to 1200.")
    admin("[name=reason]").fill("A slip")
    admin.press("Undo the adjustment")
    expect(admin("#ledger")).to_contain_text("Adjustment to 3500 undone")
    expect(admin("#ledger")).not_to_contain_text("Undo this")
    assert standing(will) == (1200, 1200, 0)

    note = "Will cheated. Will it recur? It will not."
    Void(play(will, euwe := member("Euwe")).id).apply(Grounds("admin", "Why", note))
    admin.press("Erase")
    expect(admin(".mentions mark")).to_have_text(["Will", "Will", "will"])
    admin("[name=replace]").nth(1).uncheck()
    admin("#name").fill("Will")
    admin.press("Erase for good")
    expect(admin("main h1")).to_have_text(f"Erased-{will.id}")
    assert Entry.objects.of(euwe.id)[0].note == note.replace("Will", f"Erased-{will.id}", 1)


def test_no_cell_of_the_admin_is_cut_off_on_a_phone_or_a_tablet(site, window):
    Player.objects.create_superuser("admin", PASSWORD)
    match = site.match(site.member("W" * 20), site.member("M" * 20), initial=7200)
    match.play(SCHOLARS_MATE).white.ask("report.send", game=match.id, text="Unkind " * 20)
    match.white.ask("chat.say", game=match.id, text="w" * 100)
    entry = Entry.objects.first()
    admin = sign_in_as_admin(window, site.url, **PHONE)
    off_screen = """cells => cells
      .filter((cell) => {
        const frame = cell.closest(".results, .panel") ?? document.body;
        return cell.getBoundingClientRect().right > frame.getBoundingClientRect().right + 1;
      })
      .map((cell) => cell.innerText)"""
    for path in (
        *("ratings/entry/", "lobby/report/", "lobby/line/", "games/game/", "players/player/"),
        *(f"games/game/{match.id}/change/", f"players/player/{entry.player_id}/change/"),
        *(f"ratings/entry/{entry.id}/change/", f"lobby/report/{Report.objects.get().id}/change/"),
        f"void/?game={match.id}",
    ):
        admin.page.goto(f"{site.url}/admin/{path}")
        cells = admin("#content :is(td, th)")
        for screen in (TABLET, PHONE["viewport"]):
            admin.page.set_viewport_size(screen)
            admin.page.evaluate("new Promise(requestAnimationFrame)")
            assert (cells.count() > 0, cells.evaluate_all(off_screen)) == (True, []), path
            assert admin.page.evaluate("document.documentElement.scrollWidth") == screen["width"]
        if path == "ratings/entry/":
            label = "cell => getComputedStyle(cell, '::before').content"
            assert admin(".field-moved").first.evaluate(label) == '"Change"'


@pytest.mark.long
def test_an_admin_watches_a_review_finish_and_opens_one_of_its_positions(site, window, stockfish):
    plant_engine_user(4)
    Player.objects.create_superuser("admin", PASSWORD)
    admin = sign_in_as_admin(window, site.url)
    admin("#find").fill("otter")
    admin.press("Find")
    admin.press("Otter")
    admin.press("Review 4 games")
    expect(admin("#engine-use progress")).to_be_visible()
    expect(admin(".reviewed tbody tr")).to_have_count(4, timeout=120_000)
    expect(admin("#engine-use h2")).to_contain_text("unusual")
    admin(".reviewed a").first.click()
    admin("#content tbody th a").first.click()
    expect(admin("#fen")).to_have_value(re.compile(r" [wb] .* 9$"))

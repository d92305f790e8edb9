from playwright.sync_api import expect

from chessdada.players.models import Player
from tests.browser.windows import sign_in_as_admin
from tests.harness.clients import PASSWORD, SCHOLARS_MATE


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
    euwe("#history summary", has_text="Lost to Tal").click()
    expect(euwe(".arithmetic")).to_be_visible()
    euwe.press("Replay the game")
    expect(euwe("#voided")).to_be_visible()

    admin.press("Home")
    admin.press("Run the audit")
    expect(admin("#audit")).to_contain_text("The ledger is sound")

from playwright.sync_api import expect

from tests.harness.clients import PASSWORD
from tests.lichess.programs import Program


def test_a_member_makes_a_token_copies_it_and_revokes_it(site, window):
    owner = window(f"{site.url}/register?next=/players/Tal")
    owner("[name=name]").fill("Tal")
    owner("[name=password]").fill(PASSWORD)
    owner("main button").click()
    owner.press("Account: name, email, password and tokens")
    owner("[name=name]").fill("My board")
    owner.page.get_by_label("Play as you").check()
    owner.press("Make token")
    headers = {"Authorization": f"Bearer {owner('#secret').input_value()}"}
    owner.press("Copy")
    expect(owner("#toast")).to_have_text("The token has been copied.")
    assert site.call("GET", "/me", headers=headers).json()["name"] == "Tal"

    owner.page.reload()
    expect(owner("#secret, .errorlist")).to_have_count(0)
    owner.press("Revoke My board")
    expect(owner(".empty")).to_be_visible()
    assert site.call("GET", "/me", headers=headers).status_code == 401


def test_an_online_bot_is_marked_says_why_it_declines_and_plays_unrated(site, window):
    bot = Program.bot(site, "Patzer")
    events, person = bot.stream("/api/stream/event"), window(site.url).become_guest()
    expect(person("#players li", has_text="Patzer")).to_contain_text("BOT")
    expect(person("#players li", has_text="Patzer").locator(".dot")).to_have_count(0)

    def invite():
        person.press("Invite Patzer")
        expect(person("dialog")).to_contain_text("Patzer is a bot, so the game is not rated.")
        person.press("Send invitation")
        return events.take("challenge")["challenge"]["id"]

    bot.post(f"/api/challenge/{invite()}/decline", reason="later")
    expect(person("#toast")).to_have_text("Patzer declined: Not just now. Ask again later.")
    bot.post(f"/api/challenge/{invite()}/accept")
    id = person.reach_board()
    expect(person(".player", has_text="Patzer")).to_contain_text("BOT")
    bot.post(f"/api/bot/game/{id}/chat", text="Good luck")
    expect(person("#chat-lines")).to_contain_text("Patzer BOT Good luck")
    expect(person("main")).to_contain_text("unrated")

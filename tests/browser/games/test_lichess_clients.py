from playwright.sync_api import expect

from tests.browser.windows import LAN_NAME
from tests.harness.clients import PASSWORD

CALLS = """async ([url, token]) => {
  const status = (path, how) => fetch(url + path, how).then((it) => it.status, () => "blocked");
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  return [
    await status("/api/account", { headers }),
    await status("/api/stream/event", { headers }),
    await status("/api/challenge/Nobody", { method: "POST", headers, body: "{}" }),
    await status("/api/account"),
    await status("/api/account", { credentials: "include" }),
    await status("/api/v1/me", { credentials: "include" }),
  ];
}"""


def test_a_client_leads_to_a_token_that_another_sites_page_can_use(site, window, settings):
    site.member("Tal")
    asked = "scopes[]=board:play&scopes[]=challenge:write&scopes[]=puzzle:read&description=My+board"
    tal = window(f"{site.url}/account/oauth/token/create?{asked}")
    tal("[name=name]").fill("Tal")
    tal("[name=password]").fill(PASSWORD)
    tal("[name=password]").press("Enter")
    expect(tal("[name=scopes]:checked")).to_have_count(2)
    tal.press("Make token")
    expect(tal("#tokens")).to_contain_text("My board")
    expect(tal("#tokens")).to_contain_text("board:play, challenge:write")
    token = tal("#secret").input_value()

    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_NAME]
    elsewhere = tal.context.new_page()  # This answer has another origin, and no policy of ours.
    elsewhere.goto(f"http://{LAN_NAME}:{site.port}/api/user/Tal")
    assert elsewhere.evaluate(CALLS, [site.url, token]) == [200, 200, 400, 401, *["blocked"] * 2]

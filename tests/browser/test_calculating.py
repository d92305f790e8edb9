import re

from playwright.sync_api import expect

from chessdada.live.http.requests import MAX_BODY_BYTES
from tests.browser.windows import PHONE
from tests.harness.clients import eventually

PASTE = """(input, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
# Holds back the answers about a rating of 1111, and cannot be aborted, like one already received.
HOLD_BACK = """() => {
  const send = fetch;
  const released = new Promise((resolve) => { window.release = resolve; });
  window.held = 0;
  window.fetch = async (url, { signal, ...request }) => {
    const answer = await (await send(url, request)).json();
    if (request.body.includes("1111")) { window.held++; await released; }
    return { ok: true, json: async () => answer };
  };
}"""


def fill(at, **fields):
    for name, value in fields.items():
        at(f"[name={name}]:visible").fill(str(value))


def choose(at, label):
    at("form:visible").get_by_label(label).check()


def type_games(at, *games):
    for index, (opponent, result) in enumerate(games):
        row = at(".games:visible li").nth(index)
        row.locator(".opponent").fill(str(opponent))
        row.get_by_label(result).check()


def expect_figures(at, *figures):
    expect(at(".figure:visible")).to_have_text(list(figures))


def forgive_refusals(at):
    at.errors[:] = [error for error in at.errors if "status of 422" not in error]


def test_each_calculator_answers_as_one_types_and_its_address_reopens_it(site, window):
    at = window(f"{site.url}/calculators")
    shared = {}

    def answers(*figures):
        expect_figures(at, *figures)
        expect(at(".answer:visible")).to_have_attribute("aria-busy", "false")
        shared[at.page.url] = figures

    fill(at, rating=1200, opponent=1400, games=0)
    answers("+30", "+10", "−10")
    expect(at(".curve:visible .mark")).to_have_text("0.24 against 1400")

    at.press("One game")
    fill(at, rating=1400, opponent=1450)
    answers("+22.9", "+11.4", "+5.7")
    expect(at(".official").first).to_have_text("FIDE +22.8 → 1423")
    fill(at, opponent=1399)
    choose(at, "Draw")
    choose(at, "Find my FIDE K")
    choose(at, "My rating has reached 2400")
    answers("0.0")
    expect(at(".tiles:visible")).to_contain_text("K stays 10 for good")

    at.press("Tournament")
    type_games(at, (1580, "Win"), (1000, "Loss"), (1450, "Draw"))
    at.press("Remove game 2")
    answers("1511", "+10.8", "1708")
    with at.page.expect_download() as download:
        at.press("Download CSV")
    assert download.value.path().read_text().endswith("20,10.8,1511,1708\n")
    at(".opponent:visible").last.evaluate(PASTE, "Ann & Bo\t1500\t0\r\n")
    answers("1501", "+0.8", "1510")
    saved = "Échecs;;\nName;Elo;Result\nZoë;1900;1\n".encode("cp1252")
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": saved}
    at("[type=file]:visible").set_input_files(file)
    answers("1518", "+18.4", "2700")

    at.press("First FIDE rating")
    fill(at, average_opponent=1700, games=5, score="3½")
    answers("1831")

    at.press("US Chess")
    fill(at, rating=1300, prior_games=45)
    type_games(at, (1250, "Win"), (1400, "Win"), (1500, "Win"), (1550, "Draw"))
    answers("1469", "+168.8", "3½")
    forgive_refusals(at)

    assert len(shared) == 8
    friend = window("about:blank", **PHONE)
    for address, figures in shared.items():
        friend.page.goto("about:blank")
        friend.page.goto(address)
        expect_figures(friend, *figures)


def test_a_refusal_stands_beside_its_field_until_it_is_put_right(site, window):
    at = window(f"{site.url}/calculators#calculator=initial&average_opponent=1700&games=5&score=3")

    def refused(field, words):
        expect(at(f"[data-field={field}]:visible .fault")).to_contain_text(words)
        expect(at(".fault:visible")).to_have_count(1)
        expect_figures(at)

    expect_figures(at, "1779")
    fill(at, score=6)
    refused("score", "cannot exceed the games")
    expect(at("[name=score]:visible")).to_have_accessible_description(re.compile("exceed"))
    fill(at, games=0)
    refused("games", "from 1 to")
    fill(at, games=6)
    expect(at(".fault")).to_have_count(0)

    at.press("Tournament")
    for typed in ("-1500", "NaN", "strong"):
        fill(at, rating=typed)
        refused("rating", "must be a whole number")
        fill(at, rating=1500)
        refused("games", "at least one game")
    at(".opponent:visible").nth(1).fill("15")
    expect(at(".games:visible li").nth(1).locator(".fault")).to_contain_text("opponent’s rating")
    choose(at, "Paste or upload")
    fill(at, text="1500 1\n1500 <b>1</b>")
    refused("text", "Line 2: No score follows the rating. “<b>1</b>” is not a score.")
    forgive_refusals(at)


def test_a_players_rating_is_filled_in_and_only_the_latest_answer_shows(site, window):
    rival = site.rated(1400)
    at = window(site.url).become_guest()
    at.page.goto(f"{site.url}/players/{rival.name}")
    at.press("Calculate the stakes")
    expect_figures(at, "+30", "+10", "−10")

    at.page.route("**/calculators/curve", lambda route: route.abort(), times=1)
    fill(at, opponent=1200)
    at.press("Try again")
    expect_figures(at, "+20", "0", "−20")
    assert "ERR_FAILED" in at.errors.pop()

    at.page.evaluate(HOLD_BACK)
    fill(at, rating=1111)
    eventually(lambda: at.page.evaluate("held") == 1)
    fill(at, rating=1400)
    expect_figures(at, "+10", "−10", "−30")
    at.page.evaluate("release()")
    eventually(lambda: at.page.evaluate("held") == 2)
    assert at(".figure:visible").all_inner_texts() == ["+10", "−10", "−30"]


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(site, window):
    at, sent = window(f"{site.url}/calculators"), []
    at.press("Tournament")
    with at.page.expect_console_message(lambda line: "status of 422" in line.text):
        choose(at, "Paste or upload")  # The page asks about the empty list, which is refused.
    expect(at(".answer:visible")).to_have_attribute("aria-busy", "false")
    forgive_refusals(at)
    at.page.on("request", lambda request: sent.append(request.url))
    saved = b"1" * (MAX_BODY_BYTES + 1)
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": saved}
    at("[type=file]:visible").set_input_files(file)
    expect(at(".fault:visible")).to_contain_text("too large for a list of games")
    assert [url for url in sent if url.endswith("/file")] == []


def test_a_list_shows_how_it_was_read_and_its_columns_can_be_corrected(site, window):
    at = window(f"{site.url}/calculators#calculator=tournament&rating=1600&k=20&entry=text")
    saved = "Runde;Ich;Gegner;Punkte\n1;1600;0;1\n2;1600;1720;½\n".encode("cp1252")
    at("[type=file]:visible").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": saved}
    )
    expect(at(".guess:visible")).to_contain_text("guessed to be Windows-1252")
    expect(at(".fault:visible")).to_contain_text("choose columns")
    at("[data-choice=opponent_column]:visible").select_option(label="Gegner: 0, 1720")
    at("[data-choice=score_column]:visible").select_option(label="Punkte: 1, ½")
    expect_figures(at, "1603", "+3.2", "1720")
    at.page.reload()
    expect_figures(at, "1603", "+3.2", "1720")
    expect(at(".notes:visible li")).to_have_text(
        [
            "Left out as a title or a header: line 1.",
            "Left out as a game with an unrated opponent: line 2.",
        ]
    )

    fill(at, text="White,Black,Opp rating,Result\nAda,Me,1580,0-1")
    expect(at(".fault:visible")).to_contain_text("whether you had White or Black")
    expect(at("[data-choice=opponent_column]:visible")).to_have_value("3")
    at("[data-choice=player]:visible").select_option("Me")
    expect_figures(at, "1609", "+9.4", "2380")
    forgive_refusals(at)


def test_the_floor_is_named_and_a_request_that_hangs_is_given_up(site, window):
    at = window("about:blank")
    at.page.clock.install()
    at.page.goto(f"{site.url}/calculators#calculator=game&rating=100&opponent=100&score=0")
    expect(at(".notes:visible")).to_contain_text("gives 80, but no list would go below its floor")
    expect(at(".rules")).to_contain_text("A game with a gap of 600 or more is not rated")

    at.page.route("**/calculators/game", lambda route: None)
    # The page may also ask between the two fields, and then gives that request up for the next.
    with at.page.expect_request(lambda request: (request.post_data or "").count("1400") == 2):
        fill(at, rating=1400, opponent=1400)
    at.page.clock.fast_forward(15_000)
    expect(at(".answer:visible")).to_contain_text("The server did not answer.")
    at.page.unroute("**/calculators/game")
    at.press("Try again")
    expect_figures(at, "−20.0", "−10.0", "−5.0")


def test_rapid_and_blitz_have_their_own_rule_for_wide_gaps(site, window):
    at = window(
        f"{site.url}/calculators#calculator=tournament&rating=2700&k=10&games=2200:1,2000:0"
    )
    expect(at(".figure:visible").first).to_have_text("2690")
    choose(at, "FIDE rapid, blitz")
    expect(at(".figure:visible").first).to_have_text("2701")
    expect(at(".notes:visible")).to_contain_text("leaves out any game against 2000")
    at = window(f"{site.url}/calculators#calculator=game&rating=2700&opponent=2000&score=0")
    expect(at(".facts:visible")).to_contain_text("Rapid and blitzK 40: 0.0")


def test_a_pasted_list_outlasts_a_reload_while_it_is_hidden(site, window):
    pasted = "1500 1\n1500 1"
    at = window(f"{site.url}/calculators#calculator=tournament")
    fill(at, rating=1500)
    choose(at, "Paste or upload")
    fill(at, text=pasted)
    at.press("One game")
    at.page.reload()
    assert "text=" not in at.page.url
    at.press("Tournament")
    expect(at("[name=text]:visible")).to_have_value(pasted)
    expect(at(".figure:visible").first).to_contain_text("1520")

    choose(at, "Type in rows")
    at.page.wait_for_url(re.compile("entry=rows"))
    at.page.reload()
    choose(at, "Paste or upload")
    expect(at("[name=text]:visible")).to_have_value(pasted)
    forgive_refusals(at)


def test_the_answer_names_a_row_that_is_not_finished(site, window):
    at = window(f"{site.url}/calculators#calculator=tournament&rating=1500&games=1500:1")
    row = at(".games:visible li").nth(2)
    row.locator(".opponent").fill("1600")
    expect(at(".answer .empty:visible")).to_have_text("Row 3 has no result yet.")
    row.get_by_label("Draw").check()
    row.locator(".opponent").fill("")
    expect(at(".answer .empty:visible")).to_have_text("Row 3 has no opponent’s rating yet.")
    forgive_refusals(at)

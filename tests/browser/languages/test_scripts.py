"""The scripts speak the page's language, and show and read moves in it."""

import polib
import pytest
from django.conf import settings
from playwright.sync_api import expect

MAX_GAME_PAGE_BYTES = 150_000


def type_move(window, text):
    window("#typing input").fill(text)
    window("#typing input").press("Enter")


def as_white(window, match, url, **options):
    name, _, value = match.people["white"].cookie["Cookie"].partition("=")
    state = {"cookies": [{"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}]}
    return window(url, storage_state=state, **options)


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
def test_a_first_visit_to_a_game_is_light(site, window, language):
    match = site.match().play("e4 e5")
    me, requests = as_white(window, match, "about:blank", locale=language), []
    me.page.on("requestfinished", lambda request: requests.append(request))
    me.page.goto(f"{site.url}/games/{match.id}", wait_until="networkidle")
    me.reach_board()
    assert any(each.url.endswith(f"/catalogues/{language}.js") for each in requests)
    sizes = [each.sizes() for each in requests]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert weight < MAX_GAME_PAGE_BYTES


def test_a_german_types_and_reads_moves_in_german_or_with_figurines(site, window):
    match = site.match().play("e4 e5")
    me = as_white(window, match, f"{site.url}/games/{match.id}", locale="de")
    me.reach_board()
    expect(me("#headline")).to_have_text("Du bist am Zug")
    expect(me("#typing input")).to_have_attribute("placeholder", "Zug eintippen, z. B. Sf3")
    type_move(me, "Sf3")
    me.expect_moves("e4 e5 Sf3")
    expect(me("#announcer p").last).to_have_text("Weiß: Springer g1 nach f3.")
    type_move(me, "Zeit")
    expect(me("#typed")).to_contain_text("Restzeit: Weiß")

    me(".masthead [data-preferences]").click()
    me("dialog [name=figurines]").check()
    me.expect_moves("e4 e5 ♘f3")
    expect(me("dialog a")).to_have_attribute("href", f"/language?next=%2Fgames%2F{match.id}")


def test_french_analysis_reads_and_writes_english_pgn(site, window):
    me = window(f"{site.url}/analysis", locale="fr")
    me("#paste textarea").fill("1. a4 e5 2. Ra3 { Blunder. Nf3 was best. } Ke7")
    me("#paste textarea").evaluate("(field) => field.form.requestSubmit()")
    expect(me("#moves button")).to_have_text(["a4", "e5", "Ta3", "Re7"])
    expect(me("#moves .comment")).to_have_text("Gaffe. Le meilleur coup était Cf3.")
    me("#last").click()
    type_move(me, "Cc3")
    me(".masthead [data-preferences]").click()
    me("dialog [name=figurines]").check()
    me.press("Terminé")
    expect(me("#moves button")).to_have_text(["a4", "e5", "♖a3", "♔e7", "♘c3"])
    expect(me("#moves [aria-current]")).to_have_text("♘c3")
    me("#copy-pgn").click()
    pgn = me("#paste textarea").input_value()
    assert "2. Ra3 { Blunder. Nf3 was best. } 2... Ke7 3. Nc3" in pgn


@pytest.fixture
def added_language(settings, tmp_path, own_static_files):
    """Adds the language `eo`. A test must ask for this before `site`, which collects the files."""
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.append(polib.POEntry(msgid="Analysis board", msgstr="Analiza tabulo"))
    (folder := tmp_path / "eo" / "LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(str(folder / "djangojs.mo"))
    settings.LANGUAGES = [*settings.LANGUAGES, ("eo", "Esperanto")]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]


def test_scripts_use_a_language_that_the_settings_add(added_language, site, window):
    me = window(f"{site.url}/analysis", locale="eo")
    expect(me("#headline")).to_have_text("Analiza tabulo")

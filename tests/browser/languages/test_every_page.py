"""Every page is translated whole, and fits a phone. Set SCREENSHOTS to a folder to see them."""

import os
import re
import string
from pathlib import Path

import django
import polib
import pytest
from django.apps import apps

from tests.browser.languages.walk import RESULTS, ROSTER, Walk, fill_the_club, names_of_pages
from tests.browser.windows import PHONE

PSEUDO = "nl-be"  # It has no catalogue of its own, and takes its formats of dates from Dutch.
# Full-width letters look like English, but no search for English finds them.
WIDENED = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
NOT_WORDS = re.compile(r"(<[^>]*>|&\w+;|%\(\w+\)[a-z]|%[a-z%]|\{\w*\}|\]\([^)]*\))")
SHOWN_TEXTS = """() => {
  const skipped = `script, style, noscript, code, samp, textarea, [lang]:not(html),
    #id_time_zone, #id_language, img[src*="admin/img"]`;
  const texts = document.querySelector("article[lang], [lang] > article") ? [] : [document.title];
  for (const element of document.body.querySelectorAll("*")) {
    if (element.closest(skipped)) continue;
    for (const node of element.childNodes) if (node.nodeType === 3) texts.push(node.data);
    for (const name of ["title", "aria-label", "placeholder", "alt", "data-asks", "data-short"])
      texts.push(element.getAttribute(name) ?? "");
    if (element.type === "submit" && element.tagName === "INPUT") texts.push(element.value);
  }
  return texts;
}"""
# What people or files have supplied, by model and field. Openings have only their English names.
SUPPLIED = {
    "players.Player": "username full_name email",
    "players.ClubGroup": "name slug",
    "lobby.Room": "name slug",
    "lobby.Line": "text",
    "lobby.Report": "text",
    "games.Game": "id event opening",
    "ratings.Entry": "reason note admin",
    "tournaments.Tournament": "name",
    "series.Series": "name",
    "players.Club": "name notice",
    "auth.Group": "name",
    "auth.Permission": "name",
    "fair_play.Review": "engine",
}
THE_SAME_EVERYWHERE = re.compile(
    r"https?://\S+|/tmp\S+|\b[a-z]+:[a-z]+\b"  # addresses, folders and scopes
    r"|[A-Z][a-z]+/[\w /+-]+|\d+ [a-z]+\.? \d{4}"  # time zones, and dates that the browser writes
    r"|(?<![A-Za-z])[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8]\b|\b[A-Z][A-Z0-9-]+\b"  # moves, abbreviations
    r"|ChessDada|Windows|\b(om|min)\b"
)
CUT_OFF = """() => [...document.querySelectorAll(
    "button, .button, .tag, th, label, h1, h2, nav, nav a")]
  .filter((each) => each.offsetParent && !each.closest(".offstage, .skip"))
  .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
  .filter((each) => !each.querySelector(".name, bdi"))
  .map((each) => each.textContent.trim())"""
CUT_OFF_CHOICES = """() => [...document.querySelectorAll("select:not([multiple])")]
  .filter((list) => list.offsetParent && list.selectedOptions.length)
  .filter((list) => {
    const alone = list.cloneNode();
    alone.append(list.selectedOptions[0].cloneNode(true));
    alone.style.cssText = "position: absolute; width: auto; min-width: 0; max-width: none";
    list.after(alone);
    const lacks = alone.offsetWidth - list.offsetWidth;
    alone.remove();
    return lacks > 4;
  })
  .map((list) => list.selectedOptions[0].text)"""
OUT_OF_THEIR_CARDS = """() => [...document.querySelectorAll(".card")]
  .filter((card) => getComputedStyle(card).overflowX === "visible")
  .filter((card) => card.scrollWidth > card.clientWidth + 1)
  .map((card) => card.textContent.trim().slice(0, 40))"""
BROKEN_WORDS = """() => [...document.querySelectorAll("a, button, th, label, h1, h2, strong")]
  .filter((each) => !each.closest(".name, .offstage, bdi, [lang]:not(html)"))
  .flatMap((each) => [...each.childNodes].filter((node) => node.nodeType === 3))
  .flatMap((node) => [...node.data.matchAll(/[\\p{L}\\xad]+/gu)].filter(({ 0: word, index }) => {
    if (word.includes("\\xad")) return false; // It has soft hyphens, at which it may break.
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
  }))
  .map(([word]) => word)
  .filter((word) => !/.\\p{Lu}/u.test(word))"""  # A long username may have to break.
DECIMAL_COMMAS = """() => [...document.querySelectorAll("svg *, meter, progress, [type=number]")]
  .flatMap((each) => [...each.attributes])
  .filter(({ name, value }) => /^-?\\d+,\\d+\\s*%?$/.test(value)).map(({ name }) => name)"""


def widened(text):
    parts = NOT_WORDS.split(text)
    return "".join(part if n % 2 else part.translate(WIDENED) for n, part in enumerate(parts))


@pytest.fixture
def pseudo_language(settings, tmp_path, own_static_files):
    """Translates our messages and Django's. A test must ask for this before `site`."""
    (folder := tmp_path / "nl_BE" / "LC_MESSAGES").mkdir(parents=True)
    homes = [Path(django.__file__).parent / "conf", *(each.path for each in apps.get_app_configs())]
    for domain in ("django", "djangojs"):
        pseudo = polib.POFile()
        pseudo.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
        for home in map(Path, homes):
            for source in home.glob(f"locale/de/LC_MESSAGES/{domain}.po"):
                for entry in polib.pofile(str(source)):
                    entry.msgstr, entry.flags = widened(entry.msgid), []
                    if entry.msgid_plural:
                        entry.msgstr_plural = {0: entry.msgstr, 1: widened(entry.msgid_plural)}
                    pseudo.append(entry)
        pseudo.save_as_mofile(str(folder / f"{domain}.mo"))
    settings.LANGUAGES = [*settings.LANGUAGES, (PSEUDO, "Pseudo")]
    settings.LOCALE_PATHS = [tmp_path]


def supplied_texts():
    """Return a pattern for whatever the site shows but does not write itself, longest first."""
    texts = set(re.split(r"[\t\n,]", f"{ROSTER}\n{RESULTS}"))
    for model, fields in SUPPLIED.items():
        for row in apps.get_model(model).objects.values_list(*fields.split()):
            texts |= {part.strip() for text in row for part in (text, *re.split("[:,]", text))}
    texts |= {re.sub(r"^[A-E]\d\d ", "", each) for each in texts}
    longest_first = sorted(filter(None, texts), key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


def test_no_page_has_untranslated_text(pseudo_language, site, window):
    fill_the_club()
    walk, shown = Walk(site, window(site.url, locale="nl-BE")), {}
    for name in walk:
        walk.page.wait_for_timeout(100)  # Scripts write their part once the socket has answered.
        if not name.startswith("admin-auth_group_"):  # Django names permissions only in English.
            shown |= dict.fromkeys(walk.page.evaluate(SHOWN_TEXTS), name)
    supplied, english = supplied_texts(), {}
    for text, name in shown.items():
        if re.search("[A-Za-z]{2}", THE_SAME_EVERYWHERE.sub("", supplied.sub("", text))):
            english[" ".join(text.split())] = name
    assert english == {}
    assert names_of_pages() - walk.names == set()
    assert widened("Rating list") in shown


@pytest.mark.parametrize(
    "language", ["de", *(pytest.param(each, marks=pytest.mark.long) for each in ("es", "fr", "nl"))]
)
def test_nothing_is_cut_off_on_a_phone(site, window, language):
    fill_the_club()
    walk, faults = Walk(site, window(site.url, locale=language, **PHONE)), {}
    for name in walk:
        if folder := os.environ.get("SCREENSHOTS"):
            walk.page.wait_for_timeout(300)
            walk.page.screenshot(path=Path(folder, f"{language}-{name}.png"), full_page=True)
        checks = (CUT_OFF, BROKEN_WORDS, CUT_OFF_CHOICES, OUT_OF_THEIR_CARDS, DECIMAL_COMMAS)
        found = [text for check in checks for text in walk.page.evaluate(check)]
        if walk.page.evaluate("document.documentElement.scrollWidth") > PHONE["viewport"]["width"]:
            found.append("The page is wider than the screen.")
        if found:
            faults[name] = found
    assert faults == {}

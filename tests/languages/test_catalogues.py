"""Every catalogue is complete, is up to date with the source, and keeps the English's markup."""

import importlib
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings

from chessdada.ops.catalogues import LOCALE
from tests.harness.served import ROOT
from tests.harness.services import do_without

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
DOMAINS = ("django", "djangojs")
PACKAGES = ("chessdada", "games", "lobby", "ratings")


def catalogue(language, domain, locale=LOCALE):
    return polib.pofile(str(locale / language / "LC_MESSAGES" / f"{domain}.po"))


def messages(entries):
    return {(each.msgctxt, each.msgid, each.msgid_plural) for each in entries}


def markup(text):
    """The placeholders and per cent signs, and whatever could open or close a tag or attribute."""
    placeholders = set(re.findall(r"%\(\w+\)s|%(?!%)", text.replace("%%", "")))
    return placeholders, sorted(re.findall(r'<[^<>]*>|[<>"]|\]\(/[^)]*\)', text))


def faults(entry):
    forms = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if entry.obsolete:
        yield "is no longer used"
    elif entry.fuzzy:
        yield "is fuzzy"
    elif not all(forms):
        yield "is missing"
    else:
        # A language's first form may need the number, where English leaves it out.
        for english, form in zip((entry.msgid, *[entry.msgid_plural] * 5), forms, strict=False):
            if markup(form) not in (markup(english), markup(entry.msgid_plural or english)):
                yield f"has other placeholders or tags in {form!r}"


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_no_faults(language, domain):
    entries = catalogue(language, domain)
    assert entries.metadata["Language"] == language
    assert not entries.metadata_is_fuzzy
    assert [f"{each.msgid!r} {fault}" for each in entries for fault in faults(each)] == []


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"msgstr": ""}, "is missing"),
        ({"flags": ["fuzzy"]}, "is fuzzy"),
        ({"obsolete": True}, "is no longer used"),
        ({"msgstr": "<b>%(nmae)s</b> zieht."}, "has other placeholders"),
        ({"msgstr": "<b>%(name)s</b> zieht zu 50 %."}, "has other placeholders"),
        ({"msgstr": "%(name)s zieht."}, "has other placeholders"),
        ({"msgstr": '<b>%(name)s</b> "zieht".'}, "has other placeholders"),
    ],
)
def test_each_kind_of_fault_is_found(changes, fault):
    sound = {"msgid": "<b>%(name)s</b> moves.", "msgstr": "<b>%(name)s</b> zieht."}
    assert not list(faults(polib.POEntry(**sound)))
    (found,) = faults(polib.POEntry(**sound | changes))
    assert found.startswith(fault)


def test_the_catalogues_have_just_the_messages_of_the_source(tmp_path):
    if not shutil.which("xgettext"):
        do_without("Extracting the messages needs GNU gettext.")
    left_out = shutil.ignore_patterns("__pycache__", "vendor", "locale")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package, ignore=left_out)
    command = [sys.executable, "-m", "chessdada", "makemessages", "--locale", "de"]
    command += ["--settings", "chessdada.settings"]
    subprocess.run(command, cwd=tmp_path, check=True)
    for domain in DOMAINS:
        extracted = messages(catalogue("de", domain, tmp_path / "chessdada" / "locale"))
        for language in LANGUAGES:
            differing = extracted ^ messages(catalogue(language, domain))
            assert not differing, f"Run `make messages`, and translate what is new in {language}."


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_format_of_dates(language):
    def names(code):
        module = importlib.import_module(f"{settings.FORMAT_MODULE_PATH}.{code}.formats")
        return {name for name in vars(module) if name.isupper()}

    assert names(language) == names("en")

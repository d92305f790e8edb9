"""Each person reads their own language, and what programs read is the same in all of them."""

import re
from datetime import date

import pytest
from django.core import mail
from django.utils import translation

from chessdada import words
from chessdada.club import first_admin
from chessdada.emails.models import Email, Subscription
from chessdada.files import encodings
from chessdada.players.models import Club, Player
from chessdada.web.languages import in_alphabetical_order
from games.rules.notation import in_local_letters
from lobby.models import Line, Room
from tests.club.organising import set_club
from tests.daily.games import DailyGame
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, eventually, submit
from tests.tournaments.events import Event


def language_of(response):
    return re.search(r'<html lang="([^"]*)"', response.text)[1]


def asking_for(language, person=None):
    return {"Accept-Language": language, **(person.headers if person else {})}


def in_language(language, message, **values):
    with translation.override(language):
        translated = words.gettext(message, **values)
    assert translated != message
    return translated


def reading(site, name, language):
    """A member whose browser has asked for a language."""
    member = site.member(name)
    site.http.get(site.url, headers={**member.cookie, "Accept-Language": language})
    return member


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("de-CH,de;q=0.9,en;q=0.8", "de"),
        ("it, fr;q=0.4, es;q=0.6", "es"),
        ("EN-us", "en"),
        ("de;q=0, it", "nl"),
        ("*", "nl"),
        ("not a; header", "nl"),
    ],
)
def test_a_browsers_language_comes_before_the_sites(site, header, expected):
    set_club(language="nl")
    site.wait(0)
    page = site.http.get(f"{site.url}/sign-in", headers=asking_for(header))
    assert language_of(page) == expected
    assert "Accept-Language" in page.headers["Vary"]


def test_a_choice_comes_first_and_follows_a_member_to_another_browser(site):
    site.member("ann")
    set_club(members_only=True)
    with site.browser() as own, site.browser() as other:
        own.headers["Accept-Language"] = other.headers["Accept-Language"] = "de"
        chosen = submit(own, "/language?next=/sign-in", language="es")
        assert chosen.headers["Location"] == "/sign-in"
        assert language_of(own.get("/sign-in")) == "es"

        Player.objects.update(shut_out=False)
        for browser in (own, other):
            submit(browser, "/sign-in", name="ann", password=PASSWORD)
        submit(own, "/language", language="fr")
        assert language_of(other.get("/")) == "fr"
        submit(other, "/sign-out")
        assert language_of(other.get("/sign-in")) == "de"
        submit(own, "/language", language="")
        assert language_of(own.get("/")) == "de"


def test_a_new_site_takes_its_first_admins_language(site):
    with site.browser() as browser:
        browser.headers["Accept-Language"] = "de"
        fields = {"club": "SK Turm", "audience": "club", "name": "erika", "password": PASSWORD}
        submit(browser, first_admin.link(), **fields)
    assert Club.current().language == "de"
    assert Room.objects.first().name == in_language("de", "Main Hall")


def test_a_refusal_is_in_the_language_of_its_socket_or_request(site):
    ann = site.member("ann")
    for language in ("de", "fr"):
        expected = in_language(language, "There is no such game.")
        assert site.call("GET", "/games/none", headers=asking_for(language)).json() == {
            "code": "not_found",
            "message": expected,
        }
        tab = site.tab(asking_for(language, ann))
        answer = tab.answer("table.open", room="main", initial=60, increment=0, invite="ann")
        assert answer["code"] == "forbidden"
        assert answer["message"] == in_language(language, "You cannot invite yourself.")


def test_a_ready_made_phrase_reaches_each_listener_in_their_language(site):
    set_club(phrases_only=True)
    ann, spanish = site.member("ann"), in_language("es", "Good luck")
    tabs = {language: site.tab(asking_for(language, ann)) for language in ("en", "es", "nl")}
    for tab in tabs.values():
        tab.ask("room.join", room="main")
    assert spanish in tabs["es"].take("room.state")["phrases"]
    tabs["es"].ask("chat.say", room="main", text=spanish)
    heard = [tab.take("chat.said")["text"] for tab in tabs.values()]
    assert heard == ["Good luck", spanish, in_language("nl", "Good luck")]
    assert Line.objects.get().text == "Good luck"


def test_what_someone_types_is_never_translated(site):
    tab = site.tab(asking_for("de", site.member("ann")))
    tab.ask("room.join", room="main")
    tab.ask("chat.say", room="main", text="Good luck")
    assert tab.take("chat.said")["text"] == "Good luck"


def test_a_notification_is_in_its_readers_language_wherever_it_is_read(site, push, settings):
    settings.SENDS_EMAIL = True
    ann, ben = reading(site, "ann", "fr"), reading(site, "ben", "de")
    Player.objects.named("ben").update(email="ben@example.org")
    addresses = dict.fromkeys(("confirmed_address", "checked_address"), "ben@example.org")
    Subscription.objects.create(player=Player.objects.named("ben").get(), is_on=True, **addresses)
    game = DailyGame(ann, ben)
    device = push.subscribe(ben)
    game.play("Nf3")
    for seconds in (0, 60, 120):
        site.send_pushes(seconds)

    played = "%(other)s has played %(move)s."
    german = in_language("de", played, other="ann", move="Sf3")
    assert device.texts[-1].startswith(german)
    email = Email.objects.latest("id")
    assert email.subject == in_language("de", "It is your move")
    assert german in email.body
    assert in_language("de", "To stop these emails:") in email.body
    listed = site.call("GET", "/notifications", headers=asking_for("es", ben)).json()["items"]
    assert listed[0]["text"].startswith(in_language("es", played, other="ann", move="Cf3"))


def test_a_link_for_a_new_password_is_in_its_owners_language(site, settings):
    settings.SENDS_EMAIL = True
    reading(site, "ann", "nl")
    Player.objects.update(email="ann@example.org")
    with site.browser() as browser:
        browser.headers["Accept-Language"] = "fr"
        submit(browser, "/password/forgot", email="ann@example.org")
    (email,) = eventually(lambda: mail.outbox)
    assert email.subject == in_language("nl", "Your %(name)s password", name="ChessDada")


def test_what_programs_read_is_the_same_in_every_language(site):
    ann, ben = site.member("ann"), site.member("ben")
    live, daily = site.match(ann, ben).play(SCHOLARS_MATE), DailyGame(ann, ben).play("e4")
    Player.objects.create_superuser("admin", PASSWORD)
    event = Event(site, system="keizer")
    for name in ("ann", "ben", "admin"):
        event.do("POST", "/entries", name=name)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1/2-1/2")
    paths = [
        *(f"/games/{id}{part}" for id in (live.id, daily.id) for part in ("", "/pgn")),
        *(f"/players/ann{part}" for part in ("", "/games", "/games.pgn", "/history.csv")),
        *(f"{event.path}/{part}" for part in ("standings", "standings.csv", "trf", "games.pgn")),
        *(event.path, "/rating-list", "/rating-list.csv", "/daily/games"),
    ]
    for path in paths:
        answers = [
            site.call("GET", path, headers=asking_for(language, ann)).raise_for_status().text
            for language in ("en", "de", "fr")
        ]
        assert len(set(answers)) == 1, path


def test_numbers_dates_and_moves_follow_the_language():
    phrase = words.joined(
        [words.Number(12345.678, 1), date(2027, 3, 4), in_local_letters("Qxe8=N")]
    )
    stored = words.to_json(words.joined([date(2027, 3, 4), in_local_letters("Rb1")]))
    assert phrase == "12,345.7 4 March 2027 Qxe8=N"
    with translation.override("de"):
        assert words.restated(phrase) == "12.345,7 4. März 2027 Dxe8=S"
    with translation.override("es"):
        assert words.from_json(stored) == "4 de marzo de 2027 Tb1"


def test_french_counts_nothing_as_one():
    with translation.override("fr"):
        counted = [words.ngettext("%(count)s game", "%(count)s games", n) for n in range(3)]
    assert counted == ["0 partie", "1 partie", "2 parties"]


def test_names_are_sorted_as_the_language_sorts_them():
    names = ["Zoe", "Muñoz", "Ölk", "Munz", "olga"]
    assert sorted(names, key=in_alphabetical_order) == ["Muñoz", "Munz", "olga", "Ölk", "Zoe"]
    with translation.override("es"):
        assert sorted(names, key=in_alphabetical_order)[:2] == ["Munz", "Muñoz"]


def test_the_sites_language_is_the_hint_for_a_files_encoding(settings):
    saved = "Name\nKamiński\nAnna".encode("cp1250")  # In Windows-1252, its ń is a Spanish ñ.
    assert encodings.detect(saved, encodings.EUROPEAN).encoding == "cp1252"
    settings.SITE_LANGUAGE = "pl"
    assert encodings.detect(saved, encodings.EUROPEAN) == ("cp1250", False)

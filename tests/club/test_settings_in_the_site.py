"""The time zone, the mail server and the page about the site are set without a terminal."""

import html
import json
import re
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from chessdada.club import first_admin, own_data
from chessdada.players.models import Club, MailServer, Player
from chessdada.players.site_settings import in_force
from games.models import Game
from lobby.tournaments.models import Tournament
from ratings.corrections import Adjustment, Grounds
from tests.club.organising import enrol, send, set_club, signed_in, words
from tests.harness import mail
from tests.harness.clients import FOOLS_MATE, PASSWORD, eventually, submit
from tests.harness.served import free_port
from tests.tournaments.events import Event


def site_zone():
    return str(timezone.get_default_timezone())


def test_the_time_zone_comes_from_the_first_admins_browser_and_can_be_changed(site):
    with site.browser() as browser:
        browser.cookies["time_zone"] = "Europe/Amsterdam"
        fields = {"club": "Club", "audience": "club", "name": "Sec", "password": PASSWORD}
        submit(browser, first_admin.link(), **fields)
        eventually(lambda: site_zone() == "Europe/Amsterdam")
        send(browser, browser.get("/admin/players/club/"), time_zone="Asia/Tokyo")
    eventually(lambda: site_zone() == "Asia/Tokyo")
    site.stop()
    assert site_zone() == "UTC"
    call_command("audit_ratings")  # A command uses it too.
    assert site_zone() == "Asia/Tokyo"
    site.start()


def test_the_environment_wins_and_the_forms_say_so(site, admin, settings):
    settings.TIME_ZONE_IS_FIXED = settings.MAIL_SERVER_IS_FIXED = True
    page = admin.get("/admin/players/club/")
    send(admin, page, time_zone="Asia/Tokyo", name="Renamed")
    assert (Club.current().name, Club.current().time_zone) == ("Renamed", "")
    set_club(time_zone="Asia/Tokyo")
    MailServer.objects.create(host="stored.test", port=25, sender="a@stored.test")
    in_force.apply()
    assert (site_zone(), settings.SENDS_EMAIL) == ("UTC", False)
    assert "in CHESSDADA_TIME_ZONE" in words(page)
    assert "in CHESSDADA_EMAIL_URL" in words(admin.get("/admin/mail/"))


def test_a_viewer_reads_and_types_times_in_their_own_zone(site, admin):
    admin.cookies["time_zone"] = "America/New_York"
    year = timezone.now().year + 1
    page = send(admin, admin.get("/tournaments/new"), starts_at=f"{year}-01-15T19:30")
    assert Tournament.objects.get().starts_at == datetime(year, 1, 16, 0, 30, tzinfo=UTC)
    assert "15 January at 19:30 EST" in words(page)
    assert "16 January at 00:30 UTC" in words(site.page(page.url.path))
    admin.cookies["time_zone"] = "../../etc/passwd"
    assert "16 January at 00:30 UTC" in words(admin.get(page.url.path))


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])  # One is on another day.
def test_a_result_has_the_sites_day_wherever_its_organiser_is(site, admin, zone):
    admin.cookies["time_zone"] = zone
    event = Event(site, 2, rounds=1)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.press(
        admin, "rounds/1/boards/1/result", result="1-0", shown_white="P1_", shown_black="P2_"
    )
    event.do("POST", "/finish")
    assert Game.objects.get().played_on == datetime.now(UTC).date()


@pytest.fixture
def server(tmp_path, monkeypatch, settings):
    settings.EMAIL_BACKEND = "chessdada.players.mail.EmailBackend"
    with mail.MailServer(tmp_path) as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
        yield server


def save_server(admin, server, **changes):
    fields = {
        "host": "127.0.0.1",
        "port": server.port,
        "user": server.user,
        "sender": "c@club.test",
    }
    fields |= {"security": "starttls", "site_address": "http://chess.club.test:8000/", **changes}
    return admin.post("/admin/mail/", data=fields | token_of(admin), follow_redirects=True)


def token_of(browser):
    return {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}


def send_a_test(admin):
    data = {"to": "sec@club.test"} | token_of(admin)
    return words(admin.post("/admin/mail/", data=data, follow_redirects=True))


def test_a_mail_server_is_saved_and_tested_and_its_password_is_never_shown(site, admin, server):
    assert "wrong-secret" not in save_server(admin, server, password="wrong-secret").text
    assert "Check the user name and the password. The mail server answered: 535" in send_a_test(
        admin
    )
    assert "The mail server answered: 535" in words(admin.get("/admin/health/"))
    save_server(admin, server, password=server.password)
    page = save_server(admin, server, sender="chess@club.test")
    assert server.password not in page.text
    assert "took the test" in send_a_test(admin)

    Player.objects.filter(id=enrol("Ann").id).update(email="ann@club.test")
    site.restart()
    with site.browser() as browser:
        submit(browser, "/password/forgot", email="ann@club.test")
    reset = eventually(lambda: server.accepted[1:])[0]
    assert reset["From"] == "chess@club.test"
    assert "http://chess.club.test:8000/password/reset/" in reset.get_content()
    admin.post("/admin/mail/", data={"remove": "1"} | token_of(admin))
    assert "sends no email" in words(admin.get("/admin/health/"))


def test_a_test_uses_what_the_form_shows_and_saving_sends_none(admin, server):
    save_server(admin, server, password=server.password, port=free_port())
    assert "Nothing answers on that port" in send_a_test(admin)
    fields = {"password": server.password, "to": "sec@club.test"}
    assert "Now send a test" in words(save_server(admin, server, **fields, port=1, save="Save"))
    assert "took the test" in words(save_server(admin, server, **fields))
    assert len(server.accepted) == 1


@pytest.mark.parametrize("change", [{"host": "localhost"}, {"security": "none"}, {"user": "other"}])
def test_a_stored_password_is_not_sent_anywhere_else(admin, server, change):
    save_server(admin, server, password=server.password)
    assert "Type the password" in words(save_server(admin, server, **change))
    stored = MailServer.objects.get()
    assert (stored.host, stored.security, stored.user) == ("127.0.0.1", "starttls", server.user)


def test_the_page_about_the_site_is_open_on_a_closed_site_and_its_text_stays_text(site, admin):
    set_club(members_only=True, real_names="members")
    assert 'href="/about"' in site.page("/sign-in").text
    assert "Full names are shown to members." in words(site.page("/about"))
    form = admin.get("/admin/about/")
    assert "## What the site stores about you" in form.text
    draft = html.unescape(re.search(r"<textarea[^>]*>(.+)</textarea>", form.text, re.S)[1])
    send(admin, form, about=draft)
    set_club(real_names="everyone")
    assert re.findall("Full names are shown to (\\w+)", words(site.page("/about"))) == ["everyone"]
    assert "but not who runs it" in words(admin.get("/admin/health/"))
    stale, form = admin.get("/admin/about/"), admin.get("/admin/about/")
    typed = "## Us\n<script>alert(1)</script> [x](javascript:alert(1)) [Mail](mailto:a@club.test)"
    send(admin, form, about=typed)
    assert "changed the page meanwhile" in words(send(admin, stale, about="Older"))
    shown = site.page("/about").text.partition("<article")[2].partition("</article>")[0]
    assert ("<h2>Us</h2>" in shown, "<script" in shown, shown.count("<a ")) == (True, False, 1)


def test_every_column_that_names_a_player_is_given_to_them_or_left_out_for_a_reason():
    columns = {
        f"{each.related_model._meta.label}.{each.field.name}"
        for each in Player._meta.get_fields(include_hidden=True)
        if each.auto_created and not (each.concrete or each.many_to_many)
    }
    given = {f"{part.model}.{part.column}" for part in own_data.GIVEN.values()}
    assert columns - given == set(own_data.LEFT_OUT)


def test_a_member_downloads_their_data_without_keys_or_admins_reasons(site, monkeypatch):
    monkeypatch.setattr(own_data, "ROWS_AT_ONCE", 1)
    ann, _ = enrol("Ann", "Ann Lind", "5B"), enrol("Ben", "Ben Oro")
    match = site.match(site.sign_in("Ann"), site.sign_in("Ben"))
    for tab, text in ((match.white, "Good luck"), (match.black, "Thanks")):
        tab.ask("chat.say", game=match.id, text=text)
    match.play(FOOLS_MATE)
    Adjustment(ann, 1300).apply(Grounds("admin", "A private reason", note="A public note"))
    with signed_in(site, ann) as browser:
        text = browser.get("/account/data").text
    data = json.loads(text)
    assert (data["account"]["full_name"], data["groups"]) == ("Ann Lind", [{"group__name": "5B"}])
    assert data["games_as_white"][0]["final"]["moves"] == ["f2f3", "e7e5", "g2g4", "d8h4"]
    assert [each["note"] for each in data["rating_changes"]] == ["", "A public note"]
    assert [each["text"] for each in data["chat"]] == ["Good luck"]
    assert not any(secret in text for secret in ("private reason", "Ben Oro", ann.password))
    assert {"language", "suspension_message"} <= data["account"].keys()

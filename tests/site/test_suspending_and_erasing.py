import re
from datetime import date

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session

from chessdada.club import suspension
from chessdada.club.erasing import erasure
from chessdada.club.models import AboutPage
from chessdada.live.sockets.connection import SIGNED_OUT
from chessdada.players.models import Player, Token
from lobby.models import Line, Report, Table
from ratings import audit
from ratings.corrections import Adjustment, Grounds, Refund, Void
from ratings.models import Audit, Entry
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, as_shown, eventually, submit, tab_of
from tests.ratings.results import member, play


def row(name):
    return Player.objects.named(name).get()


def page(name, verb):
    return f"/admin/players/player/{row(name).id}/{verb}/"


def sign_in(site, name, password=PASSWORD):
    return site.call("POST", "/sessions", json={"name": name, "password": password})


def tables_holding(text):
    return {
        model.__name__
        for model in apps.get_models()
        if text.lower() in str(list(model._base_manager.values_list())).lower()
    }


def test_a_suspension_closes_sockets_and_frees_the_seat_until_it_is_lifted(site, admin):
    tal = site.member("Tal")
    tab = tal.tab()
    tab.ask("table.open", room="main", initial=60, increment=0, private=True)
    assert "Suspend Tal?" in admin.get(page("Tal", "suspend")).text
    assert row("Tal").is_active

    for _ in range(2):
        submit(admin, page("Tal", "suspend"), wanted="suspend")
    assert not Table.objects.exists()
    assert tab.closing_code() == SIGNED_OUT
    assert tal.call("GET", "/me").status_code == 401
    assert "suspended" in sign_in(site, "Tal").json()["message"]
    assert "suspended" not in sign_in(site, "Tal", "a guess").json()["message"]

    submit(admin, page("Tal", "suspend"), wanted="lift")
    assert sign_in(site, "Tal").is_success


def test_the_list_of_players_is_filtered_by_the_status_that_it_shows(site, admin):
    guest = site.guest().name
    for name in ("Tal", "Euwe", "Lasker"):
        site.member(name)
    submit(admin, page("Euwe", "suspend"), wanted="suspend")
    erased = row("Lasker").id
    submit(admin, page("Lasker", "erase"), name="Lasker")

    def listed(status):
        html = admin.get(f"/admin/players/player/?status={status.lower()}").text
        assert set(re.findall(r'field-status">(\w+)', html)) <= {status}
        return re.findall(r'field-username"><a [^>]+>([\w-]+)', html)

    assert {
        status: listed(status)
        for status in ("Member", "Guest", "Admin", "Bot", "Suspended", "Erased")
    } == {
        "Member": ["Tal"],
        "Guest": [guest],
        "Admin": ["admin"],
        "Bot": [],
        "Suspended": ["Euwe"],
        "Erased": [f"Erased-{erased}"],
    }


def test_erasing_leaves_no_trace_of_the_person_and_the_opponent_whole(site, admin, limits_on):
    name, opponent = "Capablanca", site.member("Lasker")
    match = site.match(site.member(name), opponent).play(SCHOLARS_MATE)
    submit(admin, page(name, "change"), username=name, email="jose@example.org", is_active="on")
    Adjustment(row(name), 1500).apply(Grounds("admin", "Lives in Havana", "Born in Havana"))
    Refund(row(name), date(2000, 1, 1)).apply(Grounds(name, "capablanca cheated", f"By {name}."))
    Audit.objects.create(players=1, games=1, entries=1, faults=1, first_faults=[f"{name}: has"])
    with site.browser() as browser:
        submit(browser, "/sign-in", name=name, password=PASSWORD)
        tab = tab_of(site, browser)
    sign_in(site, name, "a guess")
    assert tables_holding(name) == {
        "Player",
        "Entry",
        "LogEntry",
        "AccessAttempt",
        "Audit",
        "Notification",
    }
    player, numbers = row(name), Entry.objects.order_by("id").values_list("before", "after", "at")
    before = list(numbers), opponent.profile

    assert "nothing was erased" in submit(admin, page(name, "erase"), name="Lasker").text
    every_mention = re.findall('name="replace" value="(.+?)"', admin.get(page(name, "erase")).text)
    assert submit(admin, page(name, "erase"), name=name, replace=every_mention).status_code == 302

    assert tab.closing_code() == SIGNED_OUT
    for personal in (name, "jose@", "Havana", player.password):
        assert tables_holding(personal) == set()
    signed_in = {each.get_decoded().get("_auth_user_id") for each in Session.objects.all()}
    assert signed_in == {str(row("admin").id), str(row("Lasker").id)}
    assert not Token.objects.filter(player=player).exists()
    assert (list(numbers.all()), opponent.profile) == before
    assert list(audit.faults()) == []

    stand_in = match.game["white"]["name"]
    assert opponent.history[0]["note"] == f"By {stand_in}."
    assert site.page(f"/players/{stand_in}").status_code == 200
    assert not re.search("Adjust rating|>Mute|Undo this", admin.get(page(stand_in, "change")).text)
    for verb in ("suspend", "adjust", "mute"):
        refused = submit(admin, page(stand_in, verb), wanted="lift", **{"for": "hour"})
        assert (refused.status_code, "has been erased" in refused.text) == (403, True)
    account = {"name": f"{stand_in}0", "password": PASSWORD}
    assert "reserved" in site.call("POST", "/accounts", json=account).json()["message"]


def test_open_pages_hear_of_an_erasure_though_no_change_keeps_a_name(site, admin):
    site.member("Mischa")
    watcher = site.visitor()
    submit(admin, page("Mischa", "change"), username="Botvinnik", is_active="on")
    assert not watcher.take("player.renamed", was="Mischa")["erased"]
    assert "Change" in tables_holding("Mischa")

    submit(admin, page("Botvinnik", "erase"), name="Botvinnik")
    assert watcher.take("player.renamed", was="Botvinnik")["erased"]
    assert "Change" not in tables_holding("Mischa") | tables_holding("Botvinnik")


def test_erasing_waits_for_a_live_game(site, admin):
    match = site.match(site.member("Tal")).play("e4 e5")
    assert "Tal is in a game" in submit(admin, page("Tal", "erase"), name="Tal").text
    assert submit(admin, page("Tal", "suspend"), wanted="suspend").status_code == 302
    assert match.white.closing_code() == SIGNED_OUT
    site.saw_close(match.white)
    site.wait(121)
    assert match.ending == ("0-1", "disconnected")
    assert submit(admin, page("Tal", "erase"), name="Tal").status_code == 302


def test_erasing_finds_a_name_in_the_usual_name_of_a_game(db):
    tal = member("Tal")
    Void(play(tal, member("Euwe")).id).apply(Grounds("admin", "Why", "Tal-Euwe, says Talbot"))
    admin = Player.objects.create_superuser("admin")
    stand_in = erasure.erase(admin, tal.id, erasure.plan(tal).likely_mentions)
    assert Entry.objects.last().note == f"{stand_in}-Euwe, says Talbot"


def test_erasing_finds_a_name_in_the_suspension_of_another_and_on_the_contact_page(db):
    lasker, euwe = member("Lasker"), member("Euwe")
    admin = Player.objects.create_superuser("admin")
    suspension.set_suspended(admin, euwe.id, True, "Rude to Lasker.", message="Write to Lasker.")
    AboutPage.objects.create(text="Ask Lasker.")
    stand_in = erasure.erase(admin, lasker.id, erasure.plan(lasker).likely_mentions)
    assert row("Euwe").suspension_message == f"Write to {stand_in}."
    assert suspension.latest_note(euwe).change_message == (
        f"Suspended. Rude to {stand_in}. They were told: Write to {stand_in}."
    )
    assert AboutPage.written() == f"Ask {stand_in}."
    assert not tables_holding("Lasker")


def test_erasing_counts_what_goes_and_keeps_reports_about_others(site, admin):
    tal, euwe = site.member("Tal").tab(), site.member("Euwe").tab()
    for speaker, text, reporter in ((tal, "Patzer", euwe), (euwe, "Duffer", tal)):
        speaker.ask("chat.say", room="main", text=text)
        reporter.ask("report.send", line=Line.objects.get(text=text).id, text="Tal here. Unkind")
    stale = as_shown(admin.get(page("Tal", "erase")).text)
    tal.ask("chat.say", room="main", text="Sorry")
    tal.ask("player.block", name="Euwe")

    preview = submit(admin, page("Tal", "erase"), name="Tal", **stale).text
    for shown in (
        *("no longer what you previewed", "Chat messages: 2", "Reports about those messages: 1"),
        *("of them: 1", "1 open report is erased", "By Euwe", "Patzer", "about others: 1"),
    ):
        assert shown in preview
    ticked = erasure.plan(row("Tal")).likely_mentions
    submit(admin, page("Tal", "erase"), name="Tal", replace=ticked)
    kept = Report.objects.get()
    assert (kept.line.text, kept.closed) == ("Duffer", False)
    assert kept.text == f"Erased-{kept.player_id} here. Unkind"


def test_who_may_suspend_and_erase_whom(site, admin):
    def statuses(name):
        return [
            submit(admin, page(name, verb), wanted="suspend", name=name).status_code
            for verb in ("suspend", "erase")
        ]

    for name, staff in (("Teacher", True), ("Deputy", True), ("Pupil", False)):
        Player.objects.create_user(name, is_staff=staff)
    assert statuses("admin") == [403, 403]
    assert statuses("Deputy") == [302, 302]
    Player.objects.update(is_superuser=False)
    assert statuses("Pupil") == [403, 403]
    allowed = Permission.objects.filter(codename__in=["change_player", "delete_player"])
    row("admin").user_permissions.set(allowed)
    assert statuses("Teacher") == [403, 403]
    assert statuses("Pupil") == [302, 302]
    assert {str(each) for each in Player.objects.filter(is_active=True)} == {"admin", "Teacher"}


def test_only_the_suspended_player_sees_the_message_and_only_while_it_lasts(site, admin):
    tal = site.member("Tal")

    def suspend(**fields):
        submit(admin, page("Tal", "suspend"), **{"wanted": "suspend"} | fields)
        return site.http.get(site.url, headers=tal.cookie).text

    assert "Please be &lt;kind&gt;" in suspend(message="Please be <kind>")
    assert "Please be" not in site.page("/players/Tal").text
    assert "See you soon" in suspend(message="See you soon")
    suspend(wanted="lift", message="See you soon")
    assert row("Tal").suspension_message == ""
    suspend(message="Goodbye")
    submit(admin, page("Tal", "erase"), name="Tal")
    assert Player.objects.get(erased_at__isnull=False).suspension_message == ""


def test_a_suspension_with_a_length_ends_by_itself_and_only_admins_see_its_reason(site, admin):
    tal, _ = site.member("Tal"), site.member("Euwe")
    assert submit(admin, page("Tal", "suspend"), wanted="suspend", length="aeon").status_code == 200
    assert row("Tal").is_active
    for length in ("year", "day", "day"):
        submit(
            admin, page("Tal", "suspend"), wanted="suspend", length=length, reason="Used a <fish>"
        )
    assert LogEntry.objects.filter(change_message__contains="fish").count() == 2
    assert "not in use at present" in site.page("/players/Tal").text
    submit(admin, page("Euwe", "suspend"), wanted="suspend", length="day")
    submit(admin, page("Euwe", "erase"), name="Euwe")
    assert "Suspended for a day. Used a &lt;fish&gt;" in admin.get(page("Tal", "suspend")).text
    theirs = site.http.get(site.url, headers=tal.cookie).text
    assert "has suspended Tal until" in theirs
    assert "fish" not in theirs

    site.skip(23 * 3600)
    site.wait(2)
    assert not row("Tal").is_active
    site.skip(2 * 3600)
    eventually(lambda: row("Tal").is_active)
    assert sign_in(site, "Tal").is_success
    assert not Player.objects.get(erased_at__isnull=False).is_active
    submit(admin, page("Tal", "erase"), name="Tal")
    assert tables_holding("<fish>") == set()

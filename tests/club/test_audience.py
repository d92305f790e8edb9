"""Who the site is for, and what becomes of strangers when it is not for them."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from chessdada.club import audience, first_admin
from chessdada.live.sockets.connection import MEMBERS_ONLY, RESTARTING, SIGNED_OUT
from chessdada.players.models import Club, Player
from lobby.daily import listing
from lobby.models import Line
from tests.club.organising import (
    confirm,
    enrol,
    group_called,
    organiser,
    passwords_on,
    send,
    signed_in,
    upload,
    words,
)
from tests.club.test_who_sees_what import School, answer_to, requests
from tests.daily.games import offered
from tests.harness.clients import FOOLS_MATE, PASSWORD, Person, submit
from tests.lichess.programs import RAPID, Program
from tests.ratings.results import command

CLASS = "Name,Class\nŁucja Wójcik,5B\nOliver Smith,5B\n"
SETTINGS = "/admin/players/club/"
REVIEW = "/organise/registered"
TERMS = {"room": "main", "initial": 60, "increment": 0}
FOUNDER = {"club": "Ely Chess", "name": "Founder", "password": PASSWORD}


def answer(admin, **changes):
    return send(admin, admin.get(SETTINGS), **changes)


def import_by_command(tmp_path):
    (file := tmp_path / "class.csv").write_text(CLASS, encoding="utf-8")
    return command("import_players", str(file))


def test_the_first_admin_must_say_who_the_site_is_for(site):
    with site.browser() as browser:
        asked = browser.get(first_admin.link()).text
        assert (asked.count('name="audience"'), " checked" in asked) == (3, False)
        assert "Choose who the site is for" in submit(browser, first_admin.link(), **FOUNDER).text
        assert not Player.objects.exists()
        submit(browser, first_admin.link(), audience="club", **FOUNDER)
    assert (Club.current().audience, Club.current().guests) == ("club", False)


def test_the_environment_answers_only_for_a_site_that_has_not(served):
    assert "must be school, club or public" in served().run("check", CHESSDADA_AUDIENCE="x").stderr
    site = served(CHESSDADA_AUDIENCE="School").start()
    link = re.search(r"open http://[^/]+(\S+)", site.log.read_text())[1]
    assert ('name="audience"' in site.page(link).text, site.page("/").status_code) == (False, 302)
    site.kill()
    assert served(CHESSDADA_AUDIENCE="public").start().page("/").status_code == 302


@pytest.mark.parametrize("way", ["page", "command"])
def test_no_stranger_sees_or_reaches_a_class_that_is_imported_with_the_defaults(
    site, admin, tmp_path, way
):
    school = School(site)  # Its pages, games and rooms give every route something to be asked for.
    strangers = {"visitor": None, "guest": site.guest(), "registered": site.member("Mallory")}
    tabs = [person.tab() if person else site.visitor() for person in strangers.values()]
    for tab in tabs:
        tab.ask("lobby.join")
    if way == "page":
        preview = upload(admin, "/roster", CLASS)
        assert "Who is this site for?" in preview.text
        said = confirm(admin, preview).text
        assert "1 person who registered themselves is shut out" in said
        password = passwords_on(said)["LucjaW"]
    else:
        said = import_by_command(tmp_path)
        assert "CHESSDADA_AUDIENCE" in said
        password = re.search(r"LucjaW +(\S+)", said)[1]
    assert "The site is closed to strangers" in said
    assert [tab.closing_code() for tab in tabs] == [MEMBERS_ONLY] * 3

    signing_in = {"name": "LucjaW", "password": password}
    Person(site, site.call("POST", "/sessions", json=signing_in)).tab().ask("lobby.join")
    strangers["signed in again"] = site.sign_in("Mallory")
    for role, person in strangers.items():
        for method, path in requests(school):
            path = path.replace("Ada", "LucjaW")
            if not path.startswith("/admin/") and (way == "page" or "LucjaW" in path):
                response, text = answer_to(site, method, path, person)
                assert response.status_code >= 300 or "LucjaW" not in path.split("?")[0], path
                assert "Oliver" not in text, (role, path)
                assert "LucjaW" in path or "Lucja" not in text, (role, path)
        with pytest.raises(InvalidStatus):
            person.tab() if person else site.visitor()
        if person:
            offer = {"room": "main", "days": 3, "invite": "LucjaW"}
            assert person.call("POST", "/daily/offers", json=offer).status_code == 401


def test_the_import_page_takes_the_answer_but_only_from_an_admin(site, admin):
    with signed_in(site, organiser("Secretary")) as browser:
        preview = upload(browser, "/roster", "Ann Roe")
        assert 'name="audience"' not in preview.text
        assert "Importing closes the site to strangers" in preview.text
        confirm(browser, preview, audience="public")
    assert (Club.current().audience, site.page("/").status_code) == ("", 302)
    assert "The site is closed to strangers" in words(admin.get("/admin/"))

    confirm(admin, upload(admin, "/roster", CLASS), audience="public")
    assert (Club.current().audience, site.page("/").status_code) == ("public", 200)
    assert "closed to strangers" not in words(admin.get("/admin/"))
    assert 'name="audience"' not in upload(admin, "/roster", "Bo Roe").text


def test_the_command_takes_the_answer_from_the_environment(db, settings, tmp_path):
    settings.AUDIENCE = "club"
    assert "closed" not in import_by_command(tmp_path)
    assert (Club.current().audience, Club.current().members_only) == ("club", False)


def test_an_answer_sets_the_switches_and_each_can_still_be_changed(site, admin):
    stale = admin.get(SETTINGS)
    answer(admin, audience="school")
    send(admin, stale, name="Ely School")
    club = Club.current()
    assert (club.audience, club.members_only, club.phrases_only) == ("school", True, True)
    answer(admin, phrases_only=[])
    club = Club.current()
    assert (club.audience, club.members_only, club.phrases_only) == ("school", True, False)
    answer(admin, audience="public", chat=[])
    expected = Club(id=1, name="Ely School", audience="public", chat=False)
    assert vars(Club.current()) | {"_state": None} == vars(expected) | {"_state": None}


def test_closing_shuts_out_those_who_registered_themselves_unless_they_are_kept(site, admin):
    friend, stranger, teacher = (site.member(name) for name in ("Friend", "Mallory", "MsRoe"))
    turned_member = site.guest()
    turned_member.call("POST", "/accounts", json={"name": "Trudy", "password": PASSWORD})
    group_called("5B").organisers.add(Player.objects.named("MsRoe").get())
    pupil = site.sign_in(enrol("Pupil").username)
    offer = offered(stranger, pupil)
    match = site.match(stranger, pupil).play("f3 e5")

    listed = answer(admin, members_only="on")
    assert listed.url.path == REVIEW
    assert re.findall(r"<span><strong><bdi>(\w+)</bdi></strong>", listed.text) == [
        "Friend",
        "Mallory",
        "Trudy",
    ]
    assert "3 people who registered themselves are shut out" in words(admin.get("/admin/"))
    send(admin, listed, keep=Player.objects.named("Friend").get().id)
    assert "shut out" not in words(admin.get("/admin/"))
    people = (friend, teacher, pupil, stranger, turned_member)
    assert [each.call("GET", "/members").status_code for each in people] == [200] * 3 + [401] * 2
    assert "Mallory" not in pupil.call("GET", "/members").text
    assert pupil.call("POST", f"/daily/offers/{offer}/accept").status_code == 404
    assert listing.waiting_for(Player.objects.named("Pupil").get().id).count(site.clock.now()) == (
        0,
        0,
    )

    site.wait(1)
    assert match.white.refusal("chat.say", game=match.id, text="Hello") == "forbidden"
    match.black.ask("chat.say", game=match.id, text="I am in 5B")
    assert match.white.heard("chat.said") == []
    match.play(FOOLS_MATE.removeprefix("f3 e5"))
    assert match.black.refusal("table.open", invite="Mallory", **TERMS) == "forbidden"
    with signed_in(site, Player.objects.named("Mallory").get()) as browser:
        assert "Ask one of the organisers" in browser.get("/", follow_redirects=True).text

    assert "The site is now open" in answer(admin, members_only=[]).text
    assert stranger.call("GET", "/members").status_code == 200
    assert "Friend" not in answer(admin, members_only="on").text


def test_at_a_club_strangers_see_results_but_cannot_play_invite_or_use_chat(site):
    tal, euwe = (site.sign_in(enrol(name).username) for name in ("Tal", "Euwe"))
    guest, registered = site.guest(), Program(site, "Mallory")
    match = site.match(tal, euwe).play(FOOLS_MATE)
    match.white.ask("room.join", room="main")
    listening = site.visitor()
    for place in ({"room": "main"}, {"game": match.id}):
        match.white.ask("chat.say", text="Meet at seven", **place)
    audience.change_settings(audience="club")
    assert listening.closing_code() == RESTARTING
    table = match.white.ask("table.open", **TERMS)["table"]

    assert site.get(f"/games/{match.id}")["result"] == "0-1"
    assert "Tal" in site.page("/rating-list").text
    assert [site.call("POST", "/guests").status_code, site.page("/register").status_code] == [
        403
    ] * 2
    for number, tab in enumerate((site.visitor(), guest.tab(), registered.person.tab())):
        tab.ask("room.join", room="main")
        tab.join(match.id)
        tab.ask("chat.history", game=match.id)
        for state in tab.heard("room.state", "chat.state"):
            assert (state["chat_open"], state["chat"]) == (False, [])
        for place in ({"room": "main"}, {"game": match.id}):
            match.black.ask("chat.say", text=f"Bring a clock {number}", **place)
        assert tab.heard("chat.said") == []
        for type, fields in (
            ("table.open", TERMS | {"invite": "Tal"}),
            ("table.sit", {"table": table}),
            ("table.pair", TERMS),
            ("chat.say", {"room": "main", "text": "Hello"}),
        ):
            assert tab.refusal(type, **fields) in ("forbidden", "not_signed_in"), type
    for path, status in ((f"/api/board/game/{match.id}/chat", 200), ("/api/challenge/Tal", 403)):
        method, data = ("GET", None) if status == 200 else ("POST", RAPID)
        sent = site.http.request(method, site.url + path, headers=registered.headers, data=data)
        assert (sent.status_code, "seven" in sent.text) == (status, False)
    offer = {"room": "main", "days": 3, "invite": "Tal"}
    assert registered.person.call("POST", "/daily/offers", json=offer).status_code == 403
    assert len(match.white.heard("chat.said")) == 8


def test_at_a_school_chat_has_only_the_ready_made_phrases(site):
    audience.change_settings(audience="school")
    ada, ben = (site.sign_in(enrol(name).username) for name in ("Ada", "Ben"))
    match = site.match(ada, ben)
    match.white.ask("chat.history", game=match.id)
    assert "Good game" in match.white.take("chat.state")["phrases"]
    for place in ({"room": "main"}, {"game": match.id}):
        for text in ("Where do you live?", "Good game 07700 900123"):
            assert match.white.refusal("chat.say", text=text, **place) == "forbidden"
    by_a_program = {"room": "player", "text": "Where do you live?"}
    url = f"{site.url}/api/board/game/{match.id}/chat"
    assert site.http.post(url, headers=ada.headers, data=by_a_program).status_code == 403
    match.white.ask("chat.say", game=match.id, text=" good GAME ")
    assert [line.text for line in Line.objects.all()] == ["Good game"]


def test_pupils_are_not_shown_what_was_said_before_the_site_was_theirs(site):
    teacher = site.sign_in(enrol("MsRoe").username)
    for person, text in (
        (site.guest(), "Hello"),
        (site.member("Mallory"), "Ring me"),
        (teacher, "Testing"),
    ):
        person.tab().ask("chat.say", room="main", text=text)

    def history():
        (tab := teacher.tab()).ask("room.join", room="main")
        return [line["text"] for line in tab.take("room.state")["chat"]]

    assert history() == ["Hello", "Ring me", "Testing"]
    audience.prepare_for_a_roster()
    assert history() == ["Testing"]
    audience.change_settings(audience="school")
    assert history() == []


def test_at_a_school_pupils_have_no_tokens_or_bots(site):
    pupil, teacher, bot = Program(site, "Ada"), Program(site, "MsRoe"), Program.bot(site)
    Player.objects.update(self_registered=False)
    group_called("5B").organisers.add(Player.objects.named("MsRoe").get())
    tab = site.tab(pupil.headers)
    audience.change_settings(audience="school")
    assert tab.closing_code() == SIGNED_OUT
    statuses = [site.call("GET", "/me", headers=each.headers) for each in (pupil, teacher, bot)]
    assert [each.status_code for each in statuses] == [401, 200, 200]

    with signed_in(site, Player.objects.named("Ada").get()) as browser:
        assert "token" not in words(browser.get("/account")).partition("Your account")[2]
        refused = submit(browser, "/account", name="Mine", scopes="board:play")
    assert "only an organiser can have tokens" in refused.text
    upgrade = site.http.post(f"{site.url}/api/bot/account/upgrade", headers=pupil.person.headers)
    assert (upgrade.status_code, Player.objects.named("Ada").get().bot) == (403, False)

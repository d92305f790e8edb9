import re

import pytest
from playwright.sync_api import expect

from chessdada.club import audience, first_admin
from chessdada.players.models import Player
from games.models import Game
from ratings import audit
from tests.browser.windows import PHONE, BrowserGame
from tests.club.organising import enrol, organiser, set_club
from tests.harness.clients import FOOLS_MATE, PASSWORD

CLASS_LIST = """Year 5 chess club;;

Surname;Forename;Class
Wójcik;Łucja;5B
Novák;Tomáš;5B
Müller;Zoë;6C
"""
PLAYERS = ("Ada Lind", "Ben Oro", "Çağla Öz", "Dev Rao", "Eve Ng")


def sign_in(window, url, name, password=PASSWORD, **options):
    person = window(url, **options)
    person("[name=name]").fill(name)
    person("[name=password]").fill(password)
    person("[name=password]").press("Enter")
    person("#me").wait_for()
    return person


def test_a_teachers_first_lesson(site, window):
    teacher = window(site.url + first_admin.link())
    for field, text in {"club": "Ely School", "name": "MsRoe", "password": PASSWORD}.items():
        teacher(f"[name={field}]").fill(text)
    expect(teacher("[name=audience]:checked")).to_have_count(0)
    teacher.page.get_by_label("A school").check()
    teacher.press("Set up the club")
    teacher.press("Bring in your members")
    saved = {"name": "5.csv", "mimeType": "text/csv", "buffer": CLASS_LIST.encode("cp1250")}
    teacher("[name=file]").set_input_files(saved)
    teacher.press("Preview")
    with teacher.page.expect_navigation():  # Three names leave the encoding in doubt.
        teacher.page.get_by_label("Windows-1250").click()
    teacher.page.get_by_label("Username (Line 5)").fill("Tom")
    teacher.page.get_by_role("button", name="Import").dblclick()

    teacher("#outcome").wait_for()
    teacher.page.wait_for_load_state()
    teacher.page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    teacher.press("Print the slips")
    assert teacher.page.evaluate("window.printed")
    teacher.page.emulate_media(media="print")
    expect(teacher(".masthead, #outcome").locator("visible=true")).to_have_count(0)
    expect(teacher(".slip-person")).to_have_text(["Łucja Wójcik", "Tomáš Novák", "Zoë Müller"])
    assert teacher.page.pdf().count(b"/Type /Page\n") == 2  # Each class has a sheet.
    texts = teacher(".slip samp").all_inner_texts()
    slips = dict(zip(texts[::2], texts[1::2], strict=True))
    teacher.page.emulate_media(media="screen")

    for label in ("Organise", "Groups", "5B", "Make a room for this group", "Organise", "Groups"):
        teacher.press(label)

    lucja, tom, zoe = (sign_in(window, site.url, *slip) for slip in slips.items())
    for pupil in (lucja, tom):
        pupil("a[href='/rooms/5b']").click()
    lucja.open_table()
    tom.press("Sit")
    game = BrowserGame(lucja, tom).play("f3 e5")
    expect(tom("#chat-form")).to_be_hidden()
    tom("#phrase-form select").select_option("Good luck")
    tom.press("Send")
    expect(lucja("#chat-lines")).to_contain_text("Good luck")
    expect(zoe("#players")).to_contain_text("LucjaW")
    assert not re.search(rf"\b(5B|Wójcik|{game.id})\b", zoe.page.content())
    game.play(FOOLS_MATE.removeprefix("f3 e5"))
    expect(tom("#me .rating")).to_have_text("1220?")

    for label in ("5B", "Chat and reports"):
        teacher.press(label)
    expect(teacher("#said li")).to_contain_text("Tomáš Novák Good luck")

    stranger = window(site.url)
    for path in (f"/games/{game.id}", "/rooms/5b"):
        assert zoe.context.request.get(site.url + path).status == 404
        stranger.page.goto(site.url + path)
        expect(stranger("h1")).to_have_text("Sign in")


def test_a_club_night_on_a_phone(site, window):
    for full_name in PLAYERS:
        enrol(f"Member{PLAYERS.index(full_name)}", full_name)
    organiser("Secretary")
    phone = sign_in(window, f"{site.url}/results/new", "Secretary", **PHONE)
    phone("[name=date]").fill("2025-03-14")
    phone("[name=event]").fill("Club night")
    phone("[name=event]").press("Enter")
    expect(phone("[name=white-1]")).to_be_focused()
    phone("[name=white-1]").fill("or")
    expect(phone("datalist option")).to_have_count(1)
    expect(phone("datalist option")).to_have_attribute("value", "Ben Oro (Member1)")
    typed = ("ada", "oro", "Cağla", "rao d", "Eev Ng")
    pairs = [(white, black) for place, white in enumerate(typed) for black in typed[place + 1 :]]
    for number, pair in enumerate(pairs, 1):
        for side, name in zip(("white", "black"), pair, strict=True):
            field = phone(f"[name={side}-{number}]")
            field.fill(name)
            field.press("Enter")
            expect(field).to_have_value(name if name == "Eev Ng" else re.compile("Member"))
        phone(f"[name=result-{number}]").nth((number - 1) % 3).tap()
        if number == 5:
            phone.page.reload()
    expect(phone("[name=white-1]")).to_have_value("Ada Lind (Member0)")
    phone.press("Preview")
    phone.page.get_by_label("Eve Ng (").check()
    phone.press("Continue")
    phone.press("Change the games")
    expect(phone("[name=black-4]")).to_have_value("Eve Ng (Member4)")
    phone.press("Preview")
    expect(phone("#changes tbody tr")).to_have_count(5)
    previewed = phone("#changes tbody tr").first.locator("td").all_inner_texts()
    assert not Game.objects.exists()
    phone.press("Record 10 games")
    expect(phone("#results .pairing")).to_have_count(10)
    ada, ben = (Player.objects.get(full_name=name) for name in PLAYERS[:2])
    assert previewed[:3] == ["4", "1200", str(ada.rating)]
    phone.press("Record results")
    expect(phone("[name=event]")).to_have_value("Club night")
    expect(phone("[name=date]")).to_have_value("2025-03-14")
    expect(phone("[name=white-1]")).to_have_value("")
    phone.page.go_back()

    phone("li", has_text="Ada Lind 1–0 Ben Oro").get_by_text("Correct").tap()
    phone.page.get_by_label("Black won").check()
    phone("[name=reason]").fill("They had swapped colours.")
    phone.press("Correct the result")
    expect(phone("#results .voided")).to_have_text("Ada Lind 1–0 Ben Oro")
    phone.press("Rating list")
    phone.page.emulate_media(media="print")
    expect(phone("tbody tr")).to_have_count(6)
    expect(phone(".masthead")).to_be_hidden()
    phone.page.emulate_media(media="screen")

    for player, score in ((ada, 0), (ben, 1)):
        phone.page.goto(site.url + player.get_absolute_url())
        phone("#games summary").first.tap()
        expect(phone(".arithmetic").first).to_contain_text(f"40 × ({score} − 0.")
    assert list(audit.faults()) == []


@pytest.mark.long
def test_a_pupil_gets_from_a_slips_code_to_a_game_where_guests_are_off(site, window):
    host, password = site.member("Tal").tab(), "otter-plum-kite-4729"
    set_club(guests=False, self_registration=False)
    Player.objects.create_user("Ada", password)
    terms = {"room": "main", "initial": 300, "increment": 0, "color": "black"}
    table = host.ask("table.open", **terms)["table"]
    pupil = window(site.url)
    pupil.press("Sit")
    pupil("[name=password]").wait_for()
    pupil.page.goto(f"{pupil.page.url}&name=Ada")
    expect(pupil("[name=password]")).to_be_focused()
    pupil.page.keyboard.type(f"{password}\n")
    assert pupil.reach_board() == table

    pupil.page = pupil.new_tab(site.url)
    pupil.press("Choose your own password")
    pupil("[name=old_password]").fill(password)
    for field in ("new_password1", "new_password2"):
        pupil(f"[name={field}]").fill(PASSWORD)
    pupil.press("Save password")
    pupil.press("Go to the lobby")
    expect(pupil("#room")).to_be_visible()
    expect(pupil("main .notice")).to_have_count(0)


def test_a_guests_browser_rests_on_the_sign_in_page_once_the_site_is_a_schools(site, window):
    guest = window(site.url).become_guest()
    guest("body[data-connected]").wait_for()
    audience.change_settings(audience="school")
    expect(guest("h1")).to_have_text("Sign in")
    sockets = []
    guest.page.on("websocket", lambda socket: sockets.append(socket))
    guest.page.reload(wait_until="networkidle")
    assert sockets == []


def test_members_see_each_other_under_one_name_and_a_visitor_sees_handles(site, window):
    set_club(real_names="members")
    enrol("samt", "Sam Taylor"), enrol("samt2", "Sam Taylor"), enrol("Lucy", "Łucja Wójcik")
    sam = sign_in(window, f"{site.url}/sign-in?next=/members", "samt2")
    lucy = sign_in(window, f"{site.url}/sign-in", "Lucy")
    expect(lucy("#me .name")).to_have_text("Łucja Wójcik")
    expect(lucy("#players")).to_contain_text("Sam Taylor (samt2)")
    expect(window(site.url)("#players")).to_contain_text("samt2")

    lucy.page.get_by_role("button", name="Invite Sam Taylor (samt2)").click()
    lucy.press("Send invitation")
    expect(lucy("#seat")).to_contain_text("Waiting for Sam Taylor (samt2) to play")
    expect(sam("#seat .name")).to_have_text("Łucja Wójcik")
    sam.press("Accept")
    expect(lucy(".sitter .name").filter(has_text="Sam")).to_have_text("Sam Taylor (samt2)")
    expect(lucy(".sitter .name").filter(has_text="Łucja")).to_have_text("Łucja Wójcik")

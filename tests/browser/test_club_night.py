"""A club night in a browser: pairing who has come, projecting the round and tapping in results."""

from playwright.sync_api import expect

from chessdada.players.groups import groups
from chessdada.players.models import Player
from lobby.tournaments.models import Tournament
from tests.browser.windows import PHONE
from tests.club.organising import group_called, organiser
from tests.tournaments.events import Event

GIVEN = ("Ada", "Ben", "Chloé", "Dmitri", "Eleanor", "Farid", "Grace")
FAMILY = ("Li", "Okafor", "Vandenberghe", "Smith-Kowalski")


def signed_in_as(site, name):
    key, value = site.sign_in(name).cookie["Cookie"].split("=")
    return {"cookies": [{"name": key, "value": value, "domain": "127.0.0.1", "path": "/"}]}


def join_class(*full_names):
    ids = []
    for full_name in full_names:
        pupil = Player(username=f"Pupil{Player.objects.count()}")
        pupil.set_full_name(full_name, by_organiser=True)
        pupil.save()
        ids.append(pupil.id)
    groups.add_members(group_called("Robins"), ids, imported=True)


def test_a_teacher_pairs_the_23_pupils_who_came(site, window):
    join_class(*(f"{given} {family}" for given in GIVEN for family in FAMILY))
    organiser("Teacher", "Robins")
    state = signed_in_as(site, "Teacher")
    phone = window(f"{site.url}/groups/robins", storage_state=state, **PHONE)
    phone.page.get_by_role("button", name="Pair who is here").dblclick()
    expect(phone("#count")).to_have_text("28 ticked")
    for given in GIVEN[:6]:
        phone.page.get_by_label(f"{given} Okafor").tap()

    join_class("Zoë New")  # As if in another tab
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone("#find").fill("zoe")
    phone("#find").press("Enter")
    expect(phone(".checklist label:visible")).to_have_text(["Zoë New"])
    expect(phone("#count")).to_have_text("23 ticked")
    phone.page.get_by_role("button", name="Pair", exact=True).dblclick()
    expect(phone("#boards li")).to_have_count(12)
    assert Tournament.objects.get().round == 1

    phone.page.go_back()
    expect(phone("h1")).to_have_text("Who has come late?")
    phone.page.get_by_label("Ada Okafor").tap()
    phone.press("Pair")
    expect(phone("#boards li").last).to_contain_text("Ada Okafor")
    for board in range(1, 13):
        tap = phone.page.get_by_label(f"Board {board}: 1–0")
        tap.tap()
        expect(tap).to_have_attribute("aria-pressed", "true")
    phone.press("Pair round 2")
    expect(phone("#count")).to_have_text("24 ticked")


def test_ticking_all_leaves_out_the_teacher(site, window):
    join_class("Ada Li", "Ben Li")
    organiser("Teacher")
    desk = window(f"{site.url}/organise", storage_state=signed_in_as(site, "Teacher"))
    desk.press("Pair who is here")
    desk.page.get_by_role("button", name="All", exact=True).click()
    expect(desk("#count")).to_have_text("2 ticked")
    expect(desk.page.get_by_label("Teacher")).not_to_be_checked()


def test_a_projector_turns_the_pages_of_a_long_round(site, window):
    event = Event(site, system="keizer")
    Player.objects.bulk_create(Player(username=f"Member{number}") for number in range(60))
    for name in ("Member0", "Member1"):
        event.do("POST", "/entries", name=name)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1", present=[f"Member{number}" for number in range(60)])
    projector = window("about:blank", viewport={"width": 1280, "height": 720})
    projector.page.clock.install()
    projector.page.goto(f"{site.url}{event.path}/projector")
    seen = set()
    for _ in range(4):
        expect(projector("#boards li:visible").last).to_be_in_viewport(ratio=0.9)
        seen.update(projector("#boards li:visible .white").all_inner_texts())
        projector.page.clock.fast_forward(8000)
    assert len(seen) == 30


def test_a_second_tap_replaces_one_that_is_still_on_its_way(site, window):
    event = Event(site, 2)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    arbiter = window(site.url + event.path, storage_state=signed_in_as(site, "Arbiter"))
    arbiter("body[data-connected]").wait_for()
    arbiter("#boards").evaluate("""(boards) => {
      for (const result of ["1-0", "0-1"]) boards.querySelector(`[value="${result}"]`).click();
    }""")
    expect(arbiter("#boards .sign")).to_have_text("0–1")

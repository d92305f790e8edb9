"""A teacher pairs the pupils who have come, on a phone."""

from playwright.sync_api import expect

from chessdada.players.groups import groups
from chessdada.players.models import Player
from lobby.tournaments.models import Tournament
from tests.browser.windows import PHONE
from tests.club.organising import group_called, organiser

GIVEN = ("Ada", "Ben", "Chloé", "Dmitri", "Eleanor", "Farid", "Grace")
FAMILY = ("Li", "Okafor", "Vandenberghe", "Smith-Kowalski")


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
    key, value = site.sign_in("Teacher").cookie["Cookie"].split("=")
    state = {"cookies": [{"name": key, "value": value, "domain": "127.0.0.1", "path": "/"}]}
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

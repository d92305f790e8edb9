from playwright.sync_api import expect

from chessdada.players.models import Club, Player
from tests.harness.clients import PASSWORD


def test_a_pupil_gets_from_a_slip_to_a_game_where_guests_are_off(site, window):
    host = site.member("Tal").tab()
    Club.objects.create(id=1, guests=False, self_registration=False)
    Player.objects.create_superuser("admin", PASSWORD)
    teacher = window(f"{site.url}/admin/roster/")
    teacher("[name=username]").fill("admin")
    teacher("[name=password]").fill(PASSWORD)
    teacher.press("Log in")
    roster = {"name": "7b.csv", "mimeType": "text/csv", "buffer": b"Name;Elo\r\nAda;1.500\r\n"}
    teacher("#file").set_input_files(roster)
    teacher.press("Preview")
    teacher.press("Import 1 player")
    expect(teacher("#print")).to_be_visible()
    teacher.page.emulate_media(media="print")
    expect(teacher("#header")).to_be_hidden()
    expect(teacher(".slip")).to_be_visible()
    name, password = teacher(".slip samp").all_inner_texts()

    terms = {"room": "main", "initial": 300, "increment": 0, "color": "black"}
    table = host.ask("table.open", **terms)["table"]
    pupil = window(site.url)
    pupil.press("Sit")
    pupil("[name=name]").fill(name)
    pupil("[name=password]").fill(password)
    pupil("[name=password]").press("Enter")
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

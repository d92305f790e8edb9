"""Stores a small site as text, for every later version to open.

A release that changes what is stored adds its own: `python -m tests.promises NAME`.
Its keys and tokens were made for it, and open nothing else.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.daily.games import DailyGame, offered
from tests.harness.clients import FOOLS_MATE, PASSWORD, SCHOLARS_MATE
from tests.harness.served import Served
from tests.lichess.programs import Program

FOLDER = Path(__file__).with_name("sites")


def open_stored(name, data):
    """Put a stored site in a data folder, and return its file, which is also a backup."""
    data.mkdir()
    with closing(sqlite3.connect(file := data / "chessdada.sqlite3")) as database:
        database.executescript((FOLDER / f"{name}.sql").read_text(encoding="utf-8"))
        (data / "secret_key").write_text(*database.execute("SELECT * FROM secret_key").fetchone())
    return file


def answers(site, paths):
    return {path: site.get(path) for path in paths}


def _start_a_tournament(organiser, names):
    """Take a Swiss into its second round, and return the paths that describe it."""
    terms = {"name": "Winter Open", "system": "swiss", "play": "board", "rated": True, "rounds": 3}
    path = f"/tournaments/{organiser.call('POST', '/tournaments', json=terms).json()['id']}"
    for method, step, body in (
        *(("POST", "entries", {"name": name}) for name in names),
        ("POST", "start", None),
        ("PUT", "rounds/1", None),
        ("PUT", "rounds/1/boards/1", {"result": "1-0"}),
        ("PUT", "rounds/2/byes/old_hand", {"points": 0.5}),
        ("PUT", "rounds/2", None),
    ):
        organiser.call(method, f"{path}/{step}", json=body).raise_for_status()
    return [path + part for part in ("", "/rounds/1", "/rounds/2", "/standings")]


def _start_a_ladder_and_a_series(organiser, names, other_event):
    """Take a Keizer ladder through a round with an absence, and return the paths of both."""
    terms = {"name": "Club ladder", "system": "keizer", "play": "board", "rated": True}
    id = organiser.call("POST", "/tournaments", json=terms | {"top_value": 50}).json()["id"]
    for method, step, body in (
        *(("POST", "entries", {"name": name}) for name in names),
        ("POST", "start", None),
        ("PUT", "rounds/1", {"present": names[:2]}),
        ("PUT", "rounds/1/boards/1", {"result": "1/2-1/2"}),
        ("POST", "confirm", None),
    ):
        organiser.call(method, f"/tournaments/{id}/{step}", json=body).raise_for_status()
    events = {"name": "Grand Prix", "tournaments": [id, other_event.split("/")[-1]]}
    series = organiser.call("POST", "/series", json=events).raise_for_status().json()["id"]
    ladder = [f"/tournaments/{id}{part}" for part in ("", "/rounds/1", "/standings")]
    return [*ladder, f"/series/{series}/standings"]


def _live_a_little(site):
    def run(*arguments, **environment):
        site.run(*arguments, **environment).check_returncode()

    (roster := site.folder / "roster.csv").write_text("name,rating,games\nold_hand,1850,30\n")
    run("import_players", str(roster))
    script, bot = Program(site, "rook_lift"), Program.bot(site, "club_bot")
    member, other, guest = script.person, site.member("zugzwang"), site.guest()

    voided = site.match(member, other).play(SCHOLARS_MATE)
    site.match(other, guest).play(SCHOLARS_MATE)
    site.match(guest, bot.person, private=True).play(FOOLS_MATE)
    drawn = site.match(member, guest, room="casual", increment=2).play("d4 d5")
    for tab in (drawn.white, drawn.black):
        tab.ask("game.draw", game=drawn.id)
    aborted = site.match(guest, member)
    aborted.white.ask("game.abort", game=aborted.id)
    aborted.white.ask("player.block", name=bot.name)
    aborted.white.ask("report.send", game=voided.id, text="That was quick")
    run("void_game", voided.id, "--reason", "A slip of the mouse")
    run("refund_opponents", other.name, "--since", "2020-01-01", "--reason", "Had help")
    run("adjust_rating", member.name, "1500", "--reason", "A grade", "--note", "From the league ♞")

    run("adjust_rating", member.name, "3500", "--reason", "A slip of the finger")
    run("undo_adjustment", member.name, "--reason", "It was a slip")

    roster.write_text("Name,Class\nŁucja Wójcik,5B\n", encoding="utf-8")
    run("import_players", str(roster))
    roster.write_text("date,white,black,result,event\n2025-03-14,LucjaW,old_hand,=,Club night\n")
    run("import_results", str(roster))

    run("createsuperuser", "--noinput", "--username", "arbiter", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    arbiter, entrants = site.sign_in("arbiter"), ("old_hand", "LucjaW", other.name)
    event = _start_a_tournament(arbiter, entrants)
    event += _start_a_ladder_and_a_series(arbiter, entrants, event[0])

    daily = DailyGame(member, other, days=7).play("c4 e5 Nc3")
    offered(other, member)

    live = site.match(member, guest, initial=3600, increment=5).play("e4 e5 Nf3")
    live.black.ask("chat.say", game=live.id, text="Good luck ♞")
    live.white.ask("game.draw", game=live.id)
    names = ("old_hand", "LucjaW", member.name, other.name, guest.name, bot.name)
    paths = [f"/players/{name}{part}" for name in names for part in ("", "/history")]
    ended = [f"/players/{name}/games" for name in (bot.name, "LucjaW")]
    ended += [f"/games/{drawn.id}", f"/games/{aborted.id}", f"/games/{voided.id}/ratings"]
    return {
        "answers": answers(site, paths + ended + event),
        "live": live.id,
        "daily": daily.id,
        "white": {"name": member.name, "headers": script.headers},
        "black": {"name": guest.name, "headers": guest.cookie, "blocked": [bot.name]},
    }


def store(name):
    with tempfile.TemporaryDirectory() as folder:
        site, backup = (
            Served(Path(folder), DATABASE_URL="", CHESSDADA_AUDIENCE="public").start(),
            Path(folder, "backup"),
        )
        try:
            known = _live_a_little(site)
            site.run("backup", str(backup)).check_returncode()
        finally:
            site.kill()
            site.close_clients()
        with closing(sqlite3.connect(backup)) as database:
            database.execute("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
            dump = "\n".join(database.iterdump())
    for suffix, text in ((".sql", dump), (".json", json.dumps(known, indent=1))):
        with (FOLDER / f"{name}{suffix}").open("x", encoding="utf-8") as file:
            print(text, file=file)

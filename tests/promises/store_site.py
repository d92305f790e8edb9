"""Stores a small site as text, for every later version to open.

A release that changes what is stored adds its own: `python -m tests.promises.store_site NAME`.
Its keys and tokens were made for it, and open nothing else.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE
from tests.harness.served import Served
from tests.lichess.programs import Program

FOLDER = Path(__file__).with_name("sites")


def answers(site, paths):
    return {path: site.get(path) for path in paths}


def _live_a_little(site):
    def run(*arguments):
        site.run(*arguments).check_returncode()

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

    live = site.match(member, guest, initial=3600, increment=5).play("e4 e5 Nf3")
    live.black.ask("chat.say", game=live.id, text="Good luck ♞")
    live.white.ask("game.draw", game=live.id)
    names = ("old_hand", "LucjaW", member.name, other.name, guest.name, bot.name)
    paths = [f"/players/{name}{part}" for name in names for part in ("", "/history")]
    ended = [f"/players/{name}/games" for name in (other.name, bot.name, "LucjaW")]
    ended += [f"/games/{drawn.id}", f"/games/{aborted.id}", f"/games/{voided.id}/ratings"]
    return {
        "answers": answers(site, paths + ended),
        "live": live.id,
        "white": {"name": member.name, "headers": script.headers},
        "black": {"name": guest.name, "headers": guest.cookie, "blocked": [bot.name]},
    }


def store(name):
    with tempfile.TemporaryDirectory() as folder:
        site, backup = Served(Path(folder), DATABASE_URL="").start(), Path(folder, "backup")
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


if __name__ == "__main__":
    store(sys.argv[1])

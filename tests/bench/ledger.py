"""Fills a site with a long ledger. `python -m tests.bench.ledger ENTRIES [club]` runs it."""

import os
import random
import sys
from datetime import UTC, datetime, timedelta

import chess

from tests.bench import club_history
from tests.harness.clients import PASSWORD

PLAYERS = 1000
OPENINGS = ("C50 Italian Game", "B20 Sicilian Defense", "D06 Queen's Gambit", "C00 French Defense")
MINUTES_A_GAME = 3
NO_MOVES = {
    "seq": 1,
    "moves": [],
    "clocks": [],
    "san": "",
    "fen": chess.STARTING_FEN,
    "status": "ended",
    **dict.fromkeys(("draw_offer", "aborted_by", "takeback", "move_by")),
    "away": {"white": None, "black": None},
    "clock": {"white": 0, "black": 0, "running": None, "paused": False, "first_move": None},
}


def fill(entries):
    """Results go through the real ledger's arithmetic, but are stored in bulk and have no moves."""
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import transaction

    from chessdada.players.models import Player
    from games.models import Game
    from ratings import ledger
    from ratings.models import Entry

    call_command("migrate", verbosity=0)
    players = Player.objects.bulk_create(Player(username=f"player{n}") for n in range(PLAYERS))
    Player.objects.create_superuser("admin", PASSWORD)
    draft, games = ledger.Draft({player.id: player for player in players}), []
    chance, now = random.Random(1), datetime.now(UTC)
    for left in range(entries // 2, 0, -1):
        white, black = chance.sample(players, 2)
        at = now - timedelta(minutes=MINUTES_A_GAME * left)
        terms = {"room": "main", "rated": True, "initial": 300, "increment": 0}
        ending = {"result": chance.choice(["1-0", "0-1"]), "reason": "resignation", "ended_at": at}
        sides = {"white": white, "white_rating": white.rating, "white_games": white.games}
        sides |= {"black": black, "black_rating": black.rating, "black_games": black.games}
        games.append(Game(f"{chance.getrandbits(64):x}", started_at=at, **terms, **ending, **sides))
        games[-1].opening = chance.choice(OPENINGS)
        games[-1].final = NO_MOVES | {"result": ending["result"], "reason": ending["reason"]}
        ledger.draft_game(draft, games[-1])
        if left % 10_000 == 1:
            with transaction.atomic():
                Game.objects.bulk_create(games)
                Entry.objects.bulk_create(draft.entries)
            games.clear()
            draft.entries.clear()
    Player.objects.bulk_update(players, Player.LEDGER_FIELDS)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chessdada.settings"
    fill(int(sys.argv[1]))
    if "club" in sys.argv:
        club_history.add(int(sys.argv[1]))

"""A seeded season with every kind of entry, many of them written long after their day of play."""

import random
from datetime import timedelta

from django.utils import timezone

from chessdada.players.models import Player
from chessdada.web.days import start_of
from games.models import Game
from games.movetext import Moves
from games.recording import PlayedGame
from ratings.corrections import Adjustment, Grounds, Opening, Refund, Undo, Void
from ratings.models import Entry, Kind
from ratings.recorded import Batch
from tests.ratings.results import play

DAYS = 100
RESULTS = ("1-0", "0-1", "1/2-1/2")


def days_ago(days):
    return timezone.localdate() - timedelta(days=days)


def record(white, black, result, day, at=None, moves=(), **details):
    game = PlayedGame(white.id, black.id, result, day, moves=Moves.of(moves), again=True, **details)
    (outcome,) = Batch([game]).apply(None, at=at)
    return outcome.added[0][1]


def day_of_play(entry):
    if entry.game is None:
        return timezone.localdate(entry.at)
    return entry.game.played_on or timezone.localdate(entry.game.ended_at)


def season(seed, steps=150):
    """Yield after each step, so that a test can look at the site on the way."""
    chance, players = random.Random(seed), []
    first = start_of(days_ago(DAYS))
    for step in range(steps):
        at = first + timedelta(days=DAYS) * (step + chance.random()) / steps
        grounds, games = (
            Grounds("admin", "For a test", at=at),
            list(Game.objects.order_by("ended_at")),
        )
        unrated = [each for each in players if not each.entries.exists()]
        adjustments = list(Entry.objects.filter(kind=Kind.ADJUSTMENT).order_by("id"))
        match chance.choice(
            ["join", "open", "adjust", "undo", "void", "refund", *["play", "record"] * 5]
        ):
            case what if what == "join" or len(players) < 3:
                players.append(Player.objects.create_user(f"player{step}", joined_at=at))
            case "open" if unrated:
                rating = chance.choice([105, 900, 1490, 2200])
                Opening(chance.choice(unrated), rating, chance.choice([0, 15, 40])).apply(grounds)
            case "adjust":
                Adjustment(chance.choice(players), chance.choice([100, 110, 1800])).apply(grounds)
            case "undo" if adjustments:
                Undo(chance.choice(adjustments).id).apply(grounds)
            case "void" if games:
                Void(chance.choice(games).id).apply(grounds)
            case "refund":
                Refund(chance.choice(players), days_ago(chance.randrange(DAYS))).apply(grounds)
            case "play":
                play(*chance.sample(players, 2), chance.choice(RESULTS), at=at)
            case "record":
                day = timezone.localdate(at) - timedelta(days=chance.choice([0, 1, 9, 45]))
                record(*chance.sample(players, 2), chance.choice(RESULTS), day, at)
        yield

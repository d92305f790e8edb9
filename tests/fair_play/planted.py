"""Records the demo's engine games between Otter, who used the engine, and Victim."""

import msgspec

from chessdada.fair_play import analysis, reviews
from chessdada.ops.demo import engine_user
from chessdada.players.models import Player
from tests.club.organising import enrol
from tests.tournaments.events import record

ENGINE_GAMES = [msgspec.json.decode(line) for line in engine_user.GAMES.read_bytes().splitlines()]


def plant_engine_user(count=5):
    enrol("Otter"), enrol("Victim")
    for number, (color, moves, _) in enumerate(ENGINE_GAMES[:count]):
        players = ("Otter", "Victim", "1-0") if color == "white" else ("Victim", "Otter", "0-1")
        record(*players, days_ago=30 + count - number, moves=tuple(moves))


def with_stored_reviews():
    """Returns Otter, with the reviews that the demo has. This needs no engine."""
    plant_engine_user()
    otter = Player.objects.named("Otter").get()
    for game, (*_, found) in zip(reviews.games_of(otter.id).reverse(), ENGINE_GAMES, strict=False):
        reviews.store(game, msgspec.convert(found, analysis.Analysis))
    return otter

from itertools import product

import pytest
from django.db.models import F

from chessdada.db import rows
from chessdada.db.prepared import Prepared, PreparedList
from chessdada.players.models import Player
from games.models import Game
from ratings.models import Entry
from tests.ratings.results import fresh, member, play


def whole(row):
    """Every field's value and type, and the same of each row that came with it."""
    if not hasattr(row, "_state"):
        return type(row), row
    fields = {name: whole(value) for name, value in vars(row).items() if name != "_state"}
    related = {name: whole(each) for name, each in row._state.fields_cache.items()}
    return type(row), fields, related, row._state.db, row._state.adding


QUERIES = [
    lambda ids, name: Game.objects.with_players().filter(white__in=ids).exclude(room=name),
    lambda ids, name: Player.objects.filter(id__in=ids).annotate(at=F("seat__table")),
    lambda ids, name: Player.objects.filter(username=name, id__in=ids).values_list("seen_at"),
    lambda ids, name: Player.objects.filter(id__in=ids).values_list("guest", flat=True),
]


def with_floats(ids, name):
    return Entry.objects.filter(player__in=ids).select_related("game__white")


@pytest.mark.parametrize(
    ("kind", "build"), [*product([Prepared, PreparedList], QUERIES), (Prepared, with_floats)]
)
def test_a_prepared_query_gives_what_the_orm_does(db, kind, build):
    players = [member(name, 1500) for name in ("Tal", "Euwe", "Fine", "Keres", "Flohr")]
    play(*players[:2], final={"moves": ["e2e4"]})
    prepared = kind(lambda *arguments: build(*arguments).order_by("-pk"))
    for count in (5, 0, 1, 3, 4):
        ids = [player.id for player in players[:count]]
        for name in ("Tal", "'; %s --"):
            expected = list(build(ids, name).order_by("-pk"))
            assert list(map(whole, prepared(ids, name))) == list(map(whole, expected))
    assert prepared([players[0].id], "Tal")


def test_rows_are_written_as_the_orm_would_write_them(db):
    game = fresh(play(member("Tal"), member("Euwe"), final={"clocks": [1, None, "%s"]}))
    game.id, game.voided = "copy", True
    rows.insert(game)
    game.reason = "agreement"
    rows.update(game, "reason")
    assert whole(fresh(game)) == whole(game)
    rows.delete(Game, "reason", "agreement")
    assert [each.reason for each in Game.objects.all()] == ["resignation"]

    rows.insert(player := Player(username="Fine"))
    assert fresh(player).joined_at == player.joined_at

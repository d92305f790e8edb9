"""Plain SQL gives the same objects as the ORM would."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chessdada.db import sql
from chessdada.players.models import Player
from games import queries
from games.models import Game, find_game
from lobby.models import Table
from ratings.models import Entry
from tests.harness.clients import FOOLS_MATE


def fields_of(row):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


def test_columns_build_what_the_orm_builds(site):
    ended = site.match().play(FOOLS_MATE)
    site.match()
    for model in (Player, Game, Table, Entry):
        found = sql.Columns(model, "it").select(f"FROM {model._meta.db_table} it ORDER BY it.id")
        assert list(map(fields_of, found)) == list(map(fields_of, model.objects.order_by("id")))
        assert found
    assert fields_of(find_game(ended.id).white) == fields_of(Game.objects.get(id=ended.id).white)


def test_what_is_inserted_and_updated_reads_back_the_same(db):
    sql.insert(player := Player(username="100%s", guest=True))
    player.rating, player.email = 1500, "not@written.example"
    sql.update(player, "rating")
    player.email = ""
    assert fields_of(Player.objects.get(id=player.id)) == fields_of(player)


@pytest.mark.parametrize("names", [[], ["b", "a"]])
def test_many_rows_keep_their_order_and_an_empty_list_matches_nothing(db, names):
    Player.objects.bulk_create(Player(username=name) for name in "abc")
    query = f"""
        SELECT username, rating, erased_at FROM players_player
        WHERE username IN ({sql.marks(names)}) ORDER BY username DESC
    """
    found = sql.execute_for_many(query, 3, *names)
    assert list(map(tuple, found)) == [(name, 1200, None) for name in names]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by its statistics.")
def test_an_ending_does_not_read_its_players_past_games(db):
    with CaptureQueriesContext(connection) as asked:
        queries.in_rated_games(1, 2)
    plan = str(sql.execute(f"EXPLAIN QUERY PLAN {asked[0]['sql']}"))
    assert re.findall(r"INDEX (\w+)", plan) == ["playing_as_white", "playing_as_black"]

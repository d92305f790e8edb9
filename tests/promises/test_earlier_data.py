"""Migrations bring what earlier releases stored into today's form."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.promises.store_site import open_stored


@pytest.fixture
def upgraded(served, tmp_path):
    """Changes a release's stored site with some SQL, migrates it, and reads it with a query."""

    def upgrade(release, changes, query):
        site, file = served(DATABASE_URL=""), open_stored(release, tmp_path / "data")
        with closing(sqlite3.connect(file)) as database:
            database.executescript(changes)
        site.run("migrate").check_returncode()
        with closing(sqlite3.connect(file)) as database:
            return database.execute(query).fetchall()

    return upgrade


def test_an_ended_game_gets_its_opening_and_says_who_aborted_it(upgraded):
    games = upgraded("0.1", "", "SELECT opening, final FROM games_game WHERE final IS NOT NULL")
    finals = [json.loads(final) for _, final in games]
    assert any(opening for opening, _ in games)
    assert [bool(each["aborted_by"]) for each in finals] == [not each["result"] for each in finals]
    assert any(each["aborted_by"] for each in finals)


def test_hiding_ratings_becomes_a_preference_and_an_erased_name_is_freed(upgraded):
    changes = """
        UPDATE players_player SET hides_ratings = id = 1, preferences = '{"sound": false}';
        UPDATE players_player SET username = 'erased-2' WHERE id = 1;
        UPDATE players_player SET username = 'Erased-2x' WHERE id = 2;
    """
    query = "SELECT username, preferences FROM players_player WHERE id <= 2 ORDER BY id"
    assert [(name, json.loads(chosen)) for name, chosen in upgraded("0.2", changes, query)] == [
        ("erased-2xx", {"sound": False, "hides_ratings": True}),
        ("Erased-2x", {"sound": False}),
    ]


def test_a_live_games_table_learns_its_hosts_colour(upgraded):
    query = """
        SELECT drawn_color, host_id = white_id FROM lobby_table
        JOIN games_game ON games_game.id = game_id
    """
    ((color, host_has_white),) = upgraded("0.1", "UPDATE lobby_table SET color = 'random'", query)
    assert color == ("white" if host_has_white else "black")

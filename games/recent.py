"""Reads who played in a player's latest games, which every pairing asks."""

from chessdada.db import sql

# One query for both colors would sort all of the player's games, where these use an index each.
_LATEST = """
    SELECT * FROM (
        SELECT white_id, black_id, started_at FROM games_game WHERE {color}_id = %s
        ORDER BY started_at DESC, id DESC LIMIT %s
    ) AS as_{color}
"""
_PAIRINGS = f"""
    SELECT white_id, black_id
    FROM ({_LATEST.format(color="white")} UNION ALL {_LATEST.format(color="black")}) AS either
    ORDER BY started_at DESC LIMIT %s
"""


def pairings(player: int, count: int) -> list[tuple[int, int]]:
    """Return White's and Black's ids in a player's latest games, newest first."""
    return sql.execute_for_many(_PAIRINGS, 2, player, count, player, count, count)

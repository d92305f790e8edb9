"""Writes a game as PGN."""

from collections.abc import Mapping, Sequence

from games import movetext, schemas
from games.rules.terms import Color, Reason

UNNAMED_EVENT = "Rated game over the board"
# These are the PGN standard's values. Any other ending is "normal".
_TERMINATIONS: dict[Reason | None, str] = {
    Reason.TIMEOUT: "time forfeit",
    Reason.LEFT: "abandoned",
    Reason.DISCONNECTED: "abandoned",
    Reason.ABORTED: "abandoned",
    None: "unterminated",
}


def export(
    game: schemas.Game,
    san: Sequence[str],
    url: str,
    changes: Mapping[Color, int],
    full_names: Mapping[Color, str],
    *,
    tagged: bool = True,
    clocks: bool = True,
) -> str:
    """Return a game as PGN, with the moves in `san`.

    `changes` holds the rating changes, if there were any, and `full_names` those that the reader
    may see. `tagged` and `clocks` say whether to include the tags and the clock comments.
    """
    sides = {"White": game.white, "Black": game.black}
    day = f"{game.started_at:%Y.%m.%d}"
    tags = {
        "Event": game.event or f"{'Rated' if game.rated else 'Casual'} {game.speed} game",
        "Site": url,
        "Date": day,
        "Round": game.round or "-",
        "White": game.white.name,
        "Black": game.black.name,
        "Result": game.result or "*",
        "UTCDate": day,
        "UTCTime": f"{game.started_at:%H:%M:%S}",
        "WhiteElo": str(game.white.rating),
        "BlackElo": str(game.black.rating),
        **{f"{color.title()}RatingDiff": f"{change:+}" for color, change in changes.items()},
        **{f"{side}Title": "BOT" for side, player in sides.items() if player.bot},
        "TimeControl": f"1/{game.initial}" if game.days else f"{game.initial}+{game.increment}",
        "Termination": _TERMINATIONS.get(game.reason, "normal"),
        **({"Reason": game.reason.value} if game.reason else {}),
        **({"Voided": "true"} if game.voided else {}),
    }
    if game.initial_fen:
        tags |= {"SetUp": "1", "FEN": game.initial_fen}
    if game.opening:
        tags |= {"ECO": game.opening.eco, "Opening": game.opening.name}
    tags |= {f"{color.title()}FullName": name for color, name in full_names.items()}
    if game.played_on:
        del tags["UTCDate"], tags["UTCTime"]
        tags |= {
            "Event": game.event or UNNAMED_EVENT,
            "Date": f"{game.played_on:%Y.%m.%d}",
            "TimeControl": "?",
        }
    times = game.clocks if clocks and san and not game.days else ()
    moves = movetext.write(san, times, tags["Result"], game.initial_fen)
    return f"{_tags(tags) if tagged else ''}{moves}\n\n"


def without_moves(tags: Mapping[str, str]) -> str:
    """Return a game of which only the tags are known."""
    return f"{_tags(tags)}{tags['Result']}\n\n"


def _tags(tags: Mapping[str, str]) -> str:
    escaped = (text.replace("\\", "\\\\").replace('"', '\\"') for text in tags.values())
    return "".join(map('[{} "{}"]\n'.format, tags, escaped)) + "\n"

"""Routes that export games, as PGN or as JSON."""

from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from chessdada.lichess import schemas
from chessdada.lichess.routes import JSON, NDJSON, Call, Text, line
from chessdada.lichess.schemas import Json
from chessdada.players import accounts
from chessdada.refusal import BadMessage
from chessdada.web.addresses import absolute
from chessdada.web.downloads import PGN
from chessdada.web.paging import stream
from chessdada.web.viewer import Viewer
from games import pgn
from games.live.reading import GameReader
from games.models import Game, Games, find_game
from games.rules.terms import Color, Speed, TimeControl
from games.schemas import Game as Described
from games.schemas import san
from games.search import Search
from ratings import scoresheets

Millis = Annotated[int, Field(ge=0, le=schemas.millis(datetime(9999, 1, 1, tzinfo=UTC)))]


class Contents(BaseModel):
    moves: bool = True
    tags: bool = True
    clocks: bool = True
    pgn_in_json: bool = Field(False, alias="pgnInJson")
    last_fen: bool = Field(False, alias="lastFen")


class Selection(Contents):
    clocks: bool = False
    since: Millis | None = None
    until: Millis | None = None
    max: int | None = Field(None, ge=1)
    vs: str | None = None
    rated: bool | None = None
    perf_type: str | None = Field(None, alias="perfType")
    color: Color | None = None
    analysed: bool = False
    ongoing: bool = False
    finished: bool = True
    sort: Literal["dateAsc", "dateDesc"] = "dateDesc"


def export_game(call: Call, id: str) -> Json | Text:
    contents, row = call.fields(Contents), find_game(id, call.viewer)
    game = call.process[GameReader].describe(row)
    if _wants_json(call):
        return _as_json(call, contents, row, game)
    return Text(PGN, _as_pgn(call, contents, row, game))


def export_games(call: Call, name: str) -> Text:
    asked, player = call.fields(Selection), accounts.find(name)
    search = partial(Search, opponent=asked.vs, color=asked.color, rated=asked.rated)
    among = _games(asked, call.viewer)
    parts = [part for speed in _speeds(asked) for part in search(speed=speed).among(among, player)]
    games = tuple(
        part.order_by("started_at", "id") if asked.sort == "dateAsc" else part for part in parts
    )
    as_json = _wants_json(call)

    def write(row: Game) -> str:
        game = call.process[GameReader].describe(row)
        if as_json:
            return line(_as_json(call, asked, row, game)).decode()
        return _as_pgn(call, asked, row, game)

    pieces = stream(games, write, rows_at_once=scoresheets.AT_ONCE, most=asked.max) if games else ""
    return Text(NDJSON if as_json else PGN, pieces)


def _speeds(asked: Selection) -> set[Speed | None]:
    """Return our speeds among the kinds of game that are asked for. None stands for any."""
    if asked.perf_type is None:
        return {None}
    return set(map(schemas.speed, set(asked.perf_type.split(",")) - schemas.OTHER_PERFS))


def _games(asked: Selection, viewer: Viewer) -> Games:
    if asked.analysed:
        raise BadMessage("ChessDada keeps no analysis of games.", "analysed")
    games = scoresheets.games(viewer)
    if asked.since is not None:
        games = games.filter(started_at__gte=datetime.fromtimestamp(asked.since / 1000, UTC))
    if asked.until is not None:  # The whole of that millisecond, since we store finer times.
        games = games.filter(started_at__lt=datetime.fromtimestamp((asked.until + 1) / 1000, UTC))
    if not asked.ongoing:
        games = games.exclude(ended_at=None)
    return games if asked.finished else games.in_progress()


def _wants_json(call: Call) -> bool:
    try:
        return call.request.get_preferred_type([PGN, JSON, NDJSON]) in (JSON, NDJSON)
    except (ValueError, LookupError):
        raise BadMessage("The Accept header cannot be read.") from None


def _as_pgn(call: Call, contents: Contents, row: Game, game: Described) -> str:
    """Write a game as PGN, with the two blank lines that Lichess leaves after one."""
    url = absolute(call.request, row.get_absolute_url())
    moves = san(row, game) if contents.moves else []
    changes, names = scoresheets.changes(row), scoresheets.full_names(row, call.viewer)
    text = pgn.export(
        game, moves, url, changes, names, tagged=contents.tags, clocks=contents.clocks
    )
    return text + "\n"


def _as_json(call: Call, contents: Contents, row: Game, game: Described) -> Json:
    changes = scoresheets.changes(row)
    players = {
        color: {
            "user": schemas.named(player.name, player.bot),
            "rating": player.rating,
            **({"ratingDiff": changes[color]} if color in changes else {}),
            **({"provisional": True} if player.provisional else {}),
        }
        for color, player in zip(Color, (game.white, game.black), strict=True)
    }
    return {
        "id": game.id,
        "rated": game.rated,
        "variant": "fromPosition" if game.initial_fen else "standard",
        **({"initialFen": game.initial_fen} if game.initial_fen else {}),
        **dict.fromkeys(("speed", "perf"), schemas.perf(game.speed)),
        "createdAt": schemas.millis(game.started_at),
        "lastMoveAt": schemas.millis(game.ended_at or game.started_at),
        "status": "draw"
        if game.result == "1/2-1/2" and row.is_recorded
        else schemas.STATUSES[game.reason],
        **schemas.winner(game),
        "players": players,
        **({"source": "import"} if row.is_recorded else _clock(contents, row, game)),
        **({"moves": " ".join(san(row, game))} if contents.moves else {}),
        **({"lastFen": game.fen} if contents.last_fen else {}),
        **({"pgn": _as_pgn(call, contents, row, game)} if contents.pgn_in_json else {}),
    }


def _clock(contents: Contents, row: Game, game: Described) -> Json:
    if not isinstance(row.time_control, TimeControl):
        return {"daysPerTurn": game.days}
    total = row.time_control.estimate
    return {
        "clock": {"initial": game.initial, "increment": game.increment, "totalTime": total},
        **({"clocks": [left // 10 for left in game.clocks]} if contents.clocks else {}),
    }

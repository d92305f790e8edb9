"""Players, challenges and games in Lichess's words."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest

from chessdada.players.schemas import Player, player
from chessdada.refusal import BadMessage
from chessdada.web.addresses import absolute
from games import models
from games.rules.terms import ALL_SPEEDS, Color, Reason, Speed
from games.schemas import Game, Progress
from lobby.chat.messages import ChatSaid
from lobby.models import Table

Json = dict[str, Any]
Source = Literal["friend", "lobby"]

STANDARD = {"key": "standard", "name": "Standard", "short": "Std"}
# Each is a letter in the font of icons that Lichess's own pages use.
ICONS: dict[Speed, str] = {
    "bullet": "T",
    "blitz": ")",
    "rapid": "#",
    "classical": "+",
    "daily": ";",
}
# Lichess has these kinds of game besides our speeds.
OTHER_PERFS = {
    *("ultraBullet", "chess960", "crazyhouse", "antichess", "atomic", "horde"),
    *("kingOfTheHill", "racingKings", "threeCheck"),
}
STATUSES: dict[Reason | None, str] = {
    None: "started",
    Reason.CHECKMATE: "mate",
    Reason.RESIGNATION: "resign",
    Reason.STALEMATE: "stalemate",
    Reason.INSUFFICIENT_MATERIAL: "draw",
    Reason.REPETITION: "draw",
    Reason.FIFTY_MOVES: "draw",
    Reason.AGREEMENT: "draw",
    Reason.ABORTED: "aborted",
    Reason.TIMEOUT: "outoftime",
    Reason.LEFT: "timeout",
    Reason.DISCONNECTED: "timeout",
    Reason.RECORDED: "unknownFinish",
}
STATUS_IDS = {
    **{"started": 20, "aborted": 25, "mate": 30, "resign": 31},
    **{"stalemate": 32, "timeout": 33, "draw": 34, "outoftime": 35, "unknownFinish": 38},
}


def millis(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def perf(speed: Speed | None) -> str:
    """Return Lichess's name for a speed. Its games all have one, even those without a clock."""
    return "correspondence" if speed in ("daily", None) else str(speed)


def speed(their_name: str) -> Speed:
    for ours in ALL_SPEEDS:
        if perf(ours) == their_name:
            return ours
    known = ", ".join(map(perf, ALL_SPEEDS))
    raise BadMessage(f"ChessDada has no {their_name[:40]!r}, only {known}.")


def named(name: str, bot: bool, key: str = "name") -> Json:
    """Lichess calls it `name` in some places and `username` in others."""
    return {"id": name.lower(), key: name, **({"title": "BOT"} if bot else {})}


def rated(who: Player) -> Json:
    return named(who.name, who.bot) | {"rating": who.rating, "provisional": who.provisional}


def challenge(request: HttpRequest, offer: Table, viewer: str) -> Json:
    """Describe an invitation, to a live game or to a daily one."""
    assert offer.invited is not None
    host, control, rematch_of = player(offer.host), offer.time_control, offer.rematch_of_id
    clock = {"limit": offer.initial, "increment": offer.increment, "show": str(control)}
    days = {"type": "correspondence", "daysPerTurn": offer.days}
    return {
        "id": offer.id,
        "url": absolute(request, offer.get_absolute_url()),
        "status": "created",
        "challenger": rated(host),
        "destUser": rated(player(offer.invited)),
        **_kind(offer.rated, control.speed),
        "timeControl": days if offer.days else {"type": "clock", **clock},
        "color": offer.color,
        "finalColor": offer.drawn_color or offer.color,
        "direction": "out" if host.name == viewer else "in",
        **({"rematchOf": rematch_of} if rematch_of else {}),
    }


def source(game: str) -> Source:
    """Say how a live game's players met: at a private table, or at one that anyone could join."""
    private = Table.objects.filter(id=game, private=True, queued_at=None)
    return "friend" if private.exists() else "lobby"


def own_game(game: Game, color: Color, source: Source) -> Json:
    """Describe a game from one player's side, as events and `nowPlaying` have it."""
    opponent = game.black if color is Color.WHITE else game.white
    is_to_move, status = game.turn is color, STATUSES[game.reason]
    return {
        **dict.fromkeys(("id", "gameId", "fullId"), game.id),
        **_kind(game.rated, game.speed),
        "perf": perf(game.speed),
        "source": source,
        "color": color,
        "opponent": named(opponent.name, opponent.bot, "username") | {"rating": opponent.rating},
        "fen": game.fen,
        "lastMove": "".join(game.moves[-1:]),
        "hasMoved": len(game.moves) > is_to_move,
        "isMyTurn": game.status == "live" and is_to_move,
        "secondsLeft": getattr(game.clock, color) // 1000,
        "status": {"id": STATUS_IDS[status], "name": status},
        **winner(game),
        "compat": dict.fromkeys(("bot", "board"), game.initial_fen is None),
    }


def game_full(game: Game) -> Json:
    assert game.initial is not None
    assert game.increment is not None
    clock = {"initial": game.initial * 1000, "increment": game.increment * 1000}
    return {
        "type": "gameFull",
        "id": game.id,
        **_kind(game.rated, game.speed),
        "createdAt": millis(game.started_at),
        "white": rated(game.white),
        "black": rated(game.black),
        **({"daysPerTurn": game.days} if game.days else {"clock": clock}),
        "initialFen": game.initial_fen or "startpos",
        "state": game_state(game, game.increment),
    }


def game_state(game: Progress, increment: int) -> Json:
    assert game.clock is not None
    return {
        "type": "gameState",
        "moves": " ".join(game.moves),
        "wtime": game.clock.white,
        "btime": game.clock.black,
        "winc": increment * 1000,
        "binc": increment * 1000,
        "status": STATUSES[game.reason],
        **winner(game),
        **({f"{game.draw_offer[0]}draw": True} if game.draw_offer else {}),
        **({f"{game.takeback[0]}takeback": True} if game.takeback else {}),
    }


def chat_room(said: ChatSaid, game: models.Game) -> str:
    by_a_player = said.player.name in (game.white.username, game.black.username)
    return "player" if by_a_player and not said.aside else "spectator"


def winner(game: Progress) -> Json:
    return next(({"winner": color} for color in Color if game.result == color.wins), {})


def _kind(is_rated: bool, speed: Speed | None) -> Json:
    assert speed is not None
    shown = {"icon": ICONS[speed], "name": perf(speed).title()}
    return {"variant": STANDARD, "rated": is_rated, "speed": perf(speed), "perf": shown}

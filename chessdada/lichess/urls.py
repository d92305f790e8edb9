"""Maps the Lichess API's paths to their routes, and says which scopes each route needs.

A route takes the `Call` and each part of its path, and returns JSON, `Text` or a `Stream`. An async
route runs on the event loop. Any other runs on a page thread, where it may query.
"""

from django.urls import URLPattern, include, path, register_converter
from django.urls.converters import StringConverter

from chessdada.lichess import challenges, events, exports, play, seeks, users
from chessdada.lichess.routes import Answer
from chessdada.web.scopes import ANY_TOKEN, PUBLIC, TO_INVITE, TO_SEE_INVITATIONS, Needs, Scope


class WordConverter(StringConverter):
    regex = "[-a-zA-Z0-9_]{1,40}"


def _route(address: str, answer: Answer, needs: Needs | None, command: bool = False) -> URLPattern:
    return path(address, answer, {"needs": needs, "command": command})


def _game_routes(address: str, answer: Answer, *, command: bool = False) -> list[URLPattern]:
    """Return a game's route for boards and for bots.

    Only its player's own allowance limits a `command`, so no other request can slow it.
    """
    return [
        _route(f"api/{kind}/game/{address}", play.only_for(kind, answer), Needs({scope}), command)
        for kind, scope in (("board", Scope.BOARD_PLAY), ("bot", Scope.BOT_PLAY))
    ]


register_converter(WordConverter, "word")

POST = [
    *_game_routes("<word:id>/move/<word:uci>", play.move, command=True),
    *_game_routes("<word:id>/resign", play.resign, command=True),
    *_game_routes("<word:id>/abort", play.abort, command=True),
    *_game_routes("<word:id>/draw/<word:answer>", play.draw, command=True),
    *_game_routes("<word:id>/takeback/<word:answer>", play.takeback),
    *_game_routes("<word:id>/chat", play.say),
    _route("api/board/seek", seeks.seek, Needs({Scope.BOARD_PLAY})),
    _route("api/challenge/<word:name>", challenges.challenge, TO_INVITE),
    _route("api/challenge/<word:id>/accept", challenges.accept, TO_INVITE),
    _route("api/challenge/<word:id>/decline", challenges.decline, TO_INVITE),
    _route("api/challenge/<word:id>/cancel", challenges.cancel, TO_INVITE),
    _route("api/bot/account/upgrade", users.upgrade, Needs({Scope.BOT_PLAY})),
    _route("api/token/test", users.test_tokens, PUBLIC),
]
GET = [
    *_game_routes("stream/<word:id>", play.stream),
    *_game_routes("<word:id>/chat", play.chat),
    _route("api/stream/event", events.events, TO_SEE_INVITATIONS),
    _route("api/challenge", challenges.listed, TO_SEE_INVITATIONS),
    _route("api/account", users.account, ANY_TOKEN),
    _route("api/account/playing", users.playing, ANY_TOKEN),
    _route("api/user/<word:name>", users.user, PUBLIC),
    _route("api/user/<word:name>/rating-history", users.rating_history, PUBLIC),
    _route("api/users/status", users.statuses, PUBLIC),
    _route("api/bot/online", users.online_bots, PUBLIC),
    _route("api/player/top/<word:count>/<word:speed>", users.top, PUBLIC),
    _route("api/games/user/<word:name>", exports.export_games, PUBLIC),
    _route("game/export/<word:id>", exports.export_game, PUBLIC),
]
RESOLVERS = {"POST": path("/", include(POST)), "GET": path("/", include(GET))}

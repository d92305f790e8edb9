"""Decides in which queue a request waits for its thread, by the view that will answer it."""

from typing import Any

from django.urls import Resolver404, resolve

from chessdada.live.http.request_limits import Client
from chessdada.live.http.request_threads import FairThreads, Place, RequestThreads
from chessdada.live.process.serving import Process
from chessdada.live.sockets.connection import player_group
from chessdada.players.sign_in.credentials import SESSION
from games.live.referee import Referee

PLAYERS = "players in live games"


def queue_for(process: Process, scope: dict[str, Any], client: Client) -> tuple[FairThreads, Place]:
    threads, path = process[RequestThreads], scope["path"]
    # Anonymous callers at one address look alike, so the parts of the site also take turns.
    section = path[1:].removeprefix("api/v1/").partition("/")[0]
    place = Place(client.address, client.credential, section)
    try:
        match = resolve(path)
    except Resolver404:
        return threads.pages, place
    if scope["method"] == "POST" and hasattr(match.func, "takes_a_password"):
        return threads.passwords, place
    if match.view_name == "game" and _is_playing(process, client, match.kwargs["id"]):
        # Their clock runs, so they count as an address of their own and pass their school's queue.
        return threads.pages, place._replace(address=PLAYERS)
    return threads.pages, place


def _is_playing(process: Process, client: Client, id: str) -> bool:
    """Say whether the client's cookie is that of an open socket of one of the game's players."""
    game = process[Referee].held(id)
    return game is not None and any(
        connection.caller and connection.caller.credential == SESSION + client.credential
        for player in (game.row.white_id, game.row.black_id)
        for connection in process.hub.followers(player_group(player))
    )

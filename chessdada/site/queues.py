"""Decides in which queue a request waits for its thread."""

import re
from typing import Any

from chessdada.live.http.request_limits import Client
from chessdada.live.http.request_threads import FairThreads, Place, RequestThreads
from chessdada.live.process.serving import Process
from chessdada.live.sockets.hub import player_group
from chessdada.players.sign_in.callers import SESSION
from games.live.referee import Referee
from games.models import ID

TAKES_A_PASSWORD = re.compile(
    r"/(sign-in|register|password|password/reset/.+|account/email|admin/(login|backups)/|setup"
    r"|api/v1/(sessions|accounts))"
)
GAME_PAGE = re.compile(rf"/games/({ID})")
# Anonymous callers at one address look alike, so the parts of the site also take turns.
SECTION = re.compile(r"/(?:api/v1/)?([^/]*)")
PLAYERS = "players in live games"


def queue_for(process: Process, scope: dict[str, Any], client: Client) -> tuple[FairThreads, Place]:
    threads, path = process[RequestThreads], scope["path"]
    section = SECTION.match(path)
    place = Place(client.address, client.credential, section[1] if section else "")
    if scope["method"] == "POST" and TAKES_A_PASSWORD.fullmatch(path):
        return threads.passwords, place
    if (page := GAME_PAGE.fullmatch(path)) and _is_playing(process, client, page[1]):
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

"""The organiser's commands that need the serving process. Call them from a request's thread."""

from chessdada.live.heartbeat import Moment
from chessdada.live.process import Process
from lobby.tournaments import running
from lobby.tournaments.director import Director


def moment_of(process: Process) -> Moment:
    process.call(process.ensure_healthy())
    return process.moment


def start(process: Process, id: str) -> None:
    """Start a tournament, and wait until a live one has its first round."""
    running.start(id, moment_of(process))
    _direct(process, id)


def end_all_games(process: Process, id: str, previewed: str) -> None:
    running.end_all_games(id, previewed)
    _direct(process, id)


def _direct(process: Process, id: str) -> None:
    async def one_pass() -> None:
        await process[Director].direct(id)

    process.call(one_pass())

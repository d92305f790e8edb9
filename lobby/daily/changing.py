"""Runs the verbs that change offers, for the routes and the pages."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from chessdada.live.feed import ChangeFeed
from chessdada.live.heartbeat import Moment
from chessdada.live.process import Process, process_of

Result = TypeVar("Result")


async def change(process: Process, verb: Callable[[Moment], Result]) -> Result:
    """Run a verb on the writer's thread, and return once this process has heard of its effect."""
    await process.ensure_healthy()
    result = await process.database.write(lambda: verb(process.moment))
    await process[ChangeFeed].deliver_own()
    return result


def change_now(request: HttpRequest, verb: Callable[[Moment], Result]) -> Result:
    """Do the same from a request's thread."""
    process = process_of(request)
    return process.call(change(process, verb))

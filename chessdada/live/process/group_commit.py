"""Lets small transactions that arrive together share one commit."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

from django.db import DatabaseError, IntegrityError, InterfaceError, connection, transaction

from chessdada.live.feed import changes
from chessdada.live.process.batcher import Batcher

Result = TypeVar("Result")
Job = Callable[[], Any]

JOBS_PER_COMMIT = 10  # Moves wait for the writer meanwhile.


class GroupCommit:
    """Runs each job in a savepoint of a shared transaction, so one that fails undoes only itself.

    It does so only on SQLite, where the commit is most of a job's time. On PostgreSQL one job's
    row locks would be held into the next, out of their order, and could deadlock.
    """

    def __init__(self, write: Callable[..., Awaitable[Any]]) -> None:
        self._write = write
        self._shares_commits = connection.vendor == "sqlite"
        self._batches = Batcher[Job, Any](lambda jobs: write(_run_all, jobs), JOBS_PER_COMMIT)

    async def run(self, job: Callable[[], Result]) -> Result:
        outcome = await (self._batches.submit(job) if self._shares_commits else self._write(job))
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Result, outcome)


@transaction.atomic
def _run_all(jobs: list[Job]) -> list[object]:
    with changes.as_one():
        return list(map(_outcome_of, jobs))


def _outcome_of(job: Job) -> object:
    try:
        with transaction.atomic(), changes.as_one():
            return job()
    except IntegrityError as error:
        return error
    except (DatabaseError, InterfaceError):
        raise  # The whole transaction may be lost, so the whole batch is tried again or fails.
    except Exception as error:
        return error

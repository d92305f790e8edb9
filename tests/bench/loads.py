"""Runs a load in a process of its own, so that its pauses do not delay the bullet players.

A load is a coroutine function of the site's URL, `begin` and its own arguments. It gets ready,
awaits `begin()`, does the work that is measured and returns its `Outcomes`. It works at a low
priority, since real crowds would be on other machines.
"""

import asyncio
import multiprocessing
import os
import time
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import uvloop
from picows import WSError

from tests.bench.web import WrongAnswer

MAX_SECONDS = 600
# What a client can meet on a server that is in trouble. A timeout is an OSError.
FAILURES = (OSError, WSError, WrongAnswer)


@dataclass
class Outcomes:
    """How long each attempt that succeeded took, and why the others failed."""

    seconds: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
    refusals: int = 0  # only where a refusal is a proper answer

    async def attempt(self, work, patience, began=None):
        """Awaits `work` for up to `patience` seconds, and notes how it went."""
        began = began or time.perf_counter()
        try:
            await asyncio.wait_for(work, patience)
        except FAILURES as error:
            self.failures[describe(error)] += 1
        else:
            self.seconds.append(time.perf_counter() - began)


def describe(error):
    return str(error) or type(error).__name__


async def together(works, patience):
    """Awaits all the works at once, and times each from that moment."""
    outcomes, began = Outcomes(), time.perf_counter()
    await asyncio.gather(*(outcomes.attempt(work, patience, began) for work in works))
    return outcomes


@asynccontextmanager
async def prepared(load, url, *arguments):
    """Waits until the load is ready, and gives a coroutine function that runs it to its end.

    The load's sockets stay open until the block ends, so that their closing is not measured.
    """
    context = multiprocessing.get_context("spawn")
    pipe, childs_pipe = context.Pipe()
    process = context.Process(target=_main, args=(childs_pipe, load, url, arguments))
    process.start()
    childs_pipe.close()
    try:
        failed_early = await asyncio.to_thread(pipe.recv)

        async def run():
            pipe.send(None)
            return failed_early or await asyncio.to_thread(pipe.recv)

        yield run
    finally:
        process.kill()
        process.join()


def _main(pipe, load, url, arguments):
    async def begin():
        os.nice(10)
        pipe.send(None)
        await asyncio.to_thread(pipe.recv)

    async def run():
        try:
            outcomes = await asyncio.wait_for(load(url, begin, *arguments), MAX_SECONDS)
        except FAILURES as error:
            outcomes = Outcomes(failures=Counter([f"the load gave up: {describe(error)}"]))
        pipe.send(outcomes)
        await asyncio.to_thread(pipe.poll, MAX_SECONDS)  # It returns early if the parent dies.

    uvloop.run(run())

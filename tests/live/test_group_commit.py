import asyncio
from functools import partial

from django.db import transaction

from chessdada.live.group_commit import GroupCommit
from chessdada.players.models import Player
from chessdada.refusal import BadMessage


def test_a_refused_job_undoes_only_its_own_writes(site):
    def add(name):
        Player.objects.create(username=name)
        if name == "refused":
            raise BadMessage("No.")
        return name

    async def together():
        commits = GroupCommit(site.process.database.write)
        jobs = (transaction.atomic(partial(add, name)) for name in ("first", "refused", "last"))
        return await asyncio.gather(*map(commits.run, jobs), return_exceptions=True)

    first, refused, last = site.process.call(together())
    assert (first, type(refused), last) == ("first", BadMessage, "last")
    assert set(Player.objects.values_list("username", flat=True)) == {"first", "last"}

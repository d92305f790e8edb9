import asyncio
from functools import partial

from django.db import IntegrityError, connection, transaction

from chessdada.live.feed import changes
from chessdada.live.models import Change
from chessdada.live.process.group_commit import GroupCommit
from chessdada.players.models import Player
from chessdada.refusal import BadMessage
from games.live.referee import Referee
from games.rules import commands
from games.rules.terms import Color
from games.signals import game_finished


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


def test_a_commit_publishes_once_and_nothing_of_a_refused_job(site):
    def job(key):
        changes.publish(f"thing:{key}")
        if key == "refused":
            raise BadMessage("No.")

    async def together():
        commits = GroupCommit(site.process.database.write)
        jobs = (partial(job, key) for key in ("first", "refused", "last"))
        await asyncio.gather(*map(commits.run, jobs), return_exceptions=True)

    site.process.call(together())
    stored = Change.objects.filter(topics__contains="thing").values_list("topics", flat=True)
    shared = connection.vendor == "sqlite"
    assert list(stored) == (["thing:first thing:last"] if shared else ["thing:first", "thing:last"])


def test_endings_share_a_commit_and_one_that_breaks_a_constraint_fails_alone(site):
    matches = [site.match().play("e4 e5") for _ in range(3)]

    def break_the_second(game, **_):
        if game.id == matches[1].id:
            Player.objects.filter(id=game.white_id).update(rating=0)

    async def resign_together():
        referee, resign = site.process[Referee], commands.Resign(Color.BLACK)
        endings = (referee.submit(match.id, resign, site.clock.now()) for match in matches)
        return await asyncio.gather(*endings, return_exceptions=True)

    latest = Change.objects.latest("id").id
    game_finished.connect(break_the_second)
    try:
        first, broken, last = site.process.call(resign_together())
    finally:
        game_finished.disconnect(break_the_second)
    assert (first, type(broken), last) == (None, IntegrityError, None)
    assert [match.ratings for match in matches] == [(1220, 1180), (1200, 1200), (1220, 1180)]
    assert Change.objects.filter(id__gt=latest).count() == (
        1 if connection.vendor == "sqlite" else 2
    )
    for match in matches[::2]:
        assert match.white.take("game.rated")["game"] == match.id
    assert matches[1].play("Nf3").ending == (None, None)

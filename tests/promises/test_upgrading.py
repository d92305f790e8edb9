"""Runs each earlier release itself, and opens what it leaves behind with today's code."""

import signal
import sys

import pytest

from tests.bench.servers import checkout_of
from tests.harness.clients import PATIENCE, SCHOLARS_MATE, Match
from tests.promises.store_site import answers
from tests.promises.test_released_migrations import RELEASES
from tests.promises.test_stored_sites import as_far_as

pytestmark = pytest.mark.long


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    with checkout_of(RELEASES[request.param]) as folder:
        yield {"program": [sys.executable, str(folder / "manage.py")], "PYTHONPATH": str(folder)}


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_its_site_and_its_backup_give_the_same_answers_and_finish_their_game(
    served, postgres, release, tmp_path, database
):
    def new_database(kind):
        return postgres.new_database() if kind == "postgresql" else ""

    url, backup = new_database(database), str(tmp_path / "backup")
    old = served(**release, DATABASE_URL=url).start()
    tal, euwe = old.member("Tal"), old.member("Euwe")
    ended = old.match(tal, euwe).play(SCHOLARS_MATE)
    live = old.match(euwe, tal, initial=3600).play("e4 e5")
    paths = [f"/players/{name}{part}" for name in ("Tal", "Euwe") for part in ("", "/history")]
    known = answers(old, [*paths, f"/games/{ended.id}", f"/games/{ended.id}/ratings"])
    old.run("backup", backup).check_returncode()
    old.signal(signal.SIGTERM)
    old.process.wait(PATIENCE)

    sites = [served(DATABASE_URL=url)]
    for kind in ("sqlite", "postgresql"):
        sites.append(
            served(DATABASE_URL=new_database(kind), CHESSDADA_DATA_DIR=str(tmp_path / kind))
        )
        sites[-1].run("restore", backup).check_returncode()
    for site in sites:
        site.start()
        assert as_far_as(answers(site, known), known) == known
        match = Match.at(live.id, euwe.tab(site), tal.tab(site))
        assert match.play("Bc4 Nc6 Qh5 Nf6 Qxf7#").ending == ("1-0", "checkmate")
        assert [site.get(f"/players/{name}")["rating"] for name in ("Euwe", "Tal")] == [1202, 1198]
        assert site.run("audit_ratings").returncode == 0
        site.kill()

"""A site may have run any migration that a release holds, so none of those may change."""

import subprocess

import pytest

from tests.harness.served import ROOT

RELEASES = {
    "0.1": "3fe2ba903cc24b6711fdf21a13b0d42e29d0c0b2",
    "0.2": "a6a9fc26d5e10bd1615f8ad477ebf281f57af92b",
}


def git(*arguments):
    run = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, text=True, check=True)
    return run.stdout.splitlines()


@pytest.mark.parametrize("release", RELEASES)
def test_no_released_migration_is_edited_moved_or_deleted(release):
    files = git("ls-tree", "-r", "--name-only", RELEASES[release])
    migrations = [file for file in files if "/migrations/0" in file and "tests/" not in file]
    assert migrations
    assert git("diff", "--name-only", RELEASES[release], "--", *migrations) == []

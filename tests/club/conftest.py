import pytest

from tests.ratings.results import command


@pytest.fixture
def importing(db, tmp_path):
    """Run `import_players` or `import_results` on some text or bytes, and return what it says."""

    def run(what, saved, *options):
        (file := tmp_path / "list").write_bytes(saved.encode() if type(saved) is str else saved)
        return command(f"import_{what}", *map(str, (file, *options)))

    return run

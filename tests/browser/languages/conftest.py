import pytest

from chessdada.ops import assets
from chessdada.site.help import rendering


@pytest.fixture
def own_static_files(settings, tmp_path):
    """Gives a test that changes the catalogues its own static files, at addresses of their own."""
    settings.STATIC_ROOT = tmp_path / "static"
    caches = (assets.version, rendering.page)  # Each holds those addresses.
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()

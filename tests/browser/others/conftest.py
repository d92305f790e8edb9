import pytest

from tests.browser.others import page_errors, webkit


@pytest.fixture
def webkit_browser(site, settings, tmp_path):
    """A running WebKit. The test fails if a page reports an error."""
    settings.MIDDLEWARE = [page_errors.MIDDLEWARE, *settings.MIDDLEWARE]
    site.restart()  # A server reads its middleware only as it starts.
    page_errors.reported.clear()
    with webkit.running(tmp_path) as browser:
        yield browser
        errors = page_errors.reported.copy()
    assert errors == []

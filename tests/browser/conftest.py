import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser import chromium
from tests.browser.windows import LAN_NAME, Window
from tests.harness.services import do_without

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def playwright():
    try:
        started = sync_playwright().start()
    except Exception as error:  # It has no class of its own for this.
        do_without(f"Playwright does not start, perhaps for lack of libatomic: {error}")
    yield started
    started.stop()


@pytest.fixture(scope="module")
def browser(playwright, request):
    with pytest.MonkeyPatch.context() as patch:
        # Playwright keeps an event loop on this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = chromium.find(playwright, whole=getattr(request.module, "WHOLE_CHROMIUM", False))
        if path is None:
            do_without("There is no Chromium on PATH, and Playwright's could not be installed.")
        rules = (
            f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        )
        try:
            browser = playwright.chromium.launch(executable_path=path, args=[rules])
        except Error as error:
            do_without(f"Chromium does not start: {error.message}")
        yield browser
        browser.close()


@pytest.fixture
def window(browser):
    """Opens a page in a browser of its own. A test fails if any of them logs an error.

    Pieces move without sliding, which is much of a browser's work, unless a test asks otherwise.
    """
    windows = []

    def open_window(url, **options):
        options = {"reduced_motion": "reduce", **options}
        windows.append(Window(browser.new_context(**options), url))
        return windows[-1]

    yield open_window
    for each in windows:
        each.context.close()
    assert [error for each in windows for error in each.errors] == []


@pytest.fixture
def window_of(site, window):
    def open_as(name, path, **options):
        key, value = site.sign_in(name).cookie["Cookie"].split("=")
        state = {"cookies": [{"name": key, "value": value, "domain": "127.0.0.1", "path": "/"}]}
        opened = window(site.url + path, storage_state=state, **options)
        opened("body[data-connected]").wait_for()
        return opened

    return open_as

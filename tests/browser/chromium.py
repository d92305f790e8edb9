"""Finds a Chromium for the browser tests. Run as a module, it fails if there is none."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell is Chromium without its windows, and runs these tests in a third of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def find(playwright, *, whole=False):
    """The system's, or else the one that Playwright installed. Only a `whole` one can notify."""
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES[whole:])]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        raise SystemExit(find(playwright) is None)

"""What the tests in a real browser share."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.tools import needs

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)

needs_chromium = needs("Chromium", CHROMIUM)
expect.set_options(timeout=60_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()

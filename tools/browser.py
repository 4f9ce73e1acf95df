"""The system's Chromium, driven by Playwright."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

MISSING = "Chromium was not found. Install it, or set CHROMIUM to the path of Chromium or Chrome"


def chromium_path() -> str | None:
    setting = os.environ.get("CHROMIUM")
    names = [setting] if setting else ["chromium", "google-chrome", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=["--disable-quic"]
        )
        yield browser
        browser.close()


def open_page(page: Page, url: str) -> None:
    """Load a page, and wait for its mathematics and fonts."""
    page.goto(url)
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )

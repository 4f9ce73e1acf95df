import pytest

from tools.browser import MISSING, chromium, chromium_path, open_page
from tools.notebooks import SITE


@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip(f"Browser tests skipped. {MISSING}")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open a built page from file://. A script's error or a stray request fails the test."""
    if not SITE.exists():
        pytest.skip("Browser tests skipped. Build the book first")
    faults, contexts = [], []

    def visit(name, width=1280, theme="light", query="", **settings):
        context = browser.new_context(
            viewport={"width": width, "height": 900}, color_scheme=theme, offline=True, **settings
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("requestfailed", lambda request: faults.append(f"failed: {request.url}"))
        inside = (SITE.as_uri(), "data:", "blob:")
        page.on("request", lambda r: r.url.startswith(inside) or faults.append(f"left: {r.url}"))
        open_page(page, (SITE / f"{name}.html").as_uri() + query)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults

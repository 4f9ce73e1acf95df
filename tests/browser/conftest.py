from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tools.browser import MISSING, chromium, chromium_path, open_page
from tools.paths import SITE


@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip(f"Browser tests skipped. {MISSING}")
    with chromium() as running:
        yield running


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served():
    """The book's address on loopback, under a sub-path as on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=SITE.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SITE.name}"
        server.shutdown()


@pytest.fixture
def visit(browser, needs):
    """Open a built page, by default from file://. A script's error or a stray request fails."""
    if not SITE.exists():
        pytest.skip("Browser tests skipped. Build the book first")
    faults, contexts = [], []

    def visit(name, width=1280, theme="light", query="", root=None, **settings):
        needs(name)
        context = browser.new_context(
            viewport={"width": width, "height": 900},
            color_scheme=theme,
            offline=not root,
            **settings,
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        if not root:
            page.on("requestfailed", lambda request: faults.append(f"failed: {request.url}"))
        root = root or SITE.as_uri()
        inside = (root, "data:", "blob:")
        page.on("request", lambda r: r.url.startswith(inside) or faults.append(f"left: {r.url}"))
        open_page(page, f"{root}/{name}.html{query}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults

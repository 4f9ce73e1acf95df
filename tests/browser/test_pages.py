from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.notebooks import pages

each_page = pytest.mark.parametrize("name", pages())
PROSE = """(root) => {
    const copy = root.cloneNode(true);
    copy.querySelectorAll("pre, code, script, mjx-container").forEach((e) => e.remove());
    return copy.textContent;
}"""


@pytest.mark.parametrize("name", [*pages(), "search", "genindex"])
def test_no_link_or_image_is_broken(visit, name):
    page = visit(name)
    for link in map(urlparse, set(page.eval_on_selector_all("a[href]", "a => a.map(a => a.href)"))):
        if link.scheme == "file":
            target = Path(url2pathname(link.path))
            assert target.is_file()
            if link.fragment:
                assert f'id="{unquote(link.fragment)}"' in target.read_text("utf-8")
    for width, alt in page.eval_on_selector_all(
        "article img", "all => all.map(image => [image.naturalWidth, image.alt])"
    ):
        assert width > 0
        assert " " in alt, "Sphinx puts the file name where alt text is missing"


@each_page
def test_every_formula_renders(visit, name):
    article = visit(name).locator("article")
    assert article.locator(".math").count() == article.locator(".math mjx-container").count()
    assert article.locator("mjx-merror, [mathcolor=red]").count() == 0
    assert not {"$", "\\", "`"} & set(article.evaluate(PROSE))
    assert article.locator("details[open]").count() == 0


@each_page
def test_on_a_phone(visit, name):
    page = visit(name, width=390)
    page.eval_on_selector_all("article details", "all => all.forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    link = page.locator(".bd-docs-nav a", has_text="Notation")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    expect(link).to_be_in_viewport()


@each_page
@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 1280), ("dark", 390)])
def test_axe_finds_nothing_serious(visit, name, theme, width):
    page = visit(name, width, theme)
    assert page.evaluate("document.documentElement.dataset.theme") == theme
    page.eval_on_selector_all("article details", "all => all.forEach(d => d.open = true)")
    found = Axe().run(page, context="article", options={"preload": False}).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious]


def test_search_finds_chapter_4(visit):
    page = visit("search", query="?q=denominator")
    expect(page.locator("#search-results a[href*='04_denominator']").first).to_be_visible()

from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.contents import pages

each_page = pytest.mark.parametrize("name", pages())
CUT_OFF = """(boxes) => boxes
    .filter((box) => box.clientWidth && box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.textContent.slice(0, 60))"""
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
    results = "p, div.math, .pst-scrollable-table-container, pre"
    assert not page.eval_on_selector_all(f"article :is({results})", CUT_OFF)
    link = page.locator(".bd-docs-nav a").first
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


@each_page
def test_no_listing_is_cut_off_on_a_laptop(visit, name):
    page = visit(name)
    page.eval_on_selector_all("article details", "all => all.forEach(d => d.open = true)")
    assert not page.eval_on_selector_all("article pre", CUT_OFF)


def test_on_a_phone_a_figure_opens_larger_and_the_contents_close(visit):
    page = visit("book/02_softmax", 390, has_touch=True)
    figure = page.locator("button.figure").first
    figure.tap()
    assert (
        page.locator(".enlarged img").bounding_box()["width"] > 1.8 * figure.bounding_box()["width"]
    )
    page.get_by_role("button", name="Close").tap()
    page.locator(".secondary-toggle:visible").tap()
    page.locator("dialog[open]").get_by_role("link", name="Temperature").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#temperature h2")).to_be_in_viewport()


def test_punctuation_stays_with_its_formula_at_any_width(visit):
    page = visit("book/06_cross_entropy")
    stranded = """(formulas) => formulas.filter((formula) => {
        const text = formula.nextSibling, mark = document.createRange();
        if (text?.nodeType !== Node.TEXT_NODE || !/^[.,:]/.test(text.data)) return false;
        mark.setStart(text, 0), mark.setEnd(text, 1);
        return mark.getBoundingClientRect().left < formula.getBoundingClientRect().left;
    }).length"""
    for width in range(320, 440, 3):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.eval_on_selector_all("article span.math", stranded) == 0


def test_copying_an_example_leaves_out_its_prompts_and_output(visit, served):
    page = visit("book/api", root=served, permissions=["clipboard-read", "clipboard-write"])
    page.locator("dl:has(> [id='lecture_code.aug']) .copybtn").click()
    assert page.evaluate("navigator.clipboard.readText()").strip() == "aug([7, 8])"


def test_no_line_starts_with_the_punctuation_after_a_formula(visit):
    page = visit("book/06_cross_entropy", width=390)
    stranded = """() => [...document.querySelectorAll("article span.math")].map((formula) => {
        const next = formula.nextSibling;
        if (!/^[.,:]/.test(next?.data ?? "")) return null;
        const range = new Range();
        range.setStart(next, 0);
        range.setEnd(next, 1);
        return range.getBoundingClientRect().left < formula.getBoundingClientRect().right - 2;
    }).filter((result) => result !== null)"""
    for width in range(320, 420, 10):
        page.set_viewport_size({"width": width, "height": 900})
        assert set(page.evaluate(stranded)) == {False}


def test_a_cited_formula_is_a_link_to_it(visit, needs):
    needs("book/02_softmax")
    page = visit("book/05_stability")
    page.get_by_role("link", name="(2.1)").click()
    expect(page.locator(":target")).to_be_in_viewport()
    assert "02_softmax" in page.url
    assert "(2.1)" in page.locator(":target").text_content()


def test_on_a_phone_a_long_line_of_code_wraps_under_its_own_indentation(visit, served):
    page = visit("book/05_stability", 390, root=served)
    page.locator(".cm-editor").nth(1).scroll_into_view_if_needed()
    starts = """(line) => {
        const left = line.getBoundingClientRect().left, rows = new Map(), letter = new Range();
        const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            for (const { index } of texts.currentNode.data.matchAll(/\\S/g)) {
                letter.setStart(texts.currentNode, index);
                letter.setEnd(texts.currentNode, index + 1);
                const { x, y } = letter.getBoundingClientRect();
                if (!rows.has(y)) rows.set(y, x - left);
            }
        }
        return [...rows.values()];
    }"""
    for selector in ("pre .line:visible", ".cm-line"):
        line = page.locator(selector, has_text="return exponentials / exponentials.sum(").first
        first, second, *_ = line.evaluate(starts)
        assert second > first > 20

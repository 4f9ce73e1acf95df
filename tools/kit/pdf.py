"""The built pages, joined and printed as one PDF."""

import copy
import html
import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Browser, Page
from pygments.formatters import HtmlFormatter
from pypdf import PdfReader

from ..assets import MATHJAX_CONFIG, MATHJAX_SCRIPT, PUNCTUATION_SCRIPT
from ..browser import open_page
from ..contents import GUIDE, book_title, pages
from ..paths import SITE

_TEXT_WIDTH = 642  # 170 mm in CSS pixels: A4 less the margins in print.css
_SCREEN_ONLY = "script, .headerlink, #kit-downloads, .tag_starter .cell_output, .still-note"
_TOO_WIDE = """() => [...document.querySelectorAll("pre, table, img, div.math")]
    .filter((box) => box.getBoundingClientRect().left + box.scrollWidth > innerWidth + 1)
    .map((box) => box.textContent.slice(0, 60))"""


def _article(page: str) -> Tag:
    """Return a page, with its links made to work inside one document."""
    path = SITE / f"{page}.html"
    article = BeautifulSoup(path.read_text("utf-8"), "html.parser").select("article")[0]
    for element in article.select(_SCREEN_ONLY):
        element.decompose()
    for element in article.select(".mathjax_ignore"):
        del element["class"]
    for element in article.select("details.hide"):
        element.decompose()
    for element in article.select("details"):
        element["open"] = ""
    for image in article.select("img:not([src^='data:'])"):
        image["src"] = (path.parent / str(image["src"])).resolve().as_uri()
    for link in article.select("a[href]:not([href^='http'], [href^='#'])"):
        if (target := Path(str(link["href"]).partition("#")[0]).stem) == Path(GUIDE).name:
            link.unwrap()
        elif "#formula-" in link["href"]:
            link["href"] = "#" + str(link["href"]).partition("#")[2]
        else:
            link["href"] = f"#page-{target}"
    article["id"] = f"page-{path.stem}"
    return article


def _articles() -> dict[str, tuple[str, str]]:
    """Return each part's title and HTML. The PDF is for students: no guide, and solutions last."""
    articles = [_article(page) for page in pages() if page != GUIDE]
    solutions = ""
    for article in articles:
        for folded in article.select("details:has(> summary:-soup-contains-own('Solution'))"):
            folded.select("summary")[0].replace_with(copy.copy(folded.find_all_previous("h3")[0]))
            solutions += f'<div class="solution">{folded.extract().decode_contents()}</div>'
    parts = {str(a["id"]): (a.select("h1")[0].get_text(), str(a)) for a in articles}
    if solutions:
        body = f'<article id="page-solutions"><h1>Solutions</h1>{solutions}</article>'
        parts["page-solutions"] = ("Solutions", body)
    return parts


def _document(articles: dict[str, tuple[str, str]], page_numbers: dict[str, int]) -> str:
    name = html.escape(book_title())
    contents = "".join(
        f'<a href="#{anchor}"><span>{html.escape(title) if number else "Introduction"}</span>'
        f"<span>{page_numbers.get(anchor, '')}</span></a>"
        for number, (anchor, (title, _)) in enumerate(articles.items())
    )
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>{name}</title>
<style>{HtmlFormatter(style="a11y-high-contrast-light").get_style_defs("pre")}
{Path(__file__).with_name("print.css").read_text("utf-8")}</style>
<script>MathJax = {json.dumps(MATHJAX_CONFIG)}</script>
<script src="{(SITE / "_static" / MATHJAX_SCRIPT).as_uri()}"></script>
<script src="{(SITE / "_static" / PUNCTUATION_SCRIPT).as_uri()}"></script>
<header><p class="title">{name}</p></header>
<nav><b>Contents</b>{contents}</nav>{"".join(body for _, body in articles.values())}</html>"""


def _print(page: Page, document: str) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "book.html"
        path.write_text(document, "utf-8")
        open_page(page, path.as_uri())
        if clipped := page.evaluate(_TOO_WIDE):
            raise ValueError(f"These would be clipped in the PDF: {clipped}")
        return page.pdf(prefer_css_page_size=True, print_background=True, outline=True, tagged=True)


def write_pdf(path: Path, browser: Browser) -> None:
    articles = _articles()
    page = browser.new_page(viewport={"width": _TEXT_WIDTH, "height": 900})
    # The first printing finds the page on which each chapter starts.
    draft = PdfReader(io.BytesIO(_print(page, _document(articles, {}))))
    page_numbers = {
        name.lstrip("/"): 1 + (draft.get_destination_page_number(place) or 0)
        for name, place in draft.named_destinations.items()
    }
    path.write_bytes(_print(page, _document(articles, page_numbers)))

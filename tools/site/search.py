"""What the search page looks through: one entry for each section of the built pages."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

from ..contents import pages
from ..formulas import TAG

# Code, outputs and folded hints would only bury the prose, or give an answer away.
_NOT_PROSE = ".cell, details, .headerlink, .highlight, script"
_PARTS = "section, dl.py"


def write_search_index(site: Path) -> None:
    articles = {f"{page}.html": _article(site / f"{page}.html") for page in pages()}
    glossary = _glossary(articles)
    entries = [
        entry | {"glossary": glossary[entry["url"]]}
        for url, article in articles.items()
        for entry in _entries(url, article)
    ]
    # A script, since a page opened from a file may not fetch.
    (site / "_static/sections.js").write_text(f"SECTIONS = {json.dumps(entries)};", "utf-8")


def _article(path: Path) -> Tag:
    article = BeautifulSoup(path.read_text("utf-8"), "html.parser").select("article")[0]
    for element in article.select(_NOT_PROSE):
        element.extract()
    return article


def _glossary(articles: dict[str, Tag]) -> dict[str, list[str]]:
    """Hand each term or symptom, with its explanation, to the section that it links to."""
    lines = defaultdict(list)
    for url, article in articles.items():
        for row in article.select(":is(#glossary, #symptoms) tbody tr:has(a)"):
            term, meaning = map(_text, row.select("td"))
            target = f"{url.rpartition('/')[0]}/{row.select('a')[0]['href']}"
            lines[target].append(f"{term}: {meaning.removesuffix('.')}.")
            row.extract()
    return lines


def _entries(url: str, article: Tag) -> Iterator[dict[str, Any]]:
    page = _text(article.select("h1")[0])
    for part in article.select(_PARTS):
        is_reference = part.name == "dl"
        heading = part.select("dt" if is_reference else "h1, h2, h3")[0]
        prose = [
            _text(block)
            for block in _own(part, "p, tbody tr")
            if block.name == "tr" or not block.find_parent("table")
        ]
        formulas = " ".join(map(_text, _own(part, "div.math")))
        if prose:
            yield {
                "url": f"{url}#{(heading if is_reference else part)['id']}",
                "page": page,
                "title": _text(heading.select(".sig-name")[0] if is_reference else heading),
                "terms": [_text(term) for term in _own(part, "p > strong")]
                + [f"formula {tag}" for tag in TAG.findall(formulas)],
                "prose": prose,
            }


def _own(part: Tag, selector: str) -> list[Tag]:
    """Select within a part, but not within the parts nested in it."""
    nested = {id(found) for inner in part.select(_PARTS) for found in inner.select(selector)}
    return [found for found in part.select(selector) if id(found) not in nested]


def _text(element: Tag) -> str:
    if element.name == "tr":
        return " · ".join(filter(None, map(_text, element.select("td"))))
    return " ".join(element.get_text().split())

"""Making each citation of a formula, such as "(2.1)", a link to it."""

from functools import cache

from bs4 import BeautifulSoup

from ..contents import chapters
from ..formulas import CITATION, TAG, formulas


@cache
def formula_pages() -> dict[str, str]:
    """Return the page of each numbered formula in this edition."""
    return {number: path.stem for path in chapters() for number in formulas([path])}


def link_citations(body: BeautifulSoup, page: str, pages: dict[str, str]) -> None:
    for display in body.select("div.math"):
        if (tag := TAG.search(display.text)) and pages.get(tag[1]) == page:
            display["id"] = f"formula-{tag[1]}"
    for text in body.find_all(string=CITATION):
        if text.find_parent(["a", "pre", "code", "script"]) or text.find_parent(class_="math"):
            continue
        first, *rest = CITATION.split(text)
        for number, after in zip(rest[::2], rest[1::2], strict=True):
            text.insert_before(first)
            if number in pages:
                file = "" if pages[number] == page else f"{pages[number]}.html"
                text.insert_before(
                    body.new_tag("a", href=f"{file}#formula-{number}", string=f"({number})")
                )
                first = after
            else:
                first = f"({number}){after}"
        text.replace_with(first)

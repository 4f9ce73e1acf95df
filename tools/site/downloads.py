"""Links from the built book to the kit, if there is one for this edition."""

import html
import json
import re
import shutil
from pathlib import Path

from bs4 import BeautifulSoup

from ..contents import GUIDE, chapter_label, chapters, pages, with_solutions
from ..lectures import lectures
from ..notebooks import read, title
from ..paths import KIT

_FOR_STUDENTS = {
    "book.pdf": "The book as a PDF",
    "student.zip": "The notebooks without solutions, with the package",
}
_FOR_INSTRUCTORS = {
    "solutions.zip": "Solution notebooks",
    "slides.zip": "All the slides, for use offline",
    "figures.zip": "Figures",
}
_STAMP = ".edition"


def _edition() -> str:
    return json.dumps([with_solutions(), pages()])


def mark_edition(folder: Path) -> None:
    (folder / _STAMP).write_text(_edition(), "utf-8")


def is_this_edition(folder: Path) -> bool:
    return (folder / _STAMP).exists() and (folder / _STAMP).read_text("utf-8") == _edition()


def publish_kit(site: Path) -> None:
    """A kit left by another edition is ignored: it may hold solutions, or other chapters."""
    shutil.rmtree(site / "kit", ignore_errors=True)
    if not is_this_edition(KIT):
        return
    (site / "kit").mkdir()
    _offer(site, pages()[0], _FOR_STUDENTS)
    if GUIDE in pages():
        shutil.copytree(KIT / "slides", site / "kit" / "slides")
        decks = {name: lecture.title for name, lecture in lectures().items()}
        decks |= {p.stem: f"{chapter_label(p)}. {title(read(p))}" for p in chapters()}
        links = {f"slides/{name}.html": text for name, text in decks.items()}
        built = {path: text for path, text in links.items() if (KIT / path).exists()}
        _offer(site, GUIDE, _FOR_STUDENTS | _FOR_INSTRUCTORS, f"<p>Slides:</p>{_list(built)}")


def _offer(site: Path, page: str, files: dict[str, str], more: str = "") -> None:
    for name in files:
        shutil.copy(KIT / name, site / "kit")
    path = site / f"{page}.html"
    soup = BeautifulSoup(path.read_text("utf-8"), "html.parser")
    if not (place := soup.find(id="kit-downloads")):
        raise ValueError(f'{page} needs <div id="kit-downloads"></div>, for its links to the kit.')
    place.clear()
    place.append(BeautifulSoup(f"<p>Download:</p>{_list(files)}{more}", "html.parser"))
    link_decks(soup, "../kit/")
    path.write_text(str(soup), "utf-8")


def link_decks(soup: BeautifulSoup, kit_address: str) -> None:
    """Make a link of each deck that a page names, such as ``slides/single.html``."""
    for code in soup.select("code:not(a code)"):
        if re.fullmatch(r"slides/[\w-]+\.html", code.text) and (KIT / code.text).exists():
            code.wrap(soup.new_tag("a", href=kit_address + code.text))


def _list(links: dict[str, str]) -> str:
    items = (
        f'<li><a href="../kit/{to}">{html.escape(text)}</a></li>' for to, text in links.items()
    )
    return f"<ul>{''.join(items)}</ul>"

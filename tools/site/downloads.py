"""Links from the built book to the instructor's kit, if there is one."""

import re
import shutil
from pathlib import Path

from ..notebooks import KIT, chapters, read, title

_FILES = {
    "book.pdf": "The book as a PDF",
    "student.zip": "Student notebooks",
    "solutions.zip": "Solution notebooks",
    "slides.zip": "All the slides, for use offline",
    "figures.zip": "Figures",
}


def publish_kit(site: Path, kit: Path = KIT) -> None:
    shutil.rmtree(site / "kit", ignore_errors=True)
    listing = ""
    if all((kit / name).exists() for name in _FILES):
        shutil.copytree(kit / "slides", site / "kit" / "slides")
        for name in _FILES:
            shutil.copy(kit / name, site / "kit")
        decks = {f"slides/{path.stem}.html": title(read(path)) for path in chapters()}
        listing = f"<p>Download:</p><ul>{_items(_FILES)}</ul><p>Slides:</p><ol>{_items(decks)}</ol>"
    guide = site / "book" / "instructors.html"
    page = re.sub(r'(?<=<div id="kit-downloads">).*?(?=</div>)', listing, guide.read_text("utf-8"))
    guide.write_text(page, "utf-8")


def _items(links: dict[str, str]) -> str:
    return "".join(f'<li><a href="../kit/{path}">{text}</a></li>' for path, text in links.items())

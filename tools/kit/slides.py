"""A reveal.js deck for each chapter, and one for each lesson plan."""

import html
import json
import shutil
from pathlib import Path

from nbformat import NotebookNode
from playwright.sync_api import Browser
from pygments.formatters import HtmlFormatter

from ..assets import MATHJAX_CONFIG, MATHJAX_SCRIPT, PUNCTUATION_SCRIPT, copy_mathjax, copy_reveal
from ..browser import open_page
from ..edition import title_as_markdown
from ..lectures import Lecture, lectures
from .markup import line, notes, prose
from .outline import Slide, slides

_HERE = Path(__file__).parent


def write_slides(folder: Path, executed: dict[Path, NotebookNode], browser: Browser) -> None:
    folder.mkdir(parents=True)
    copy_mathjax(folder)
    copy_reveal(folder)
    for name in ("slides.css", "slides.js"):
        shutil.copy(_HERE / name, folder)
    by_chapter = {path: slides(notebook) for path, notebook in executed.items()}
    decks = {path.stem: list(found.values()) for path, found in by_chapter.items() if found}
    decks |= {name: _lecture(lecture, by_chapter) for name, lecture in lectures().items()}

    page, faults = browser.new_page(viewport={"width": 1024, "height": 768}), []
    for name, deck in decks.items():
        path = folder / f"{name}.html"
        path.write_text(_document(deck), "utf-8")
        open_page(page, path.as_uri())
        faults += [f"{path.name}: {fault}" for fault in page.evaluate("findFaults()")]
    if faults:
        raise ValueError("Some slides would not read well in a room:\n" + "\n".join(faults))


def _lecture(lecture: Lecture, by_chapter: dict[Path, dict[str, Slide]]) -> list[Slide]:
    plan = "\n".join(f"- {part.minutes} minutes. {part.do}" for part in lecture.parts)
    deck = [Slide(lecture.title, prose(title_as_markdown()), plan)]
    for part in lecture.parts:
        known = by_chapter[part.chapter]
        if unknown := [name for name in part.slides if name not in known]:
            raise ValueError(f"lectures.yml names {unknown[0]!r}, no slide of {part.chapter.name}.")
        first, *rest = (known[name] for name in part.slides)
        ahead = f"**{part.minutes} minutes, up to slide {len(deck) + len(part.slides)}.** {part.do}"
        deck += [first._replace(notes=f"{ahead}\n\n---\n\n{first.notes}"), *rest]
    recap = "\n".join(f"- {part.recap}" for part in lecture.parts if part.recap)
    if recap or lecture.homework:
        deck.append(Slide("What we saw", prose(f"{recap}\n\n{lecture.homework}"), lecture.ending))
    return deck


def _document(deck: list[Slide]) -> str:
    sections = "\n".join(
        f'<section><h2>{line(slide.title)}</h2><div class="body">{slide.body}</div>'
        f'<aside class="notes">{notes(slide.notes)}</aside></section>'
        for slide in deck
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{html.escape(deck[0].title)}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="reveal/reveal.css"><link rel="stylesheet" href="slides.css">
<style>{HtmlFormatter(style="a11y-high-contrast-light").get_style_defs("pre")}</style>
<script>MathJax = {json.dumps(MATHJAX_CONFIG)}</script><script src="{MATHJAX_SCRIPT}"></script>
<script src="{PUNCTUATION_SCRIPT}"></script>
</head><body><div class="reveal"><div class="slides">
{sections}
</div></div><script src="reveal/reveal.js"></script><script src="reveal/notes.js"></script>
<script src="slides.js"></script></body></html>
"""

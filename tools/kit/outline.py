"""The slides that a notebook's comments describe. docs/slides.md gives their form."""

import base64
import html
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from nbformat import NotebookNode

from ..edition import public_cells
from ..exercises import exercise_number
from ..formulas import TAG
from ..markdown import blocks, split_at_comments
from ..notebooks import alt_text, question, tags
from ..slide_comments import slide_in
from .markup import derivation, prose

_NOT_SHOWN = {"starter", "hint", "solution"}
_BLOCK_KINDS = {"math_block": "formula", "table": "table", "bullet_list": "list"}


class Slide(NamedTuple):
    title: str
    #: HTML.
    body: str
    #: Markdown.
    notes: str


class _Piece(NamedTuple):
    kind: str
    content: str
    label: str = ""


def slides(notebook: NotebookNode) -> dict[str, Slide]:
    """Return the slides by name. The notebook must have been run with SVG figures."""
    pieces, found = list(_pieces(notebook)), {}
    for place, piece in enumerate(pieces):
        if piece.kind != "slide":
            continue
        shown, _, notes = piece.content.partition("\n@notes\n")
        title, _, script = f"{shown}\n".partition("\n")
        if piece.label in found:
            raise ValueError(f"Two slides of one chapter are called {piece.label!r}.")
        later = [*pieces[place:], _Piece("question", question(notebook))]
        found[piece.label] = Slide(title, _body(script, later), notes or _prose_after(later))
    return found


def _pieces(notebook: NotebookNode) -> Iterator[_Piece]:
    for cell in public_cells(notebook, will_run=False):
        if tags(cell) & _NOT_SHOWN:
            continue
        if "exercise" in tags(cell):
            yield _Piece("exercise", cell.source.partition("\n")[2], exercise_number(cell))
        elif cell.cell_type == "code":
            yield from _results(cell)
        else:
            for place, part in enumerate(split_at_comments(cell.source)):
                if place % 2 == 0:
                    yield from _blocks(part)
                elif slide := slide_in(part):
                    yield _Piece("slide", content=slide[1], label=slide[0])


def _blocks(text: str) -> Iterator[_Piece]:
    for kind, source in blocks(text):
        tag = TAG.search(source)
        if source.startswith("> **Try it.**"):
            yield _Piece("prompt", source)
        elif kind != "heading":
            yield _Piece(_BLOCK_KINDS.get(kind, "words"), source, tag[1] if tag else "")


def _results(cell: NotebookNode) -> Iterator[_Piece]:
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text")})
        if "text/html" in data:
            yield _Piece("live", data["text/html"])
        elif "text/markdown" in data:
            yield _Piece("listing", data["text/markdown"])
        elif "image/svg+xml" in data:
            yield _Piece("figure", _chart(data["image/svg+xml"], alt_text(cell)))
        else:
            yield _Piece("output", f'<pre class="output">{html.escape(data["text/plain"])}</pre>')


def _chart(svg: str, alt: str) -> str:
    """Matplotlib scales each text by a hundredth of its size, which tells us the smallest."""
    root = ElementTree.fromstring(svg)
    transforms = " ".join(element.get("transform", "") for element in root.iter())
    sizes = [100 * float(scale) for scale in re.findall(r"scale\(([\d.]+) -\1\)", transforms)]
    _, _, width, _ = root.attrib["viewBox"].split()
    smallest = f' data-smallest-text="{min(sizes) / float(width)}"' if sizes else ""
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img class="chart" alt="{html.escape(alt)}"{smallest} src="{source}">'


def _body(script: str, later: list[_Piece]) -> str:
    steps = []
    for step in re.split(r"^@pause\n", script, flags=re.MULTILINE):
        parts = re.split(r"^@(.*)\n", step, flags=re.MULTILINE)
        shown = (_take(part, later) if i % 2 else prose(part) for i, part in enumerate(parts))
        steps.append("".join(shown))
    return steps[0] + "".join(f'<div class="fragment step">{step}</div>' for step in steps[1:])


def _take(request: str, later: list[_Piece]) -> str:
    """Find "formula", the next; "formula 2", the one after; "formula 4.3"; or "output median"."""
    asked, _, which = request.partition(" ")
    kind = "formula" if asked == "derivation" else asked
    matches = [piece for piece in later if piece.kind == kind]
    if which.isdigit():
        matches = matches[int(which) - 1 :]
    elif "." in which:
        matches = [piece for piece in matches if piece.label == which]
    else:
        matches = [piece for piece in matches if which in piece.content]
    if not matches:
        raise ValueError(f"The slide {later[0].label!r} asks for @{request}, but none follows it.")
    content = matches[0].content
    if asked == "derivation":
        return derivation(content)
    if asked == "live":
        return _take("prompt", later) + content
    return content if asked in ("figure", "output") else prose(content)


def _prose_after(later: list[_Piece]) -> str:
    """The prose up to the next slide. Slides with no prose between them share theirs."""
    paragraphs: list[str] = []
    for piece in later:
        if piece.kind == "slide" and paragraphs:
            break
        if piece.kind in ("words", "prompt", *_BLOCK_KINDS.values()):
            paragraphs.append(piece.content)
    return "\n\n".join(paragraphs)

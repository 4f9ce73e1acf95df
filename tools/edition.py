"""The book as one instructor publishes it: the chapters in ``_toc.yml``, with solutions or not.

A chapter keeps the number in its file's name, so leaving one out renumbers nothing.
"""

import copy
import re
from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode

from .contents import all_chapters, book_title, chapter_label, chapters, pages, with_solutions
from .exercises import exercises
from .formulas import cited_formulas, formulas
from .lectures import lesson_plans
from .markdown import split_at_comments, unlink
from .marking_cells import packed_cell
from .notebooks import question, read, tags, title
from .repository import binder_sentence
from .slide_comments import slide_in


def markdown(text: str) -> str:
    """Fill in a page's markers, drop its slides, and unlink the pages that are left out."""
    result, *parts = split_at_comments(text)
    condition = None
    for comment, after in zip(parts[::2], parts[1::2], strict=True):
        marker = comment.strip()
        if re.fullmatch(r"if \w+", marker) and condition is None:
            condition = marker.removeprefix("if ")
        elif marker == "end" and condition:
            condition = None
        elif marker in _MARKERS:
            after = _MARKERS[marker]() + after
        elif slide_in(comment):
            after = after.lstrip("\n")
        else:
            after = f"<!--{comment}-->{after}"
        if condition is None or _has(condition):
            result += after
    if condition:
        raise ValueError(f"<!-- if {condition} --> has no <!-- end -->.")
    present = {Path(page).name for page in pages()}
    return unlink(result, lambda page: page not in present)


def notebook(
    path: Path,
    source: NotebookNode | None = None,
    will_run: bool = True,
    for_instructors: bool = False,
) -> NotebookNode:
    """Return a chapter as it is published. ``source`` stands in for the file's contents.

    Private exercises are left out. So are marking cells, unless the notebook ``will_run``.
    """
    book = copy.deepcopy(source) or read(path)
    book.cells = public_cells(book, will_run)
    book.cells[0].source = book.cells[0].source.replace("# ", f"# {chapter_label(path)}. ", 1)
    absent = formulas(_left_out())
    cells = []
    for cell in book.cells:
        if "solution" in tags(cell) and not (with_solutions() or for_instructors):
            continue
        if cell.cell_type == "markdown":
            cell.source = markdown(cell.source).strip()
            if missing := cited_formulas(cell.source, absent):
                cell.source = _with_formulas(cell.source, missing)
        if "hide-input" in tags(cell):
            _name_the_fold(cell)
        cells.append(cell)
    book.cells = cells
    return book


def public_cells(book: NotebookNode, will_run: bool) -> list[NotebookNode]:
    replacements: dict[int, NotebookNode | None] = {}
    for exercise in exercises(book):
        if exercise.is_private:
            replacements |= dict.fromkeys(map(id, exercise.cells))
        elif exercise.marking:
            replacements[id(exercise.marking)] = packed_cell(exercise) if will_run else None
    return [new for cell in book.cells if (new := replacements.get(id(cell), cell))]


def title_as_markdown() -> str:
    return re.sub(r"[\\`*_\[\]<>$&#]", r"\\\g<0>", book_title())


def loose_ends() -> list[str]:
    """Name the chapters whose prose still speaks of one that is left out."""
    absent = [chapter_label(path) for path in _left_out()]
    return [
        f"{path.name} mentions chapter {number}, which this edition leaves out."
        for path in chapters()
        for number in absent
        if re.search(
            rf"([Cc]hapter|[Aa]ppendix) {number}\b",
            " ".join(cell.source for cell in read(path).cells),
        )
    ]


def _left_out() -> list[Path]:
    return sorted(set(all_chapters()) - set(chapters()))


def _has(what: str) -> bool:
    """``what`` is "solutions", or the start of a page's name."""
    if what == "solutions":
        return with_solutions()
    return any(Path(page).name.startswith(what) for page in pages())


def _with_formulas(text: str, missing: list[str]) -> str:
    body, end, _ = text.partition("</details>")
    return "\n\n".join([body.rstrip(), "From a chapter that is left out here:", *missing, end])


def _name_the_fold(cell: NotebookNode) -> None:
    what = "the code"
    if cell.source.startswith("import"):
        what = "the imports"
    elif cell.source.splitlines()[-1].startswith("assert"):
        what = "the check"
    prompts = {"code_prompt_show": f"Show {what}", "code_prompt_hide": f"Hide {what}"}
    cell.metadata.setdefault("mystnb", {}).update(prompts)


def _chapter_table() -> str:
    return "| chapter | its question |\n| --- | --- |\n" + "\n".join(
        f"| [{chapter_label(path)}. {title(book)}]({path.name}) | {question(book)} |"
        for path, book in ((path, read(path)) for path in chapters())
    )


_MARKERS: dict[str, Callable[[], str]] = {
    "title": title_as_markdown,
    "chapters": _chapter_table,
    "lesson plans": lesson_plans,
    "binder": binder_sentence,
}

"""The book's notebooks: finding and reading them."""

import copy
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import yaml
from nbformat import NotebookNode

ROOT = Path(__file__).parent.parent
BOOK = ROOT / "book"
SITE = ROOT / "_build" / "html"
KIT = ROOT / "_build" / "kit"
GUIDE = "book/instructors"
#: A comment that describes one slide: its name, then its title and contents.
SLIDE = re.compile(r"<!-- slide ([\w-]+): (.*?)-->\n*", flags=re.DOTALL)
#: A link to another page of the book: its text, then the page's name.
PAGE_LINK = re.compile(r"\[([^\]]+)\]\(([\w-]+)\.(?:ipynb|md)(?:#[^)]*)?\)")
#: A formula's number, in its TeX.
TAG = re.compile(r"\\tag\{(.*?)\}")


class Exercise(NamedTuple):
    """The four cells of an exercise, in their order. Each has its field's name as a tag."""

    exercise: NotebookNode
    starter: NotebookNode
    hint: NotebookNode
    solution: NotebookNode

    @property
    def check_line(self) -> str:
        return str(self.starter.source.splitlines()[-1])

    @property
    def name(self) -> str:
        return self.check_line.split('"')[1]

    @property
    def number(self) -> str:
        return exercise_number(self.exercise)

    @property
    def solution_code(self) -> str:
        (code,) = python_blocks(self.solution.source)
        return code

    def solved(self) -> str:
        """Return the starter cell as the printed solution would fill it."""
        return f"{self.solution_code}\n\n{self.check_line}"


_parsed = cache(yaml.safe_load)


def with_solutions() -> bool:
    setting = os.environ.get("SOLUTIONS") or "yes"
    if setting not in ("yes", "no"):
        raise SystemExit(f"SOLUTIONS must be yes or no, not {setting!r}.")
    return setting == "yes"


def book_title() -> str:
    return str(yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))["title"])


def contents() -> dict[str, Any]:
    """Return ``_toc.yml``. An edition without solutions has no instructors' guide."""
    toc: dict[str, Any] = copy.deepcopy(_parsed((ROOT / "_toc.yml").read_text("utf-8")))
    for part in toc["parts"]:
        part["chapters"] = [p for p in part["chapters"] if p["file"] != GUIDE or with_solutions()]
    return toc


def pages() -> list[str]:
    """Return the pages of this edition, in order, like "book/intro"."""
    toc = contents()
    return [toc["root"], *(page["file"] for part in toc["parts"] for page in part["chapters"])]


def chapters() -> list[Path]:
    return [path for page in pages() if (path := ROOT / f"{page}.ipynb").exists()]


def all_chapters() -> list[Path]:
    """Return the chapters, with those that ``_toc.yml`` leaves out."""
    return sorted(BOOK.glob("*.ipynb"))


def chapter_number(path: Path) -> int:
    if not (number := re.match(r"\d+", path.name)):
        raise ValueError(f"{path.name} must start with its chapter's number, as in 11_{path.name}.")
    return int(number[0])


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def title(notebook: NotebookNode) -> str:
    return str(notebook.cells[0].source.splitlines()[0].removeprefix("# "))


def question(notebook: NotebookNode) -> str:
    """Return the bold line that a chapter opens with."""
    return "".join(re.findall(r"^\*\*(.*)\*\*$", notebook.cells[0].source, re.MULTILINE)[:1])


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def exercise_number(cell: NotebookNode) -> str:
    return str(cell.source.removeprefix("### Exercise ").partition(":")[0])


def exercises(notebook: NotebookNode) -> Iterator[Exercise]:
    for number, cell in enumerate(notebook.cells):
        if "exercise" in tags(cell):
            yield Exercise(*notebook.cells[number : number + 4])


def all_exercises() -> list[Exercise]:
    return [exercise for path in all_chapters() for exercise in exercises(read(path))]


def formulas(paths: list[Path]) -> dict[str, str]:
    """Return each numbered formula of these chapters as Markdown, by its number."""
    prose = "\n\n".join(cell.source for path in paths for cell in read(path).cells)
    displays = re.findall(r"^\$\$\n.*?\n\$\$", prose, flags=re.DOTALL | re.MULTILINE)
    return {tag[1]: tex for tex in displays if (tag := TAG.search(tex))}


def cited_formulas(text: str, known: dict[str, str]) -> list[str]:
    cited = dict.fromkeys(re.findall(r"\((\d+\.\d+)\)", text))
    return [known[number] for number in cited if number in known]


def python_blocks(markdown: str) -> list[str]:
    return re.findall(r"^```python\n(.*?)^```", markdown, flags=re.DOTALL | re.MULTILINE)


def alt_text(cell: NotebookNode) -> str:
    return str(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))

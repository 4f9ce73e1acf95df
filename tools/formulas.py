"""The numbered formulas, and the prose that cites them."""

import re
from pathlib import Path

from .markdown import tokens
from .notebooks import read

#: A formula's number, in its TeX.
TAG = re.compile(r"\\tag\{(.*?)\}")
#: The same in prose, as in "(2.1)" or "(A.3)".
CITATION = re.compile(r"\(((?:\d+|[A-Z])\.\d+)\)")


def formulas(paths: list[Path]) -> dict[str, str]:
    """Return each numbered formula of these chapters as Markdown, by its number."""
    cells = (cell for path in paths for cell in read(path).cells if cell.cell_type == "markdown")
    displays = (token.content for cell in cells for token in tokens(cell.source, "math_block"))
    return {tag[1]: f"$$\n{tex.strip()}\n$$" for tex in displays if (tag := TAG.search(tex))}


def cited_formulas(text: str, known: dict[str, str]) -> list[str]:
    cited = dict.fromkeys(CITATION.findall(text))
    return [known[number] for number in cited if number in known]

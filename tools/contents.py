"""What this edition holds: its title, its pages, and whether it has solutions."""

import copy
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from .paths import BOOK, ROOT

GUIDE = "book/instructors"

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


def chapter_label(path: Path) -> str:
    """Return a chapter's number, such as "8", an appendix's letter, or "Lab"."""
    if path.stem == "lab":
        return "Lab"
    if re.match(r"[A-Z]_", path.name):
        return path.name[0]
    if not (number := re.match(r"\d+", path.name)):
        raise ValueError(f"{path.name} must start with its chapter's number, as in 11_{path.name}.")
    return str(int(number[0]))

"""The lesson plans of ``book/lectures.yml``, less the chapters that this edition leaves out."""

from pathlib import Path
from typing import NamedTuple

import yaml

from .contents import chapter_label, chapters
from .paths import BOOK


class Part(NamedTuple):
    minutes: int
    chapter: Path
    do: str
    recap: str
    slides: list[str]
    exercises: list[str]
    reading: str
    is_hands_on: bool


class Lecture(NamedTuple):
    title: str
    parts: list[Part]
    in_guide: bool
    ending: str

    @property
    def minutes(self) -> int:
        return sum(part.minutes for part in self.parts)

    @property
    def homework(self) -> str:
        numbers = [number for part in self.parts for number in part.exercises]
        tasks = [f"The book's exercises for homework: {', '.join(numbers)}."] if numbers else []
        return " ".join(tasks + [f"Read {part.reading}." for part in self.parts if part.reading])


def lectures() -> dict[str, Lecture]:
    """Return each plan by the name of its deck."""
    present = {chapter_label(path): path for path in chapters()}
    found = {}
    for name, plan in yaml.safe_load((BOOK / "lectures.yml").read_text("utf-8")).items():
        parts = [
            Part(
                part["minutes"],
                present[str(part["chapter"])],
                part["do"],
                part.get("recap", ""),
                part["slides"].split(),
                str(part.get("set", "")).split(),
                part.get("read", ""),
                part.get("hands_on", False),
            )
            for part in plan["parts"]
            if str(part["chapter"]) in present
        ]
        if parts:
            found[name] = Lecture(
                plan["title"], parts, plan.get("in_guide", True), plan.get("ending", "")
            )
    return found


def lesson_plans() -> str:
    """Return the plans as Markdown."""
    return "\n\n".join(_table(name, plan) for name, plan in lectures().items() if plan.in_guide)


def _table(name: str, lecture: Lecture) -> str:
    rows = "".join(
        f"| {part.minutes} | [{chapter_label(part.chapter)}]({part.chapter.name}) | {part.do} |\n"
        for part in lecture.parts
    )
    return (
        f"### {lecture.title} ({lecture.minutes} minutes)\n\n"
        f"Its deck is `slides/{name}.html` in the kit.\n\n"
        f"| minutes | chapter | what to do |\n| ---: | --- | --- |\n{rows}\n{lecture.homework}"
    )

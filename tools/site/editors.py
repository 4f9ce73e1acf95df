"""Handing a page's exercises to its editors."""

import json
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from sphinx.application import Sphinx

from ..exercises import Exercise, exercises
from ..marking_cells import for_the_page, try_in_the_page
from ..notebooks import read
from .lab import for_the_lab


def public_exercises(notebook: NotebookNode) -> list[Exercise]:
    return [exercise for exercise in exercises(notebook) if not exercise.is_private]


def try_own_exercises(notebook: NotebookNode) -> None:
    for exercise in public_exercises(notebook):
        if exercise.marking:
            try_in_the_page(notebook, exercise)


def add_editors(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if "tag_starter" in context.get("body", ""):
        found = public_exercises(read(Path(app.env.doc2path(page))))
        data = [
            for_the_page(each) | for_the_lab(each) | {"starter": each.first_draft} for each in found
        ]
        text = json.dumps(data).replace("<", "\\u003c")  # so that no text can end the script
        app.add_js_file(None, body=text, type="application/json", id="exercise-data")
        app.add_js_file("exercises.js", loading_method="defer")

"""The pictures in the API reference."""

from typing import Any

from sphinx.application import Sphinx

_PLOTS = "lecture_code.plots."


def draw_plot_examples(
    app: Sphinx, kind: str, name: str, function: Any, options: Any, lines: list[str]
) -> None:
    """Follow each plot's example with its picture."""
    if name.startswith(_PLOTS) and name != f"{_PLOTS}save":
        example = [f"   {line}" for line in lines if line.startswith(">>> ")]
        lines += ["", ".. plot::", f"   :alt: The example's result. {lines[0]}", "", *example, ""]

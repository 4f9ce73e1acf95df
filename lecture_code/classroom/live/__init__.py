"""Figures that the reader can move, in a notebook or a page, with no kernel."""

import html
import inspect
import io
import json
from importlib import resources
from typing import TYPE_CHECKING

from ... import plots
from . import contents
from .contents import Content, as_base64

if TYPE_CHECKING:
    from ...model import SoftmaxRegression

_FOLDER = resources.files(__name__)
_STILL_NOTE = "This is a still picture. In a notebook, run the cell to make it live."


class LiveFigure:
    """Displays as the live figure. ``html`` is the same, to paste into any page."""

    def __init__(self, name: str, content: Content) -> None:
        self._name = name
        png = io.BytesIO()
        plots.save(content.still, png)
        self._still = png.getvalue()
        pad = ["pad.js"] if name == "digit" else []
        style, *scripts = (
            _FOLDER.joinpath(file).read_text("utf-8").replace("\nexport ", "\n")
            for file in ("style.css", "maths.js", "controls.js", *pad, f"{name}.js")
        )
        self.html = (
            f"<live-{name} data-settings='{json.dumps(content.settings)}'>"
            f'<img alt="{html.escape(content.description)}" style="max-width: 100%" '
            f'src="data:image/png;base64,{as_base64(self._still)}">'
            f'<p class="still-note"><i>{_STILL_NOTE}</i></p></live-{name}>\n'
            f"<script>\n(() => {{\nconst STYLE = `{style}`;\n{''.join(scripts)}}})();\n</script>"
        )

    def __repr__(self) -> str:
        return f"<live figure: {self._name}>"

    def _repr_html_(self) -> str:
        return self.html

    def _repr_png_(self) -> bytes:
        return self._still


def live_figure(name: str, model: "SoftmaxRegression | None" = None) -> LiveFigure:
    """Return a live figure, to display at the end of a cell.

    ``name`` is "sigmoid", "softmax", "denominator", "descent", "digit" or "letters".
    "digit" uses ``model``, fitted on MNIST's pixels in [0, 1], and trains one if none is given.
    "letters" needs appendix B's ``model``. A still picture stands in where scripts do not run,
    and in print.

    >>> live_figure("softmax")
    <live figure: softmax>
    """
    makers = {k: make for k, make in vars(contents).items() if (_FOLDER / f"{k}.js").is_file()}
    if name not in makers:
        raise ValueError(f"No live figure is called {name!r}. Choose from {', '.join(makers)}.")
    make = makers[name]
    return LiveFigure(name, make(model) if inspect.signature(make).parameters else make())

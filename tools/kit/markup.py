"""Markdown and TeX, as HTML for a slide."""

import html
import re
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from ..formulas import TAG
from ..markdown import parser, unlink


def _code(source: str, language: str, _: str) -> str:
    return str(highlight(source, get_lexer_by_name(language), HtmlFormatter(nowrap=True)))


def _tex(source: str, options: dict[str, Any]) -> str:
    tex = html.escape(source)
    return rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)"


_MARKDOWN = parser({"highlight": _code}, renderer=_tex)


def prose(markdown: str) -> str:
    """A deck stands alone, so it has no links to the book's pages."""
    return str(_MARKDOWN.render(unlink(markdown, lambda _: True)))


def notes(markdown: str) -> str:
    """The speaker's window shows formulas as MathML, in which browsers cannot set a number."""
    return prose(TAG.sub("", markdown))


def line(markdown: str) -> str:
    return str(_MARKDOWN.renderInline(markdown))


def derivation(formula: str) -> str:
    """Set "a = b = c" with one equals sign to a line, and reveal the lines one by one."""
    tex = re.sub(r"\$\$|&|\\\\|\\(?:begin|end)\{aligned\}", "", TAG.sub("", formula)).strip(" .\n")
    sides, depth = [""], 0
    for character in tex:
        depth += (character in "{[(") - (character in "}])")
        if character == "=" and depth == 0:
            sides.append("")
        sides[-1] += character
    left, first, *rest = (rf"\(\displaystyle {{}}{html.escape(side)}\)" for side in sides)
    later = "".join(f'<div class="fragment">{side}</div>' for side in rest)
    return f'<div class="derivation"><span>{left}</span><div>{first}</div>{later}</div>'

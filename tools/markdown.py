"""Finding the parts of a Markdown text, with the parser that the book itself uses."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html.parser import HTMLParser
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

_LINK = re.compile(r"\[([^\]]+)\]\(([^)\s]+)\)")


class Block(NamedTuple):
    #: markdown-it's name for it, such as "paragraph", "table" or "math_block".
    kind: str
    source: str


def parser(options: dict[str, Any] | None = None, **maths: Any) -> MarkdownIt:
    return MarkdownIt("commonmark", options).enable("table").use(dollarmath_plugin, **maths)


@cache
def _parsed(text: str) -> list[Token]:
    return parser().parse(text)


def tokens(text: str, kind: str) -> list[Token]:
    """Return the block or inline tokens of this type."""
    every = (each for token in _parsed(text) for each in [token, *(token.children or [])])
    return [token for token in every if token.type == kind]


def blocks(text: str) -> Iterator[Block]:
    lines = text.split("\n")
    for token in _parsed(text):
        if token.level == 0 and token.map:
            source = "\n".join(lines[slice(*token.map)])
            yield Block(token.type.removesuffix("_open"), source.strip())


def code_blocks(text: str, language: str = "python") -> list[str]:
    return [token.content for token in tokens(text, "fence") if token.info.strip() == language]


def split_at_comments(text: str) -> list[str]:
    """Return text, a comment's contents, text, and so on. A comment shown as code is text."""
    parts = []
    done = 0
    lines = text.split("\n")
    for token in _parsed(text):
        for first_line in _comments_in(token):
            top = sum(len(line) + 1 for line in lines[: (token.map or [0])[0]])
            start = text.index(f"<!--{first_line}", max(done, top))
            contents, end, _ = text[start + len("<!--") :].partition("-->")
            if not end:
                raise ValueError(f"This comment has no -->: {text[start:][:60]}")
            parts += [text[done:start], contents]
            done = start + len(f"<!--{contents}-->")
    return [*parts, text[done:]]


def _comments_in(token: Token) -> list[str]:
    """Return the first line of each comment in a block."""
    found: list[str] = []

    class Reader(HTMLParser):
        def handle_comment(self, data: str) -> None:
            found.append(data.split("\n")[0])

    for part in token.children or [token]:
        if part.type in ("html_block", "html_inline"):
            Reader().feed(part.content + "-->")  # so that an unclosed comment is found too
        elif part.type == "text" and "<!--" in part.content:
            raise ValueError(f"This comment must start its own line, and end: {part.content[:60]}")
    return found


def linked_page(address: str) -> str | None:
    """Return the name of the book's page that an address leads to, if it leads to one."""
    path = PurePosixPath((url := urlsplit(address)).path)
    is_page = not url.netloc and len(path.parts) == 1 and path.suffix in (".ipynb", ".md")
    return path.stem if is_page else None


def unlink(text: str, is_missing: Callable[[str], bool]) -> str:
    """Turn the links to missing pages into plain text."""

    def dead_links(text: str) -> list[str]:
        addresses = (str(token.attrs["href"]) for token in tokens(text, "link_open"))
        return [each for each in addresses if (page := linked_page(each)) and is_missing(page)]

    dead = dead_links(text)
    # The parser does not say where an inline token lies, so it checks the result instead.
    text = _LINK.sub(lambda link: link[1] if link[2] in dead else link[0], text)
    if left := dead_links(text):
        raise ValueError(f"Write the link to {left[0]} in the plain form, [text]({left[0]}).")
    return text

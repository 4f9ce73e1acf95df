"""Telling the style sheet each line's indentation, so that code can wrap under itself."""

from bs4 import BeautifulSoup


def mark_lines(body: BeautifulSoup) -> None:
    for block in body.select(".highlight > pre"):
        # Pygments closes every tag at the end of its line.
        lines = zip(block.decode_contents().split("\n"), block.text.split("\n"), strict=True)
        marked = "\n".join(
            f'<span class="line" style="--indent: {len(text) - len(text.lstrip())}ch">{line}</span>'
            if text
            else line
            for line, text in lines
        )
        # Outside a pre, the parser would shorten runs of spaces.
        block.replace_with(BeautifulSoup(f"<pre>{marked}</pre>", "html.parser"))

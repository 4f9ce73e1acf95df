"""The comments that describe slides. docs/slides.md gives their form."""

import re

_SLIDE = re.compile(r" slide ([\w-]+): (.*)", flags=re.DOTALL)


def slide_in(comment: str) -> tuple[str, str] | None:
    """Return the slide's name, and its title and contents, or None for another kind of comment."""
    if match := _SLIDE.fullmatch(comment):
        return match[1], match[2]
    if re.match(r"\s*slide\b.*:", comment):
        raise ValueError(f"A slide starts like <!-- slide name: Title, not <!--{comment[:60]}")
    return None

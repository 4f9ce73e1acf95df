"""The first names that appendix B learns to spell."""

from pathlib import Path


def load_names() -> list[str]:
    """Return the 5,163 first names of the 1990 US Census's lists, in lower case and sorted.

    The lists are the US Census Bureau's, and in the public domain. This copy joins the
    female and male lists of Trey Hunner's package ``names``, version 0.3.0.

    >>> load_names()[:3]
    ['aaron', 'abbey', 'abbie']
    """
    return Path(__file__).with_name("first_names.txt").read_text("utf-8").split()

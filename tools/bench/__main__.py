"""``python -m tools.bench [SECTION [NAME]]`` prints each section as a Markdown table."""

import argparse
from collections.abc import Callable, Iterator

from . import fit, parts, reading

SECTIONS: dict[str, Callable[[], Iterator[list[str]]]] = {
    "fit": fit.table,
    "parts": parts.against_peers,
    "commands": parts.commands,
    "scaling": parts.scaling,
    "chapters": parts.chapter_costs,
    "photos": reading.table,
}
#: These read a folder of real pictures.
FOLDER_SECTIONS = {"handwriting": reading.handwriting, "sheets": reading.sheets}


def _print(rows: Iterator[list[str]]) -> None:
    header = next(rows)
    print("\n| " + " | ".join(header) + " |\n|" + " --- |" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", nargs="?", choices=[*SECTIONS, *FOLDER_SECTIONS])
    parser.add_argument(
        "name",
        nargs="?",
        help="for fit, the start of a problem's name; for real pictures, a folder",
    )
    arguments = parser.parse_args()
    if arguments.section in FOLDER_SECTIONS:
        _print(FOLDER_SECTIONS[arguments.section](arguments.name or parser.error("give a folder")))
        return
    if arguments.name:
        _print(fit.table(arguments.name))
        return
    for section in [arguments.section] if arguments.section else SECTIONS:
        _print(SECTIONS[section]())


if __name__ == "__main__":
    main()

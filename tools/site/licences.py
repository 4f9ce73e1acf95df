"""The notices for other people's software that the site ships."""

import json
from importlib.metadata import files
from pathlib import Path
from sysconfig import get_path
from zipfile import ZipFile

from .packages import MODULES, numpy_wheel

# These two packages hold no licence file.
_PYODIDE = """Under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
It is shipped unchanged. Its source is at {homepage}, under the tag {version}."""
_MATHJAX = """Copyright The MathJax Consortium.
Under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0"""
_CPYTHON = """Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Under the Python Software Foundation License Version 2: https://docs.python.org/3/license.html
Pyodide's build of it is shipped unchanged."""


def write_licences(path: Path) -> None:
    pyodide = json.loads((MODULES / "pyodide/package.json").read_text("utf-8"))
    # The licence's text comes from the Python that builds the book. Some builds leave it out.
    python = [file.read_text("utf-8") for file in Path(get_path("stdlib")).glob("LICENSE.txt")]
    lazy_loader = [file for file in files("lazy_loader") or [] if file.name.startswith("LICENSE")]
    notices = {
        "Pyodide": _PYODIDE.format(**pyodide),
        "CPython and its standard library": "\n\n".join([_CPYTHON, *python]),
        "NumPy": _numpy_licence(),
        "lazy_loader": lazy_loader[0].read_text("utf-8"),
        "MathJax": _MATHJAX,
    }
    for file in sorted([*MODULES.glob("*/LICENSE*"), *MODULES.glob("@*/*/LICENSE*")]):
        notices[file.parent.relative_to(MODULES).as_posix()] = file.read_text("utf-8")
    sections = (f"===== {name} =====\n\n{text}" for name, text in notices.items())
    path.write_text("\n\n".join(sections), "utf-8")


def _numpy_licence() -> str:
    with ZipFile(numpy_wheel()) as wheel:
        (name,) = (name for name in wheel.namelist() if name.endswith("licenses/LICENSE.txt"))
        return wheel.read(name).decode()

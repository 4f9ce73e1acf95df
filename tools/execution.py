"""Running notebooks, and reusing a run for as long as nothing that it depends on has changed.

``python -m tools.execution [NOTEBOOK...]`` runs them afresh and stores the outputs in them.
"""

import hashlib
import json
import sys
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from .contents import all_chapters
from .notebooks import read
from .paths import BOOK, ROOT

RUNS = ROOT / "_build" / "runs"
_LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}


def execute(notebook: NotebookNode, *kernel_arguments: str) -> None:
    """Run every cell in a new kernel, keeping nothing that is particular to this machine."""
    client = NotebookClient(notebook, timeout=600, record_timing=False, coalesce_streams=True)
    client.extra_arguments = list(kernel_arguments)
    client.execute(cwd=BOOK)
    notebook.metadata.language_info = _LANGUAGE


def execute_if_changed(notebook: NotebookNode, name: str, *kernel_arguments: str) -> None:
    """Fill in the outputs from the last run called ``name``, if they still hold, or else run."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    # Some tags, such as raises-exception, change how a cell is run.
    code = [(cell.source, cell.metadata.get("tags")) for cell in cells]
    key = _digest([fingerprint(), notebook.metadata.get("kernelspec"), kernel_arguments, code])
    path = RUNS / name / f"{key}.json"
    if path.exists():
        runs = nbformat.from_dict(json.loads(path.read_text("utf-8")))
        for cell, run in zip(cells, runs, strict=True):
            cell.update(run)
        notebook.metadata.language_info = _LANGUAGE
        return
    print(f"Running {name}", flush=True)
    execute(notebook, *kernel_arguments)
    forget(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    runs = [{"outputs": c.outputs, "execution_count": c.execution_count} for c in cells]
    unfinished = path.with_suffix(".part")
    unfinished.write_text(json.dumps(runs), "utf-8")
    unfinished.replace(path)


def forget(name: str) -> None:
    for path in (RUNS / name).glob("*"):
        path.unlink()


@cache
def fingerprint() -> str:
    """Sum up what any chapter may depend on: the package, the versions, and files beside it."""
    beside = [path for path in BOOK.rglob("*") if path.suffix not in (".ipynb", ".md")]
    files = [
        ROOT / "requirements.txt",
        ROOT / "tools/execution.py",
        *(ROOT / "lecture_code").rglob("*"),
        *beside,
    ]
    contents = {
        path.relative_to(ROOT).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
        if path.is_file() and path.suffix != ".pyc" and path.name != "lectures.yml"
        if ".ipynb_checkpoints" not in path.parts
    }
    installed = sorted({f"{package.name} {package.version}" for package in distributions()})
    return _digest([sys.version, installed, contents])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def main() -> None:
    for path in [Path(name) for name in sys.argv[1:]] or all_chapters():
        notebook = read(path)
        forget(path.stem)
        execute_if_changed(notebook, path.stem)
        nbformat.write(notebook, path)


if __name__ == "__main__":
    main()

"""The pages' own scripts, and the Python that marks exercises in the reader's browser."""

import json
import shutil
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..contents import pages
from ..paths import ROOT
from .lab import MNIST, copy_mnist
from .packages import MODULES, bundle, fetch_packages, numpy_wheel

_PYODIDE_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
_PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
_PURE_PYTHON = ["lecture_code", "lazy_loader"]
_PAGE_RUNNER = ["tools/__init__.py"] + [
    f"tools/answers/{name}.py" for name in ("__init__", "in_page", "isolation", "lab")
]


def write_scripts(static: Path) -> None:
    fetch_packages()
    sizes = json.dumps({path.name: path.stat().st_size for path in MNIST})
    live = str(ROOT / "lecture_code/classroom/live")
    bundle("exercises.js", static, define={"MNIST_FILES": sizes}, alias={"live": live})
    bundle("search.js", static)
    _write_python(static / "python")
    if "book/lab" in pages():
        copy_mnist(static / "mnist")


def _write_python(folder: Path) -> None:
    folder.mkdir()
    numpy = numpy_wheel()
    shutil.copy(numpy, folder)
    for name in _PYODIDE_SCRIPTS + _PYODIDE_DATA:
        shutil.copy(MODULES / "pyodide" / name, folder)
    _zip_course(folder / "course.zip")
    total = sum(path.stat().st_size for path in folder.iterdir() if path.suffix != ".mjs")
    constants = {"NUMPY_WHEEL": json.dumps(numpy.name), "TOTAL_BYTES": str(total)}
    bundle("worker.js", folder, format="esm", define=constants)


def _zip_course(path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name in _PAGE_RUNNER:
            archive.write(ROOT / name, name)
        for package in _PURE_PYTHON:
            folder = Path(str(import_module(package).__file__)).parent
            for source in sorted([*folder.rglob("*.py"), *folder.rglob("*.pyi")]):
                archive.write(source, source.relative_to(folder.parent))

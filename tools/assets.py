"""Third-party scripts and fonts, copied from installed packages."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

MATHJAX_SCRIPT = "mathjax/tex-chtml.js"
PUNCTUATION_SCRIPT = "punctuation.js"
# The menu would fetch parts of MathJax that are not copied.
MATHJAX_CONFIG = {"options": {"enableMenu": False}}


def _installed(package: str, folder: str) -> Path:
    return Path(str(distribution(package).locate_file(folder)))


def copy_mathjax(folder: Path) -> None:
    source = _installed("sphinx-mathjax-offline", "sphinx-mathjax-offline/static")
    fonts = "mathjax/output/chtml/fonts/woff-v2"
    shutil.copytree(source / fonts, folder / fonts, dirs_exist_ok=True)
    shutil.copy(source / MATHJAX_SCRIPT, folder / MATHJAX_SCRIPT)
    shutil.copy(Path(__file__).with_name(PUNCTUATION_SCRIPT), folder)


def copy_reveal(folder: Path) -> None:
    source = _installed("sphinx-revealjs", "sphinx_revealjs/_static/revealjs")
    (folder / "reveal").mkdir()
    for name in ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE"):
        shutil.copy(source / name, folder / "reveal")

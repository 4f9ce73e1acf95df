"""``python -m tools.kit`` writes the kit and links the built book to it."""

import shutil

from ..browser import MISSING, chromium, chromium_path
from ..notebooks import KIT, SITE
from ..site.downloads import publish_kit
from .handouts import write_figures, write_notebooks
from .pdf import write_pdf
from .slides import write_slides


def main() -> None:
    if not chromium_path():
        raise SystemExit(MISSING)
    if not (SITE / "index.html").exists():
        raise SystemExit("Build the book first: the PDF is made from its pages.")
    shutil.rmtree(KIT, ignore_errors=True)
    write_figures(KIT / "figures")
    with chromium() as browser:
        write_slides(KIT / "slides", browser)
        write_pdf(KIT / "book.pdf", browser)
    write_notebooks(KIT / "student", KIT / "solutions")
    for name in ("student", "solutions", "slides", "figures"):
        shutil.make_archive(str(KIT / name), "zip", KIT, name)
    publish_kit(SITE)
    print(f"The kit is in {KIT}")


if __name__ == "__main__":
    main()

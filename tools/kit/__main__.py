"""``python -m tools.kit`` writes the kit and links the built book to it."""

import shutil

from ..browser import MISSING, chromium, chromium_path
from ..contents import chapters
from ..notebooks import read
from ..paths import KIT, SITE
from ..site.downloads import is_this_edition, mark_edition, publish_kit
from .guide import write_guide
from .handouts import run_solved, write_figures, write_solutions_folder, write_student_folder
from .pdf import write_pdf
from .slides import write_slides


def main() -> None:
    if not chromium_path():
        raise SystemExit(MISSING)
    if not is_this_edition(SITE):
        raise SystemExit("Build this edition of the book first: the PDF is made from its pages.")
    shutil.rmtree(KIT, ignore_errors=True)
    executed = {path: run_solved(read(path), path.stem) for path in chapters()}
    write_figures(KIT / "figures")
    write_student_folder(KIT / "student")
    write_solutions_folder(KIT / "solutions", executed)
    with chromium() as browser:
        write_slides(KIT / "slides", executed, browser)
        write_pdf(KIT / "book.pdf", browser)
    write_guide(KIT / "instructors.html")
    for folder in sorted(path for path in KIT.iterdir() if path.is_dir()):
        shutil.make_archive(str(folder), "zip", KIT, folder.name)
    mark_edition(KIT)
    publish_kit(SITE)
    print(f"The kit is in {KIT}")


if __name__ == "__main__":
    main()

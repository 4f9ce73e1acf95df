"""The Sphinx extension that builds this edition of the book as a self-contained site."""

import copy
import json
import re
import shutil
from pathlib import Path
from typing import Any

import nbformat
import yaml
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.config import Config

from .. import edition
from ..assets import MATHJAX_CONFIG, MATHJAX_SCRIPT, PUNCTUATION_SCRIPT, copy_mathjax
from ..contents import chapters, contents, pages
from ..execution import execute_if_changed, fingerprint
from ..exercises import all_exercises
from ..install import with_colab_set_up
from ..notebooks import read
from .buttons import point_colab_at_its_branch, set_buttons
from .citations import formula_pages, link_citations
from .code_lines import mark_lines
from .downloads import mark_edition, publish_kit
from .editors import add_editors, try_own_exercises
from .licences import write_licences
from .plot_examples import draw_plot_examples
from .scripts import write_scripts
from .search import write_search_index

_HERE = Path(__file__).parent


def _configure(app: Sphinx, config: Config) -> None:
    config.mathjax_path = MATHJAX_SCRIPT
    config.mathjax3_config = copy.deepcopy(MATHJAX_CONFIG)
    config.html_static_path.append(str(_HERE / "static"))
    config.templates_path.append(str(_HERE / "templates"))
    config.html_context.update(
        mathjax_script=MATHJAX_SCRIPT, mathjax_settings=json.dumps(MATHJAX_CONFIG)
    )
    set_buttons(config)
    all_exercises()  # refuses two with one name, which would share readers' saved answers


def _choose_pages(app: Sphinx, config: Config) -> None:
    """Start from an empty site, or an earlier edition's pages and solutions would stay in it."""
    shutil.rmtree(app.outdir, ignore_errors=True)
    Path(app.outdir).mkdir(parents=True)
    toc = Path(app.outdir).with_name("toc.yml")
    toc.write_text(yaml.safe_dump(contents()), "utf-8")
    config.external_toc_path = str(toc)
    config.include_patterns = [f"{page}.*" for page in pages()]


def _drop_stale_plots(app: Sphinx, config: Config) -> None:
    """Matplotlib would keep the API reference's pictures after the package changes."""
    plots = Path(app.doctreedir).with_name("plot_directive")
    if not (plots / fingerprint()).exists():
        shutil.rmtree(plots, ignore_errors=True)
        (plots / fingerprint()).mkdir(parents=True)


def _read(app: Sphinx, page: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(page))
    if path.suffix == ".ipynb":
        notebook = read(path)
        try_own_exercises(read(path))
        execute_if_changed(notebook, path.stem)
        source[0] = nbformat.writes(edition.notebook(path, notebook, will_run=False))
    else:
        source[0] = edition.markdown(source[0])


def _edit_body(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if "body" in context:
        body = BeautifulSoup(context["body"], "html.parser")
        link_citations(body, Path(page).name, formula_pages())
        mark_lines(body)
        context["body"] = str(body)


def _link_licences(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    address = context["pathto"]("_static/licences.txt", 1)
    footer = context.get("theme_extra_footer", "")
    context["theme_extra_footer"] = f'{footer} <a href="{address}">Other licences</a>.'


def _drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book always adds Thebe, which we do not use. Its script throws an error."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if not re.search("thebe", f"{asset.filename}{asset.attributes}", re.IGNORECASE)
        ]


def _replace_sources(folder: Path) -> None:
    """Sphinx offers the repository's files for download. Offer this edition's in their place."""
    for path in folder.glob("*.md"):
        path.write_text(edition.markdown(path.read_text("utf-8")), "utf-8")
    for path in chapters():
        nbformat.write(with_colab_set_up(edition.notebook(path)), folder / path.name)


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site = Path(app.outdir)
    copy_mathjax(site / "_static")
    write_scripts(site / "_static")
    write_licences(site / "_static" / "licences.txt")
    write_search_index(site)
    _replace_sources(site / "_sources" / "book")
    mark_edition(site)
    publish_kit(site)
    for line in edition.loose_ends():
        print(line)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", _configure, priority=1)
    app.connect("config-inited", _choose_pages, priority=1)
    app.connect("config-inited", _drop_stale_plots)
    # What a page says depends on the edition, so no earlier reading of it can be reused.
    app.connect("env-get-outdated", lambda *_: pages())
    app.connect("source-read", _read)
    app.connect("autodoc-process-docstring", draw_plot_examples, priority=900)
    app.connect("html-page-context", add_editors)
    app.connect("html-page-context", _edit_body)
    app.connect("html-page-context", _link_licences)
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.connect("html-page-context", point_colab_at_its_branch, priority=900)
    app.connect("build-finished", _finish)
    app.add_css_file("book.css")
    app.add_css_file("exercises.css")
    app.add_css_file("lab.css")
    app.add_js_file(PUNCTUATION_SCRIPT)
    app.add_js_file("book.js", priority=600)  # after MathJax's settings
    return {"parallel_read_safe": True}

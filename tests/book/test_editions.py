"""Builds of a copy of the project, as an instructor would change it."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import types

import nbformat
import pytest
from bs4 import BeautifulSoup
from instructor import chapter_of, own_exercise
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell, new_markdown_cell

from tools import contents, edition
from tools.answers.in_page import respond
from tools.contents import all_chapters
from tools.exercises import all_exercises
from tools.notebooks import read
from tools.paths import ROOT
from tools.site.packages import PACKAGES, fetch_packages

ADDRESS = "https://github.com/OWNER/NAME"
COLAB = "https://colab.research.google.com/github/OWNER/NAME/blob/colab-notebooks/book/"
BUILD = [
    sys.executable,
    "-c",
    "from jupyter_book.cli.main import main; main()",
    "build",
    ".",
    "-Wq",
]
TITLE = "Stats 101: *odds* & $1 or $2"
DROPPED = ["01_sigmoid", "05_stability"]


def try_to_build(folder, **settings):
    unset = dict.fromkeys(["BOOK_REPOSITORY_URL", "GITHUB_REPOSITORY", "SOLUTIONS"], "")
    environment = os.environ | unset | settings
    return subprocess.run(BUILD, cwd=folder, env=environment, capture_output=True, text=True)


def build(folder, **settings):
    result = try_to_build(folder, **settings)
    assert result.returncode == 0, result.stderr
    return folder / "_build/html"


def soup(site, name):
    return BeautifulSoup((site / f"book/{name}.html").read_text("utf-8"), "html.parser")


def outside_links(site, name):
    return {link["href"] for link in soup(site, name).select("a[href*=OWNER]")}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in ("book", "tools", "lecture_code"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "requirements.txt", folder)
    toc = re.sub(r"# *(- file)", r"\1", (ROOT / "_toc.yml").read_text("utf-8"))
    (folder / "_toc.yml").write_text(toc, "utf-8")
    config = (ROOT / "_config.yml").read_text("utf-8")
    (folder / "_config.yml").write_text(re.sub(r"title: .*", f'title: "{TITLE}"', config, count=1))
    fetch_packages()
    (folder / "_build").mkdir()
    (folder / "_build/packages").symlink_to(PACKAGES)
    for name in ("runs", "plot_directive"):  # spares running everything again
        if (ROOT / "_build" / name).exists():
            shutil.copytree(ROOT / "_build" / name, folder / "_build" / name)
    return folder


@pytest.fixture(scope="module")
def whole(project):
    return shutil.copytree(build(project, BOOK_REPOSITORY_URL=ADDRESS), project.parent / "whole")


@pytest.fixture(scope="module")
def short(project, whole):
    """Built over the whole edition, and beside its kit."""
    toc = (project / "_toc.yml").read_text("utf-8").splitlines(keepends=True)
    kept = [line for line in toc if not any(name in line for name in DROPPED)]
    (project / "_toc.yml").write_text("".join(kept), "utf-8")
    (project / "_build/kit").mkdir()
    shutil.copy(whole / ".edition", project / "_build/kit")
    return build(project, SOLUTIONS="no")


def test_launch_buttons_appear_only_with_an_address(whole, short):
    for path in all_chapters():
        binder = f"https://mybinder.org/v2/gh/OWNER/NAME/main?urlpath=lab/tree/book/{path.name}"
        assert outside_links(whole, path.stem) == {ADDRESS, binder, COLAB + path.name}
    assert not soup(short, "02_softmax").select("a[href*=binder], a[href*=colab], a[href*=github]")


def test_the_notebook_behind_a_colab_button_installs_the_package(whole, tmp_path, monkeypatch):
    subprocess.run(["git", "init", "--quiet", "--bare", tmp_path], check=True)
    for _ in range(2):
        subprocess.run(["bash", ROOT / ".ci/publish-colab", whole, tmp_path], check=True)
    show = ["git", "-C", tmp_path, "show", "colab-notebooks:book/02_softmax.ipynb"]
    notebook = read(io.StringIO(subprocess.check_output(show, encoding="utf-8")))
    first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    code, magics = TransformerManager().transform_cell(first), []
    shell = types.SimpleNamespace(run_line_magic=lambda *call: magics.append(call))
    exec(code, {"get_ipython": lambda: shell})
    assert not magics
    monkeypatch.setitem(sys.modules, "google.colab", types.ModuleType("colab"))
    exec(code, {"get_ipython": lambda: shell})
    assert re.fullmatch(rf"install .*--constraint \S+ git\+{ADDRESS}", magics[-1][1])


def test_the_title_and_the_plans_come_from_their_one_place(whole):
    assert soup(whole, "intro").select_one("article h1").text.startswith(TITLE)
    assert TITLE in soup(whole, "02_softmax").title.text
    assert "to MNIST (80 minutes)" in soup(whole, "instructors").text


def test_the_guide_drops_what_it_says_of_a_dropped_chapter(monkeypatch):
    toc = contents.contents()
    toc["parts"][0]["chapters"] = [{"file": "book/02_softmax"}, {"file": "book/06_cross_entropy"}]
    monkeypatch.setattr(contents, "contents", lambda: toc)
    guide = edition.markdown((ROOT / "book/instructors.md").read_text("utf-8"))
    assert "to MNIST (14 minutes)" in guide
    assert "homework: 2.3." in guide
    assert "activity" not in guide
    assert "06_cross_entropy.ipynb mentions chapter 4" in " ".join(edition.loose_ends())


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(("goal", "solutions"), [("serve", "no"), ("kit", "no"), ("book", "yes")])
def test_only_make_book_leaves_an_edition_without_solutions(tmp_path, goal, solutions):
    (tmp_path / "_build").mkdir()
    (tmp_path / "_build/site-built-no").touch()
    settings = {k: v for k, v in os.environ.items() if k not in ("SOLUTIONS", "MAKEFLAGS")}
    command = ["make", "--dry-run", "--print-data-base", "-f", ROOT / "Makefile", goal]
    result = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert f"SITE := _build/site-built-{solutions}" in result.stdout


def test_a_dropped_chapter_leaves_no_page_or_link_and_moves_no_number(short):
    assert not [path for path in short.rglob("*") if path.stem in [*DROPPED, "instructors"]]
    for path in [
        *short.glob("book/*.html"),
        *short.glob("_sources/book/*"),
        short / "_static/sections.js",
    ]:
        assert not re.search("|".join([*DROPPED, r"instructors\."]), path.read_text("utf-8")), path
    rows = [row.text.split(".")[0].strip() for row in soup(short, "intro").select("tbody tr")]
    assert rows[:4] == ["2", "3", "4", "6"]
    chapter = soup(short, "06_cross_entropy").select_one("article").text
    for text in ["6. Cross-entropy", r"\tag{6.1}", "Exercise 6.1", "given in chapter 5."]:
        assert text in chapter
    assert r"\tag{5.1}" in soup(short, "07_gradient_descent").select_one("#exercises").text


def published_text(site):
    pages = [BeautifulSoup(p.read_text("utf-8"), "html.parser").text for p in site.glob("book/*")]
    sources = [cell.source for p in site.glob("_sources/book/*.ipynb") for cell in read(p).cells]
    sections = json.loads((site / "_static/sections.js").read_text("utf-8")[11:-1])
    return "\n".join([*pages, *sources, *(text for entry in sections for text in entry["prose"])])


def test_no_solution_is_published(whole, short):
    with_them, without = published_text(whole), published_text(short)
    for exercise in all_exercises():
        assert (exercise.solution_code in with_them) != exercise.is_private
        assert exercise.solution_code not in without
    assert "Solution" not in without
    assert not (short / "kit").exists()
    assert soup(short, "02_softmax").select(".tag_starter")


def test_a_rebuild_runs_only_the_edited_chapter_and_a_broken_link_fails_every_time(
    project, short, tmp_path
):
    folder = shutil.copytree(project, tmp_path / "edited", symlinks=True)
    path = folder / "book/02_softmax.ipynb"
    notebook = read(path)
    notebook.cells += [new_code_cell("print(6 * 7 * 1001)"), new_markdown_cell("[A](../gone.md)")]
    nbformat.write(notebook, path)
    for expected in (["02_softmax"], []):
        result = try_to_build(folder, SOLUTIONS="no")
        assert re.findall(r"Running (\d\w+)", result.stdout) == expected
        assert result.returncode != 0
        assert "gone.md" in result.stderr
    notebook.cells.pop()
    nbformat.write(notebook, path)
    assert "42042" in soup(build(folder, SOLUTIONS="no"), "02_softmax").text


def test_an_own_exercise_gets_an_editor_and_its_marking_is_not_shown(project, short, tmp_path):
    folder = shutil.copytree(project, tmp_path / "own", symlinks=True)
    own = chapter_of(*own_exercise("91.1"), *own_exercise("91.2", "gap", private=True))
    nbformat.write(own, folder / "book/91_margins.ipynb")
    toc = (folder / "_toc.yml").read_text("utf-8")
    toc = re.sub(r"(.*book/)10_\w+\n", r"\g<0>\g<1>91_margins\n", toc)
    (folder / "_toc.yml").write_text(toc, "utf-8")
    site = build(folder, SOLUTIONS="no")
    for secret in ["gap over", "right=lambda", "sorted(z)[-2]", "91.2", "gap_marking"]:
        assert secret not in published_text(site)
    (data,) = json.loads(soup(site, "91_margins").select_one("#exercise-data").string)
    assert data.pop("starter") == "def lead(z):\n    ..."
    request = json.dumps(data | {"code": "lead = np.ptp", "earlier": []})
    assert "over the last class" in respond(request, len, len)


def test_the_site_names_the_licences_of_what_it_ships(whole):
    (link,) = soup(whole, "intro").select("footer a[href$='licences.txt']")
    text = (whole / "book" / link["href"]).read_text("utf-8")
    notices = dict(
        re.findall(r"^===== ([@\w/-]+).* =====\n((?s:.*?))(?=^===== [@\w]|\Z)", text, re.M)
    )
    for name, words in [
        ("Pyodide", "Mozilla Public License"),
        ("CPython", "Python Software Foundation"),
        ("lazy_loader", "Redistribution and use"),
        ("NumPy", "NumPy Developers"),
        ("@codemirror/view", "MIT License"),
    ]:
        assert words in notices[name]

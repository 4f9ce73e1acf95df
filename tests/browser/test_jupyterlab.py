import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tools.contents import all_chapters
from tools.exercises import exercises
from tools.notebooks import read
from tools.paths import BOOK

PATIENCE = 90_000


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """A real JupyterLab on a copy of the book. Gives a function that opens a notebook."""
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    shutil.copytree(BOOK, home / "book")
    settings = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    folders = {f"JUPYTER_{k.upper()}_DIR": str(home / k) for k in ("config", "data", "runtime")}
    server = subprocess.Popen(
        [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            *(
                "--LabApp.news_url=",
                "--LabApp.extension_manager=readonly",
                "--expose-app-in-browser",
            ),
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ],
        cwd=home / "book",
        env=os.environ | folders | {"JUPYTER_TOKEN": token},
    )
    page = browser.new_page(viewport={"width": 1280, "height": 900})

    def open_notebook(path):
        port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["port"]
        page.goto(
            f"http://127.0.0.1:{port}/lab/workspaces/w{path.stem}/tree/{path.name}?token={token}"
        )
        takeaways = page.locator(".jp-RenderedMarkdown h2", has_text="Takeaways")
        expect(takeaways).to_be_attached(timeout=PATIENCE)
        return page

    try:
        for _ in range(PATIENCE // 100):
            if list(home.glob("runtime/jpserver-*-open.html")):
                break
            time.sleep(0.1)
        yield open_notebook
    finally:
        page.close()
        server.terminate()
        server.wait()


@pytest.mark.parametrize("path", all_chapters(), ids=lambda path: path.stem)
def test_no_raw_markup_and_no_open_solution(lab, path):
    notebook = lab(path).locator(".jp-Notebook")
    for markup in ("$", "```", ":::", "<details", "**", "<!--", "@formula"):
        prose = notebook.locator(
            ".jp-MarkdownOutput :is(p, li, td):not(:has(code))", has_text=markup
        )
        expect(prose).to_have_count(0, timeout=PATIENCE)
    expect(notebook.locator("mjx-merror, details[open]")).to_have_count(0)
    expect(notebook.locator("details")).to_have_count(2 * len(list(exercises(read(path)))))


def test_a_live_figure_works_once_its_cell_is_run(lab):
    page = lab(BOOK / "02_softmax.ipynb")
    expect(page.get_by_alt_text("Bars for the scores")).to_be_attached()
    expect(page.get_by_text("run the cell to make it live")).to_be_visible()
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=PATIENCE)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    figure = page.locator("live-softmax")
    expect(figure.get_by_role("status")).to_contain_text("0.8807", timeout=PATIENCE)
    for _ in range(20):
        figure.locator("[name=z2]").press("ArrowDown")
    expect(figure.get_by_role("status")).to_contain_text("0.4998")
    active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    figure.locator("[name=z2]").click()
    before = page.evaluate(active)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{active} === {before + 1}")


def test_letters_typed_in_a_live_figure_are_not_the_notebooks_shortcuts(lab):
    page = lab(BOOK / "B_next_letter.ipynb")
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=PATIENCE)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    notebook = "jupyterapp.shell.currentWidget.content"
    cells = page.evaluate(f"{notebook}.widgets.length")
    start = page.locator("live-letters #start")
    start.click(timeout=PATIENCE)
    page.keyboard.type("ddax")
    expect(start).to_have_value("maddax")
    assert page.evaluate(f"{notebook}.widgets.length") == cells
    before = page.evaluate(f"{notebook}.activeCellIndex")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{notebook}.activeCellIndex === {before + 1}")

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tools.contents import chapters, with_solutions
from tools.lectures import lectures
from tools.notebooks import read, title
from tools.paths import KIT
from tools.site.downloads import is_this_edition

pytestmark = pytest.mark.skipif(not is_this_edition(KIT), reason="make kit has not run")
DECKS = [path.stem for path in sorted(KIT.glob("slides/*.html"))]


@pytest.fixture
def deck(visit):
    def deck(name):
        page = visit(f"slides/{name}", 1024, root=KIT.as_uri())
        page.set_viewport_size({"width": 1024, "height": 768})
        page.evaluate("ready")
        return page

    return deck


def go_to(page, selector):
    page.locator(f"section:has({selector})").first.evaluate(
        "slide => Reveal.slide(Reveal.getIndices(slide).h)"
    )
    return page.evaluate("Reveal.getIndices().h")


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_works_offline_and_renders_its_mathematics(deck, name):
    page = deck(name)
    assert page.locator(".body mjx-container").count() > 0
    assert page.locator("mjx-merror").count() == 0
    assert not any(re.search(r"[$@\\]", text) for text in page.locator("p, li").all_text_contents())
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == 1


def test_the_builds_check_sees_small_text_and_a_full_slide(deck, needs):
    needs("book/08_mnist")
    page = deck("08_mnist")
    assert page.evaluate("findFaults()") == []
    page.add_style_tag(content="live-digit { zoom: 1 } .chart { width: 40% } td { height: 300px }")
    faults = "\n".join(page.evaluate("findFaults()"))
    for fault in ['your digit?", has text of 15.0', 'middle", has text of', 'apart", is too full']:
        assert fault in faults


def test_keys_still_turn_slides_once_a_figure_is_touched(deck, needs):
    needs("book/02_softmax")
    page = deck("02_softmax")
    slider, place = page.locator("[name=shift]"), lambda: page.evaluate("Reveal.getIndices().h")
    for keys, moved in [
        ("PageDown", 1),
        ("PageUp", -1),
        ("ArrowRight", 0),
        ("Escape ArrowRight", 1),
    ]:
        start = go_to(page, "live-softmax")
        slider.focus()
        for key in keys.split():
            page.keyboard.press(key)
        assert place() - start == moved, keys
        assert not page.evaluate("Reveal.isOverview()")
    expect(slider).to_have_value("0.1")


@pytest.mark.parametrize("name", ["activity", "04_denominator"])
def test_the_activity_gives_nothing_away_and_keeps_its_order(deck, needs, name):
    needs("book/04_denominator")
    page = deck(name)
    shown = page.locator("h2, .body").all_text_contents()
    titles = page.locator("h2").all_text_contents()
    collect = next(i for i, text in enumerate(shown) if text.startswith("What did you put"))
    assert not re.search(
        r"(?i)mistake|error|wrong|circular|denomin|\?", page.title() + "".join(shown[:collect])
    )
    steps = ["In pairs: find", "What did you put", "Vote", "Not one", "In pairs: write"]
    assert [step for text in titles for step in steps if text.startswith(step)] == steps


def test_the_guide_links_to_every_deck(visit):
    links = visit("book/instructors").locator("#kit-downloads a[href*='slides/']")
    assert links.count() == len(DECKS) > len(lectures())


def test_the_student_download_runs_by_itself(tmp_path):
    shutil.unpack_archive(KIT / "student.zip", tmp_path)
    folder = tmp_path / "student"
    start = (folder / "README.txt").read_text("utf-8")
    wheel, first = dict.fromkeys(re.findall(r"\S+\.(?:whl|ipynb)", start))
    shutil.unpack_archive(folder / wheel, tmp_path / "installed", "zip")
    run = [sys.executable, "-m", "nbconvert", "--to=notebook", "--execute", "--inplace", first]
    subprocess.run(
        run, cwd=folder, env=os.environ | {"PYTHONPATH": str(tmp_path / "installed")}, check=True
    )
    assert "not attempted yet" in (folder / first).read_text("utf-8")
    for notebook in folder.glob("*.ipynb"):
        for link in re.findall(r"\]\((\w+\.\w+)", notebook.read_text("utf-8")):
            assert (folder / link).exists()


def test_the_pdf_has_its_solutions_last_and_no_script_or_raw_tex():
    text = "".join(page.extract_text() for page in PdfReader(KIT / "book.pdf").pages)
    assert "\\frac" not in text
    assert "In pairs" not in text
    front, _, back = text.rpartition("Takeaways")
    solution = re.compile(r"answer = [\[\d]\d")
    assert not solution.search(front)
    assert bool(solution.search(back)) == with_solutions()


def test_the_pdfs_contents_give_the_right_pages():
    pdf = PdfReader(KIT / "book.pdf")
    contents = pdf.pages[0].extract_text().splitlines()
    for path in chapters():
        name = title(read(path))
        number = int(next(line for line in contents if f". {name} " in line).split()[-1])
        assert f". {name}\n" in pdf.pages[number - 1].extract_text()[:80]

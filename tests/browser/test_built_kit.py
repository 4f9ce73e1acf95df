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
    test = next(i for i, text in enumerate(shown) if text.startswith("In pairs: write"))
    assert "sum to" not in "".join(shown[:test])


def test_the_single_lecture_shows_softmax_only_after_the_activity_and_has_an_ending(deck, needs):
    for page in ("02_softmax", "04_denominator"):
        needs(f"book/{page}")
    page = deck("single")
    titles = page.locator("h2").all_text_contents()
    assert titles.index("Two lines force the right denominator") < titles.index(
        "Exponentiate, then divide by the total"
    )
    assert "homework: 4.2, 2.3" in page.locator("section").last.text_content()


def test_a_lecture_says_where_each_part_ends_and_sets_its_reading(deck, needs):
    needs("book/10_other_hands")
    slides = deck("lecture-3").locator("section").all_text_contents()
    ends = {n: re.search(r"up to slide (\d+)", text) for n, text in enumerate(slides, 1)}
    starts = [n for n, end in ends.items() if end]
    assert [int(ends[n][1]) + 1 for n in starts] == [*starts[1:], len(slides)]
    assert "Read chapter 10." in slides[-1]


@pytest.fixture(params=["file", "http"])
def speaker(request, visit, served):
    """Open a deck and its speaker's window. Give the projector, the window, and its own deck."""

    def speaker(name):
        root = KIT.as_uri() if request.param == "file" else f"{served}/kit"
        if request.param == "http" and not with_solutions():
            pytest.skip("this edition does not publish its decks")
        page = visit(f"slides/{name}", 1024, root=root)
        page.evaluate("ready")
        with page.expect_popup() as opened:
            page.keyboard.press("s")
        window = opened.value
        window.set_viewport_size({"width": 1400, "height": 900})
        copy = window.frame_locator("#current-slide iframe")
        expect(copy.locator(".reveal.ready")).to_be_attached(timeout=30_000)
        return page, window, copy

    return speaker


def test_the_speakers_window_shows_the_slides_own_notes_with_their_formulas(speaker, needs):
    needs("book/01_sigmoid")
    page, window, _ = speaker("01_sigmoid")
    go_to(page, "h2:has-text('turns a score')")
    notes = window.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("Answers. At 0 the odds are 1 to 1")
    expect(notes.locator("mjx-container")).to_have_count(0)
    base, exponent = (part.bounding_box() for part in notes.locator("msup > *").all()[:2])
    assert exponent["x"] >= base["x"] + base["width"] - 1
    assert exponent["y"] < base["y"]


@pytest.mark.parametrize(
    ("name", "figure", "act"),
    [
        ("02_softmax", "live-softmax", lambda figure: figure.locator("[name=z0]").fill("6")),
        ("04_denominator", "live-denominator", lambda figure: figure.locator("#step").click()),
        ("08_mnist", "live-digit", lambda figure: figure.locator("#pad").click()),
        ("B_next_letter", "live-letters", lambda figure: figure.get_by_text("Sample a").click()),
    ],
)
def test_a_live_figure_follows_its_copy_in_the_other_window(speaker, needs, name, figure, act):
    needs(f"book/{name}")
    page, _, copy = speaker(name)
    go_to(page, figure)
    projected, own = page.locator(figure), copy.locator(figure)
    start = projected.locator("[role=status]").text_content()
    act(own)
    expect(projected.locator("[role=status]")).not_to_have_text(start)
    expect(own.locator("[role=status]")).to_have_text(
        projected.locator("[role=status]").text_content()
    )
    projected.get_by_role("button", name=re.compile("Reset|Clear")).click()
    expect(own.locator("[role=status]")).to_have_text(re.compile(f"{re.escape(start)}|Blank"))


def test_the_guide_links_to_every_deck(visit):
    links = visit("book/instructors").locator("#kit-downloads a[href*='slides/']")
    assert links.count() == len(DECKS) > len(lectures())
    for name, lecture in lectures().items():
        plan = links.page.locator("section section", has_text=f"{lecture.title} (").last
        expect(plan.locator(f"a[href$='/{name}.html']")).to_have_count(int(lecture.in_guide))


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

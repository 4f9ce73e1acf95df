import re

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tools.contents import all_chapters
from tools.exercises import exercises
from tools.kit.handouts import run_solved, student_version
from tools.kit.markup import derivation
from tools.kit.outline import slides
from tools.lectures import lectures
from tools.markdown import split_at_comments
from tools.notebooks import read
from tools.paths import BOOK
from tools.slide_comments import slide_in

each_chapter = pytest.mark.parametrize("path", all_chapters(), ids=lambda path: path.stem)


def scripts_in(path):
    text = "\n\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    return filter(None, map(slide_in, split_at_comments(text)[1::2]))


def outline(*texts):
    return slides(new_notebook(cells=[new_markdown_cell(text) for text in texts]))


@each_chapter
def test_students_get_the_exercises_but_no_solution_or_slide(path):
    handout = "\n".join(cell.source for cell in student_version(path).cells)
    assert "<!--" not in handout
    for exercise in exercises(read(path)):
        assert (exercise.starter.source in handout) != exercise.is_private
        assert exercise.solution_code not in handout


def test_a_wrong_printed_solution_stops_the_kit():
    notebook = read(BOOK / "02_softmax.ipynb")
    first = exercises(notebook)[0]
    first.solution.source = "```python\nanswer = [1, 2, 5]\n```"
    notebook.cells = [notebook.cells[1], *first.cells]
    with pytest.raises(ValueError, match="denominator is wrong"):
        run_solved(notebook, "a wrong solution")


def test_a_slide_takes_what_follows_it_and_the_prose_becomes_its_notes():
    found = outline(
        "$$\nearly\n$$\n\n<!-- slide a: First\nFew words.\n@pause\n@formula\n-->\n\nLong prose.",
        "$$\nnext\n$$\n\n<!-- slide b: Second\n@formula 1.2\n-->\n\nMore.",
        "$$\nskipped\n$$\n\n$$\nnumbered \\tag{1.2}\n$$",
    )
    assert re.search(r"Few words.*fragment.*next", found["a"].body, re.DOTALL)
    assert ["prose" in part for part in found["a"]] == [False, False, True]
    assert "More" not in found["a"].notes
    assert "numbered" in found["b"].body
    with pytest.raises(ValueError, match="'c' asks for @figure"):
        outline("<!-- slide c: Third\n@figure\n-->")


def test_a_slides_own_notes_replace_the_prose_and_a_word_picks_what_it_shows():
    comment = "<!-- slide a: First\n@list pears\n@notes\nSay this.\n\nThen @this.\n-->"
    slide = outline(f"{comment}\n\nProse.\n\n- apples\n\nMore.\n\n- pears")["a"]
    assert slide.notes == "Say this.\n\nThen @this.\n"
    assert "pears" in slide.body
    assert not re.search("apples|Say", slide.body)


@each_chapter
def test_each_of_our_slides_has_notes_that_answer_its_question(path):
    if re.match(r"1[1-9]|[2-9]\d", path.name):
        pytest.skip("an instructor's own slides may take the prose as their notes")
    for name, script in scripts_in(path):
        shown, _, notes = script.partition("@notes")
        assert len(notes.split()) > 8, name
        if re.search(r"\?|@live|In pairs", shown):
            assert "**Answer" in notes, name


def test_a_derivation_breaks_only_at_its_own_equals_signs():
    lines = derivation("$$\nP(y = 1) = \\sum_{j=0} [k = y] = c. \\tag{1.1}\n$$")
    assert re.findall(r"\{\}(.*?)\\\)", lines) == ["P(y = 1) ", "= \\sum_{j=0} [k = y] ", "= c"]
    assert lines.count("fragment") == 1


@each_chapter
def test_a_slide_has_few_words(path):
    for name, script in scripts_in(path):
        shown = script.partition("@notes")[0]
        assert len(re.sub(r"\$.*?\$|@.*", "", shown).split()) <= 50, name


@pytest.mark.parametrize("name", lectures())
def test_a_lecture_allows_about_two_minutes_a_slide(name):
    for part in lectures()[name].parts:
        assert part.is_hands_on or 1.5 <= part.minutes / len(part.slides) <= 2.5, part.do

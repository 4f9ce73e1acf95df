import pytest
from pypdf import PdfReader

from tools.notebooks import KIT, chapters, read, title

pytestmark = pytest.mark.skipif(not (KIT / "figures.zip").exists(), reason="make kit has not run")


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_deck_is_linked_works_offline_and_renders_its_mathematics(visit, path):
    page = visit(f"kit/slides/{path.stem}")
    page.evaluate("ready")
    assert page.locator("mjx-container").count() > 0
    assert page.locator("mjx-merror").count() == 0
    assert not any("$" in text for text in page.locator("p, li").all_text_contents())
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == 1


def test_the_guide_links_to_the_kit(visit):
    assert visit("book/instructors").locator("#kit-downloads a").count() == 5 + len(chapters())


def test_the_pdf_has_no_raw_tex():
    text = "".join(page.extract_text() for page in PdfReader(KIT / "book.pdf").pages)
    assert "Takeaways" in text
    assert "\\frac" not in text


def test_the_pdfs_contents_give_the_right_pages():
    pdf = PdfReader(KIT / "book.pdf")
    contents = pdf.pages[0].extract_text().splitlines()
    for path in chapters():
        name = title(read(path))
        number = int(next(line for line in contents if f". {name} " in line).split()[-1])
        assert f". {name}\n" in pdf.pages[number - 1].extract_text()[:80]

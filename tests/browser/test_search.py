from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tools.contents import all_chapters


def results(visit, query):
    return visit("search", query=f"?q={quote(query)}").locator("#search-results li")


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("why subtract the max", "05_stability.html#subtract-the-maximum"),
        ("what is Aug", "01_sigmoid.html#logistic-regression"),
        ("exercise 4.2", "04_denominator.html#exercise-4-2-the-mistake-in-code-find-the-bug"),
        ("Why not squared error?", "06_cross_entropy.html#why-not-squared-error"),
        ("formula 6.6", "06_cross_entropy.html#the-gradient-for-all-images"),
        ("temperture", "02_softmax.html#temperature"),
        ("prepare_digits", "api.html#lecture_code.prepare_digits"),
    ],
)
def test_a_question_lands_on_its_section_with_a_clean_snippet(visit, needs, query, section):
    needs(f"book/{section.partition('.')[0]}")
    found = results(visit, query)
    expect(found.first.locator("a")).to_have_attribute("href", f"book/{section}")
    assert len(found.first.locator("p").inner_text()) > 20
    for text in found.all_inner_texts():
        assert not any(raw in text for raw in ("\\", "$", "import "))


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("my loss is nan", "#break-it"),
        ("loss not decreasing", "#all-the-weights"),
        ("loss won't go down", "#all-the-weights"),
        ("derivative of softmax", "#no-false-valleys"),
        ("numerical stability", "#subtract-the-maximum"),
        ("why exponential", "#why-the-exponential"),
        ("draw a digit", "#what-the-model-learned"),
        ("lambda", "#when-there-is-no-minimum"),
        ("σ", "#the-formula"),
        ("keepdims", "#many-examples-at-once"),
        ("knn", "#two-models"),
        ("accuracy stuck at 10%", "#train-on-everything"),
        ("probabilities don't sum to 1", "#many-examples-at-once"),
        ("how does a chatbot pick the next word", "B_next_letter.html"),
        ("why can't a linear model learn xor", "#no-straight-border-will-do"),
        ("RuntimeWarning: invalid value encountered in divide", "#break-it"),
        ("why is it called softmax", "#why-soft"),
        ("class imbalance", "#where-it-fails"),
        ("ModuleNotFoundError", "#reading-and-running"),
        ("formula A.2", "#backpropagation"),
    ],
)
def test_a_students_words_find_the_answer_first_or_second(visit, needs, query, section):
    for path in all_chapters():
        needs(f"book/{path.stem}")
    links = results(visit, query).locator("a").all()[:2]
    assert any(section in link.get_attribute("href") for link in links)


def test_every_glossary_word_lands_where_the_glossary_points(visit, served):
    page = visit("book/notation", root=served)
    links = page.eval_on_selector_all("#glossary td a", "all => all.map(a => [a.text, a.href])")
    assert links
    for names, section in links:
        for name in names.split(", "):
            page.goto(f"{served}/search.html?q={quote(name)}")
            assert page.locator("#search-results a").first.evaluate("a => a.href") == section, name


def test_a_query_stays_text(visit):
    page = visit("search", query="?q=" + quote("<video>"))
    expect(page.locator("#search-results")).to_contain_text("Nothing matches")
    expect(page.locator("video")).to_have_count(0)

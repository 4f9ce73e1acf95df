"""The API reference, as built, and the notation page's table of calls."""

import ast
import inspect
import re
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import special
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import add_dummy_feature

import lecture_code
from lecture_code import plots
from tools.contents import chapters
from tools.notebooks import read
from tools.paths import BOOK, SITE

CALLS = re.findall(r"^\| `(.*)` \| `(.*)` \|$", (BOOK / "notation.md").read_text("utf-8"), re.M)


@pytest.fixture(scope="module")
def page():
    if not SITE.exists():
        pytest.skip("Build the book first")
    return BeautifulSoup((SITE / "book/api.html").read_text("utf-8"), "html.parser")


def names_in_the_chapters():
    for path in chapters():
        code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("lecture_code"):
                yield from (f"{node.module}.{name.name}" for name in node.names)
        yield from (
            f"lecture_code.{name}" for name in re.findall(r"\b(?:plots|mistakes)\.\w+", code)
        )


def test_every_name_is_described_listed_and_works_as_spelled(page):
    described = {entry["id"] for entry in page.select("dt.sig[id]") if entry.find_next("dd").text}
    public = {f"lecture_code.{name}" for name in [*lecture_code.__all__, "SoftmaxRegression.score"]}
    modules = {name for name in public if inspect.ismodule(eval(name))}
    assert (public | set(names_in_the_chapters())) - modules <= described
    assert described <= {link["href"][1:] for link in page.select("nav.page-toc a")}
    for name in {name.rpartition(".")[0] for name in described} - {
        "lecture_code.SoftmaxRegression"
    }:
        subprocess.run([sys.executable, "-c", f"import lecture_code; {name}"], check=True)


@pytest.mark.parametrize("name", plots.__all__)
def test_a_plot_has_its_parameters_an_example_and_a_picture(page, name):
    entry = page.find(id=f"lecture_code.plots.{name}").find_next("dd")
    described = set(
        re.findall(r"\w+", " ".join(w.text for w in entry.select(".field-list strong")))
    )
    assert described == set(inspect.signature(getattr(plots, name)).parameters)
    assert f"plots.{name}(" in entry.select_one(".doctest").text
    assert len(entry.select("img")) == (name != "save")


@pytest.mark.parametrize(("ours", "theirs"), CALLS)
def test_our_call_and_theirs_agree(ours, theirs):
    rng = np.random.default_rng(0)
    names = {name: getattr(lecture_code, name) for name in lecture_code.__all__} | {
        "X": rng.normal(size=(30, 4)),
        "S": rng.normal(size=(30, 3)),
        "y": np.arange(30) % 3,
        "n": 30,
        "l2": 0.05,
        "special": special,
        "metrics": metrics,
        "add_dummy_feature": add_dummy_feature,
        "LogisticRegression": partial(LogisticRegression, tol=1e-10),
        "SoftmaxRegression": partial(lecture_code.SoftmaxRegression, tol=1e-10),
    }
    np.testing.assert_allclose(eval(ours, names), eval(theirs, names), atol=1e-4)

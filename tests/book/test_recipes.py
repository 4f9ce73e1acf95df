"""The guide's and the README's recipes, as printed. The files that they read are synthetic."""

import re

import numpy as np
import pandas as pd
import pytest
from idx_files import write_folder

from tools.markdown import code_blocks
from tools.paths import BOOK, ROOT

GUIDE = (BOOK / "instructors.md").read_text("utf-8")
README = (ROOT / "README.md").read_text("utf-8")
RECIPES = code_blocks(GUIDE.partition("## Recipes")[2]) + code_blocks(README)
TOPICS = {"None": "goal match team", "politics": "vote law party", "food": "café bread soup"}


def survey():
    rng = np.random.default_rng(0)
    label = np.repeat(["common", "None", "rare", "lone", ""], [300, 150, 20, 1, 3])
    size = rng.normal(size=len(label)) + 6 * (label == "None")
    colour = np.where(label == "rare", "red", rng.choice(["blue", "green", ""], len(label)))
    table = pd.DataFrame({"size": size.round(2).astype(str), "colour": colour, "label": label})
    table.loc[::40, "size"], table.loc[1::90, "size"], table.loc[5, "colour"] = "", "?", "once"
    return table


def messages():
    rng = np.random.default_rng(0)
    rows = [
        (", ".join([*rng.choice(words.split(), 3), *rng.choice(["the", "an", "was"], 3)]), topic)
        for topic, words in TOPICS.items()
        for _ in range(40)
    ]
    return pd.DataFrame([*rows, ("", "food"), ("no label", "")], columns=["text", "label"])


@pytest.fixture(scope="module")
def files(tmp_path_factory, mnist):
    folder, y = tmp_path_factory.mktemp("recipes"), np.uint8(mnist.y_train[:2000])
    images = np.uint8(np.round(255 * mnist.X_train[:2000])).reshape(-1, 28, 28)
    # As a spreadsheet saves them.
    for name, table in [("survey.csv", survey()), ("messages.csv", messages())]:
        table.to_csv(folder / name, index=False, encoding="utf-8-sig", lineterminator="\r\n")
    pixels = pd.DataFrame(images.reshape(-1, 784)).add_prefix("pixel")
    pd.concat([pd.Series(y, name="label"), pixels], axis=1).to_csv(
        folder / "train.csv", index=False
    )
    parts = {"x_train": images[500:], "y_train": y[500:], "x_test": images[:500], "y_test": y[:500]}
    np.savez(folder / "mnist.npz", **parts)
    (folder / "fashion").mkdir()
    write_folder(folder / "fashion", images, y)
    return folder


@pytest.fixture
def run(files, monkeypatch, capsys):
    def run(code):
        monkeypatch.chdir(files)
        exec(code, {})
        return capsys.readouterr().out

    return run


def reading(name):
    (code,) = (code for code in RECIPES if f'"{name}"' in code)
    return code


@pytest.mark.parametrize("code", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_runs_and_produces_something(code, run, files):
    before = set(files.iterdir())
    assert run(code) or set(files.iterdir()) - before


def test_the_table_keeps_its_rare_class_and_names_what_it_drops(run):
    printed = run(reading("survey.csv"))
    assert "too rare: {'lone': 1}\nread as categories: ['colour']" in printed
    recall = dict(re.findall(r"^ *(None|common|rare) +\S+ +(\S+)", printed, re.MULTILINE))
    assert len(recall) == 3
    assert min(map(float, recall.values())) > 0.9


def test_the_top_words_are_each_topics_own(run):
    top = dict(line.split(": ") for line in run(reading("messages.csv")).splitlines()[1:])
    assert {topic: set(words.split()[:3]) for topic, words in top.items()} == {
        topic: set(words.split()) for topic, words in TOPICS.items()
    }


@pytest.mark.parametrize("name", ["train.csv", "mnist.npz", "fashion"])
def test_images_are_read_with_their_own_labels(run, name):
    assert float(run(reading(name)).rstrip("%\n")) > 85

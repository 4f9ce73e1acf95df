"""What students install: in an imitation of Colab, and from student.zip's own steps."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tools import install
from tools.contents import chapters
from tools.exercises import all_exercises
from tools.homework.assignment import assignment
from tools.kit.handouts import write_student_folder
from tools.notebooks import read

COLAB_PYTHON = "3.13"
COLAB_PACKAGES = Path(__file__).with_name("colab.txt")
# Colab's kernel has loaded NumPy and Pillow before the first cell.
COLAB_START = """import sys, types
import matplotlib.pyplot
sys.modules["google.colab"] = types.ModuleType("google.colab")"""
RUN = """import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbclient.NotebookClient(notebook, timeout=600, allow_errors=True).execute()
nbformat.write(notebook, sys.argv[1])"""


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit") / "student"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(install, "repository_url", lambda: None)  # install this wheel, not main
        write_student_folder(folder)
    return folder


@pytest.fixture
def colab(environment, uv, handouts):
    """Run cells in a new Colab, and return their outputs. None may change a package's version."""
    python = environment(COLAB_PYTHON, "pip", "-r", COLAB_PACKAGES)

    def installed():
        packages = json.loads(uv("pip", "list", "--python", python, "--format=json"))
        return {(package["name"], package["version"]) for package in packages}

    def colab(cells):
        before, path = installed(), handouts / "running.ipynb"
        nbformat.write(new_notebook(cells=[new_code_cell(COLAB_START), *cells]), path)
        subprocess.run([python, "-c", RUN, path], cwd=handouts, check=True)
        assert before <= installed()
        return outputs_of(read(path))

    return colab


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def figures(outputs):
    return sum("image/png" in output.get("data", {}) for output in outputs)


def faults(outputs):
    return [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_student_notebook_runs_from_the_top_in_colab(colab, handouts, path):
    outputs = colab(read(handouts / path.name).cells)
    assert not faults(outputs)
    assert figures(outputs) == figures(outputs_of(read(path))) > 0


def test_the_homeworks_install_lines_work_in_colab(colab, handouts):
    (wheel,) = handouts.glob("*.whl")
    opening, *cells = assignment("homework1", all_exercises()[:2], wheel.name).cells
    (lines,) = re.findall(r"```text\n(.*?)```", opening.source, re.DOTALL)
    chart = "from lecture_code import plots\nplots.loss_curves([2, 1])"
    outputs = colab([new_code_cell(lines), *cells, new_code_cell(chart)])
    assert not faults(outputs)
    assert sum(out.get("text", "").count(": correct.") for out in outputs) == 2
    assert figures(outputs) == 1


def test_the_install_lines_refuse_rather_than_upgrade(colab):
    outputs = colab([new_code_cell(install.install_lines('"pillow>=12"'))])
    assert "conflict" in "".join(output.get("text", "") for output in outputs)


@pytest.mark.skipif(not shutil.which("bash"), reason="follows the steps for macOS and Linux")
def test_the_steps_in_student_zip(handouts):
    steps = re.findall(r"^    (.*)", (handouts / "README.txt").read_text("utf-8"), re.MULTILINE)
    script = " && ".join(steps[:3]) + " --version"
    # As on Debian, whose own Python refuses to install outside a virtual environment.
    subprocess.run(
        ["bash", "-c", f"export PIP_REQUIRE_VIRTUALENV=1; {script}"], cwd=handouts, check=True
    )
    code = "import lecture_code; lecture_code.load_mnist()"
    subprocess.run([handouts / ".venv/bin/python", "-c", code], cwd=handouts, check=True)

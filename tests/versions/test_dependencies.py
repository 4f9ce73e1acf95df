"""The package's own tests, on the oldest and the newest versions that it allows."""

import json
import subprocess
import tomllib

from tools.paths import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
FOR_TESTS = [
    "hatchling",
    "mdit-py-plugins",
    "mpmath",
    "nbval",
    "pandas",
    "pytest-xdist",
    "pyyaml",
    "scikit-image",
]
PACKAGE_TESTS = ["lecture_code", "tests", "--ignore=tests/book", "--ignore=tests/browser"]


def passes_its_tests(python):
    command = [python, "-m", "pytest", "--quiet", "--numprocesses=auto", *PACKAGE_TESTS]
    return subprocess.run(command, cwd=ROOT).returncode == 0


def test_the_floors(environment):
    floors = [requirement.replace(">=", "==") for requirement in PROJECT["dependencies"]]
    oldest = PROJECT["requires-python"].removeprefix(">=")
    assert passes_its_tests(environment(oldest, "--editable", ROOT, *floors, *FOR_TESTS))


def test_the_newest_releases_under_the_newest_python(environment, uv):
    pythons = json.loads(uv("python", "list", "--only-installed", "--output-format=json"))
    newest = max(pythons, key=lambda python: list(python["version_parts"].values()))
    assert passes_its_tests(environment(newest["path"], "--editable", ROOT, *FOR_TESTS))

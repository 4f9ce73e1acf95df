"""A course's folder, as nbgrader lays it out."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

CONFIG = "nbgrader_config.py"
_NEW_CONFIG = '''"""nbgrader's settings. It reads this file when it is run in the same folder."""

c = get_config()
c.CourseDirectory.course_id = "softmax"
# Seconds for each cell. An endless loop is then stopped, and loses only its own points.
c.Execute.timeout = 15
'''
_CONFIGURE = """
# Keep these lines last. They take the grading steps from the project, so that those stay current.
from tools.homework.grading import configure

configure(c)
"""


def write_config(course: Path) -> None:
    """Start the course's settings, or bring those of an earlier release up to date."""
    path = course / CONFIG
    text = path.read_text("utf-8") if path.exists() else _NEW_CONFIG
    if "tools.homework.grading" not in text:
        path.write_text(text + _CONFIGURE, "utf-8")


def notebook_in(course: Path, step: str, assignment: str) -> Path:
    """``step`` is "source", "release", or a student's folder such as "submitted/ann"."""
    return course / step / assignment / f"{assignment}.ipynb"


def nbgrader(course: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    # nbgrader calls other programs by name, so it needs this environment's on the PATH.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    return subprocess.run(
        [sys.executable, "-m", "nbgrader", *arguments],
        cwd=course,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )

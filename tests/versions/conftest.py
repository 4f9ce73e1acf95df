import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def uv():
    """Run uv, which finds Pythons on PATH and in pyenv, and downloads one that is missing."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    path = os.pathsep.join([*os.get_exec_path(), *map(str, pyenv.glob("versions/*/bin"))])

    def uv(*arguments):
        command = [sys.executable, "-m", "uv", *map(str, arguments)]
        return subprocess.check_output(command, env=os.environ | {"PATH": path}, text=True)

    return uv


@pytest.fixture(scope="session")
def environment(uv, tmp_path_factory):
    """Make a virtual environment with these packages, and return its Python."""

    def environment(version, *packages):
        folder = tmp_path_factory.mktemp("environment")
        uv("venv", "--no-project", "--python", version, folder)
        python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        uv("pip", "install", "--python", python, *packages)
        return python

    return environment

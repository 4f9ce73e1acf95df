"""The project's one public address, and the ways to open its notebooks from there."""

import os
import re
import shutil
import subprocess

from .contents import chapters, with_solutions
from .paths import ROOT

BRANCH = "main"
COLAB_BRANCH = "colab-notebooks"  # written by .ci/publish-colab
BINDER = "https://mybinder.org"
COLAB = "https://colab.research.google.com"
_GITHUB = re.compile(
    r"(?:(?:https|ssh|git)://)?(?:[^@/]+@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


def repository_url() -> str | None:
    """Take BOOK_REPOSITORY_URL, or GitHub Actions' repository, or the remote called origin."""
    if setting := os.environ.get("BOOK_REPOSITORY_URL"):
        url = _github_url(setting)
        if not url:
            raise ValueError("BOOK_REPOSITORY_URL must look like https://github.com/OWNER/NAME")
        return url
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return _github_url(f"github.com/{name}")
    if not shutil.which("git"):
        return None
    command = ["git", "config", "--get", "remote.origin.url"]
    return _github_url(subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout)


def _github_url(address: str) -> str | None:
    """Return the plain web address, without any user name or token."""
    match = _GITHUB.fullmatch(address.strip())
    return f"https://github.com/{match[1]}" if match else None


def binder_sentence() -> str:
    if not (url := repository_url()):
        return ""
    if not with_solutions():
        return "To run a chapter with nothing to install, open it in Colab with its rocket button."
    name, first = url.removeprefix("https://github.com/"), chapters()[0].name
    return (
        "To run them with nothing to install, "
        f"[open the book in Binder]({BINDER}/v2/gh/{name}/{BRANCH}?urlpath=lab/tree/book/{first}), "
        "or choose Binder or Colab under the rocket button at the top of a chapter."
    )

"""The instructors' guide, with its lesson plans, for an edition whose site leaves it out."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

from .. import edition
from ..assets import MATHJAX_CONFIG, MATHJAX_SCRIPT
from ..contents import GUIDE
from ..paths import ROOT
from ..site.downloads import link_decks
from .markup import prose

_STYLE = """body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 sans-serif }
table { border-collapse: collapse } th, td { padding: 0.3em 0.6em; border-bottom: 1px solid #bbb }
pre { padding: 0.5em; overflow: auto; background: #f5f5f5 }"""


def write_guide(path: Path) -> None:
    text = edition.markdown((ROOT / f"{GUIDE}.md").read_text("utf-8"))
    body = BeautifulSoup(prose(text), "html.parser")
    link_decks(body, "")
    page = f"""<!doctype html><html lang="en"><meta charset="utf-8">
<title>Instructors' guide</title><style>{_STYLE}</style>
<script>MathJax = {json.dumps(MATHJAX_CONFIG)}</script>
<script src="slides/{MATHJAX_SCRIPT}"></script>{body}</html>"""
    path.write_text(page, "utf-8")

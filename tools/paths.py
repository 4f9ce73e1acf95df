from pathlib import Path

ROOT = Path(__file__).parent.parent
BOOK = ROOT / "book"
SITE = ROOT / "_build" / "html"
KIT = ROOT / "_build" / "kit"

"""The two kinds of exercise, and how a wrong answer is matched to a known mistake."""

from .case import Case
from .code import Code
from .pencil import Pencil
from .values import Function, Judgement

__all__ = ["Case", "Code", "Function", "Judgement", "Pencil"]

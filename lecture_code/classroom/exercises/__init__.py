"""What each exercise's answer is checked against. The wording is in the notebooks."""

from ..marking import Code, Pencil
from . import evaluation, probabilities, shift, training

EXERCISES: dict[str, Pencil | Code] = (
    probabilities.EXERCISES | training.EXERCISES | evaluation.EXERCISES | shift.EXERCISES
)

"""The forms in which people hand over curves, labels and names."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Integers

#: One list of numbers, or several by name.
Series = Mapping[str, ArrayLike] | ArrayLike
Names = Iterable[object] | None


def named(series: Any) -> dict[str, Any]:
    """A DataFrame's columns count as named series."""
    if isinstance(series, Mapping) or hasattr(series, "columns"):
        return {str(name): values for name, values in series.items()}
    return {"": series}


def as_text(names: Iterable[object]) -> list[str]:
    """Keep Matplotlib from reading a name with dollar signs as mathematics."""
    return [str(name).replace("$", r"\$") for name in names]


def classes_of(y: ArrayLike, count: int, class_names: Names) -> tuple[Integers, list[str]]:
    """Return each label's class number, and the names of the ``count`` classes.

    Classes are in sorted order, as a model's ``classes_`` are. If some are missing from
    ``y``, its labels must be among the names, or else be class numbers.
    """
    found, positions = np.unique(np.asarray(y), return_inverse=True)
    labels, names = found.tolist(), None if class_names is None else list(class_names)
    if names is not None and len(names) != count:
        raise ValueError(f"there are {count} classes, but {len(names)} class names")
    if len(labels) == count:
        return positions, as_text(labels if names is None or set(names) == set(labels) else names)
    for known in filter(None, [names, list(range(count))]):
        if set(labels) <= set(known):
            numbers = np.array([known.index(label) for label in labels], int)
            return numbers[positions], as_text(names or known)
    raise ValueError(
        f"cannot match the labels {labels[:10]} to {count} classes. Pass class_names=model.classes_"
    )

"""The forms in which people hand over curves and names."""

from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import ArrayLike

#: One list of numbers, or several by name.
Series = Mapping[str, ArrayLike] | ArrayLike


def named(series: Any) -> dict[str, Any]:
    """A DataFrame's columns count as named series."""
    if isinstance(series, Mapping) or hasattr(series, "columns"):
        return {str(name): values for name, values in series.items()}
    return {"": series}


def as_text(names: Iterable[object]) -> list[str]:
    """Keep Matplotlib from reading a name with dollar signs as mathematics."""
    return [str(name).replace("$", r"\$") for name in names]

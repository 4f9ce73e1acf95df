"""Plain data as JSON. The grader reads a student's results in no other form."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

_CONTAINERS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set}


def encode(value: Any, refer: Callable[[Any], int]) -> Any:
    """``refer`` gives a number to anything that is not plain data, such as a function."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if value is ...:
        return {"ellipsis": None}
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufU":
        parts = [value.ravel().tolist(), value.dtype.str, value.shape]
        return {"array" if isinstance(value, np.ndarray) else "scalar": parts}
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, dict):
        return {"dict": [encode(item, refer) for item in value.items()]}
    for name, kind in _CONTAINERS.items():
        if isinstance(value, kind):
            return {name: [encode(item, refer) for item in value]}
    if isinstance(value, np.ndarray):
        return encode(value.tolist(), refer)
    return {"object": refer(value)}


def decode(data: Any, dereference: Callable[[int], Any]) -> Any:
    if not isinstance(data, dict):
        return data
    ((kind, parts),) = data.items()
    if kind == "ellipsis":
        return ...
    if kind == "object":
        return dereference(parts)
    if kind in ("array", "scalar"):
        values, dtype, shape = parts
        dtype = str if "U" in dtype else np.dtype(dtype).base
        array = np.array(values, dtype).reshape(shape)
        return array if kind == "array" else array[()]
    return (_CONTAINERS | {"dict": dict})[kind](decode(item, dereference) for item in parts)

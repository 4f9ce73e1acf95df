"""Share chunks of rows between the cores.

BLAS splits a tall, thin product badly and leaves ``exp`` to one core. So each thread
takes whole chunks, with BLAS held to one thread. Results come back in order, which
makes their sums the same for any number of cores.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import RLock
from typing import Any

from threadpoolctl import ThreadpoolController

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

# Below this many multiplications, handing work to a thread costs more than it saves.
SMALL_JOB = 4_000_000

# The BLAS limit is process-wide: overlapping users would restore each other's value.
_blas_limit_in_use = RLock()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def parallel_map(multiplications: int) -> Iterator[Mapper]:
    """Give a ``map`` that uses as many threads as BLAS was allowed."""
    with _blas_limit_in_use:
        threads = min((lib.num_threads for lib in _blas().lib_controllers), default=1)
        with _blas().limit(limits=1):
            if threads == 1 or multiplications < SMALL_JOB:
                yield map
            else:
                with ThreadPoolExecutor(threads) as pool:
                    yield pool.map


def row_chunks(n_rows: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size)]

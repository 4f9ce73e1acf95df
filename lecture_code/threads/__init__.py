"""Share chunks of rows between the cores.

BLAS splits a tall, thin product badly and leaves ``exp`` to one core. So each thread
takes whole chunks, with BLAS held to one thread. Results come back in order, which
makes their sums the same for any number of cores.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], list[Any]]

# Below this many multiplications, handing work to a thread costs more than it saves.
SMALL_JOB = 4_000_000


def serial_map(work: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    return [work(item) for item in items]


@contextmanager
def parallel_map(multiplications: int) -> Iterator[Mapper]:
    """Give a ``map`` that uses as many threads as BLAS was allowed."""
    if sys.platform == "emscripten":  # a web page has no threads, and no threadpoolctl
        yield serial_map
        return
    from .blas import single_threaded_blas

    with single_threaded_blas() as threads:
        if threads == 1 or multiplications < SMALL_JOB:
            yield serial_map
            return
        with ThreadPoolExecutor(threads - 1) as pool:
            yield partial(_share, pool, threads - 1)


def _share(
    pool: ThreadPoolExecutor, helpers: int, work: Callable[[Any], Any], items: Iterable[Any]
) -> list[Any]:
    """The caller works too: waking it for each result would cost a tenth of the time."""
    waiting = deque(enumerate(items))
    results: list[Any] = [None] * len(waiting)

    def drain() -> None:
        while True:
            try:
                index, item = waiting.popleft()
            except IndexError:
                return
            results[index] = work(item)

    futures = [pool.submit(drain) for _ in range(min(helpers, len(waiting) - 1))]
    drain()
    for future in futures:
        future.result()
    return results


def row_chunks(n_rows: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size)]

"""Share chunks of rows between the cores.

BLAS splits a tall, thin product badly and leaves ``exp`` to one core. So each thread
takes whole chunks, with BLAS held to one thread. Results come back in order, which
makes their sums the same for any number of cores.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from threading import RLock
from typing import Any

from threadpoolctl import ThreadpoolController

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], list[Any]]

# Below this many multiplications, handing work to a thread costs more than it saves.
SMALL_JOB = 4_000_000


class _BlasLimit:
    """BLAS's limit is process-wide, so its users take turns."""

    turn = RLock()
    #: How many threads BLAS had before the present user, if there is one.
    threads_before: int | None = None


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _blas_threads() -> int:
    return min((lib.num_threads for lib in _blas().lib_controllers), default=1)


def _forget_other_threads() -> None:
    """A forked child has none of the threads that would have given the limit back."""
    if _BlasLimit.threads_before is not None:
        _blas().limit(limits=_BlasLimit.threads_before)
    _BlasLimit.turn, _BlasLimit.threads_before = RLock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_other_threads)


def serial_map(work: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    return [work(item) for item in items]


@contextmanager
def parallel_map(multiplications: int) -> Iterator[Mapper]:
    """Give a ``map`` that uses as many threads as BLAS was allowed."""
    with _BlasLimit.turn, ExitStack() as stack:
        threads = _blas_threads()
        stack.callback(setattr, _BlasLimit, "threads_before", _BlasLimit.threads_before)
        _BlasLimit.threads_before = threads
        stack.enter_context(_blas().limit(limits=1))
        # threadpoolctl ignores us while another thread holds a limit. BLAS then keeps its
        # own threads, and ours would fight them.
        if threads == 1 or multiplications < SMALL_JOB or _blas_threads() > 1:
            yield serial_map
        else:
            yield partial(_share, stack.enter_context(ThreadPoolExecutor(threads - 1)), threads - 1)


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

"""Holding BLAS to one thread. Its limit is process-wide, so those who set it take turns."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import RLock

from threadpoolctl import ThreadpoolController


class _Limit:
    turn = RLock()
    #: How many threads BLAS had before the present user, if there is one.
    threads_before: int | None = None


@contextmanager
def single_threaded_blas() -> Iterator[int]:
    """Hold BLAS to one thread, and give the number that the caller may use in its place."""
    with _Limit.turn, ExitStack() as stack:
        threads = _blas_threads()
        stack.callback(setattr, _Limit, "threads_before", _Limit.threads_before)
        _Limit.threads_before = threads
        stack.enter_context(_blas().limit(limits=1))
        # threadpoolctl ignores us while another thread holds a limit. BLAS then keeps its
        # own threads, and more would only compete with them.
        yield threads if _blas_threads() == 1 else 1


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _blas_threads() -> int:
    return min((lib.num_threads for lib in _blas().lib_controllers), default=1)


def _forget_other_threads() -> None:
    """A forked child has none of the threads that would have given the limit back."""
    if _Limit.threads_before is not None:
        _blas().limit(limits=_Limit.threads_before)
    _Limit.turn = RLock()
    _Limit.threads_before = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_other_threads)

"""Clocks."""

import time
from collections.abc import Callable

#: Linux's record of a process's peak memory. ru_maxrss would include its parent's.
PRINT_PEAK_MB = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024)"


def best_time(run: Callable[[], object], at_least: int = 3) -> float:
    """Return the fastest of several runs, repeating a quick one for half a second."""
    times: list[float] = []
    time.sleep(0.2)  # lets the last library's threads stop spinning
    while len(times) < at_least or sum(times) < 0.5:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def duration(seconds: float) -> str:
    if seconds >= 0.1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.3g} µs"

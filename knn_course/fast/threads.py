"""Work done a block of rows at a time, so that the cache stays warm and threads can share it."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

Part = TypeVar("Part")
T = TypeVar("T")
CACHE = 2**16  # this many floats fit in a core's cache, with room for a few temporaries
SMALL_PRODUCT = 500_000  # multiplications; past this, NumPy starts threads that compete with ours
MOST_THREADS = 4  # each thread holds a block, so more would cost memory
_in_a_thread = ContextVar("in_a_thread", default=False)


def thread_count() -> int:
    """As many threads as this process has cores, unless OMP_NUM_THREADS asks for fewer."""
    if sys.platform == "emscripten":  # Python in a browser cannot start one
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(cores or 1, int(asked) if asked.isdecimal() else MOST_THREADS, MOST_THREADS) or 1


def blocks(count: int, size: int) -> list[slice]:
    """Slices that cut range(count) into pieces of `size`, or of 1 if that is less.

    >>> blocks(5, 2)
    [slice(0, 2, None), slice(2, 4, None), slice(4, 5, None)]
    """
    size = max(size, 1)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def run(work: Callable[[Part], T], parts: list[Part], threaded: bool = True) -> list[T]:
    """The result of `work` on each part. NumPy computes without Python's lock, so threads help."""
    if not threaded or len(parts) < 2 or _in_a_thread.get() or (threads := thread_count()) == 1:
        return [work(part) for part in parts]
    context = copy_context()  # the caller's settings, such as np.errstate
    context.run(_in_a_thread.set, True)  # so that the work starts no threads of its own
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(lambda part: context.copy().run(work, part), parts))

"""Long runs: spreading them over workers, showing progress, and stopping at Ctrl-C."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

Item = TypeVar("Item")
Returned = TypeVar("Returned")

_PIECES_AHEAD_PER_CORE = 4


def results_in_order(
    executor: Executor, work: Callable[[Item], Returned], items: Iterable[Item], ahead: int
) -> Generator[Returned, None, None]:
    """``executor.map`` that submits only so far ahead, and cancels the rest when closed."""
    waiting: deque[Future[Returned]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(work, item))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def in_pieces(
    work: Callable[[slice], object],
    rows: int,
    size: int,
    advance: Callable[[int], None] | None = None,
    stop: Callable[[], None] | None = None,
) -> None:
    """Do the work on each run of ``size`` rows, in a thread for each core.

    ``advance`` is told how many rows each piece had. ``stop`` is called on leaving, to cut short the
    pieces that have begun.
    """
    if 0 < rows <= size and stop is None:  # one piece needs no thread
        work(slice(0, rows))
        return
    pieces = (slice(start, start + size) for start in range(0, rows, size))
    with ThreadPoolExecutor(cores()) as pool, ExitStack() as on_leaving:
        if stop:
            on_leaving.callback(stop)
        results = results_in_order(pool, work, pieces, _PIECES_AHEAD_PER_CORE * cores())
        on_leaving.callback(results.close)
        for start, _ in zip(range(0, rows, size), results, strict=True):
            if advance:
                advance(min(size, rows - start))


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

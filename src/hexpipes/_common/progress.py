"""Progress bars, for the extras that take a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

_SECONDS_BEFORE_A_BAR = 2


def progress_bar(total: float | None, unit: str, show: bool, **options: Any) -> "tqdm[Any]":
    """A bar that appears only in a terminal or a notebook, and only if the work takes a while."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    is_watched = in_notebook or (sys.stderr is not None and sys.stderr.isatty())
    disable = not (show and is_watched)
    return tqdm(total=total, unit=unit, delay=_SECONDS_BEFORE_A_BAR, disable=disable, **options)


@contextmanager
def share_done(
    title: str, progress: bool | Callable[[float], object]
) -> Iterator[Callable[[float], object]]:
    """A function to tell how much of the work is done: the user's own, or one that draws a bar."""
    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with progress_bar(1000, "", progress is True, desc=title, bar_format=layout) as bar:
        yield (
            progress
            if callable(progress)
            else lambda share: bar.update(round(1000 * share) - bar.n)
        )

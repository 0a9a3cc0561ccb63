"""Progress bars, for the extras that take a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from hexpipes._common.extras import is_installed

_SECONDS_BEFORE_A_BAR = 2

#: Counts that many more steps as done. It may also be given a text to show beside the bar.
Advance = Callable[..., None]


@contextmanager
def progress_bar(total: float | None, unit: str, show: bool, **options: Any) -> Iterator[Advance]:
    """A bar that appears only in a terminal or a notebook, and only if the work takes a while."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    is_watched = in_notebook or (sys.stderr is not None and sys.stderr.isatty())
    if not (show and is_watched and is_installed("tqdm")):
        yield lambda *_: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, delay=_SECONDS_BEFORE_A_BAR, **options) as bar:

        def advance(steps: int, status: str = "") -> None:
            bar.set_postfix_str(status, refresh=False)
            bar.update(steps)

        yield advance


@contextmanager
def share_done(
    title: str, progress: bool | Callable[[float], object]
) -> Iterator[Callable[[float], object]]:
    """A function to tell how much of the work is done: the user's own, or one that draws a bar."""
    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    shown = 0
    with progress_bar(1000, "", progress is True, desc=title, bar_format=layout) as advance:

        def show(share: float) -> None:
            nonlocal shown
            advance(steps := round(1000 * share) - shown)
            shown += steps

        yield progress if callable(progress) else show

"""Writing a season's CSV over an earlier one, which someone may have edited."""

import csv
import io
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import count

from hexpipes._common.files import write_bytes
from hexpipes._common.names import folded
from hexpipes._common.wording import printable, quoted
from hexpipes.cli.files import is_own
from hexpipes.errors import NotationError
from hexpipes.season.book import Scorebook
from hexpipes.season.own_csv import unguarded

_Row = tuple[str, ...]


def write_csv(path: str, book: Scorebook) -> None:
    """Write the season. An earlier one loses no row, and is copied first if a row changes."""
    # Without the mark at its start, Excel would take the file for Windows-1252.
    data = book.to_csv().encode("utf-8-sig", errors="backslashreplace")
    old = _rows_in(path) if is_own(path, "csv") else []
    new = _rows(io.StringIO(data.decode("utf-8-sig"), newline=""))
    _check_keeps_every_seat(path, old, new)
    unchanged = set(new)
    if changed := [row for row in old if row not in unchanged]:
        copy = next(name for n in count(1) if not os.path.lexists(name := f"{path}.{n}.bak"))
        shutil.copyfile(path, copy)
        news = (
            f"The row {_start(changed[0])} of {path} changes; the file as it was is {copy}. "
            "A correction lasts only if it is made in the sources."
        )
        print(printable(news), file=sys.stderr)
    write_bytes(path, data)


def _rows_in(path: str) -> list[_Row]:
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        try:
            return _rows(file)
        except csv.Error as error:
            raise NotationError(f"--csv would overwrite {path}, which is faulty: {error}") from None


def _rows(lines: Iterable[str]) -> list[_Row]:
    return [tuple(row) for row in csv.reader(lines) if any(row)]


def _check_keeps_every_seat(path: str, old: list[_Row], new: list[_Row]) -> None:
    seats_left = Counter(map(_seat, new))
    for row in old:
        seats_left[_seat(row)] -= 1
        if seats_left[_seat(row)] < 0:
            raise NotationError(
                f"--csv would overwrite {path}, and lose its row {_start(row)}",
                remedy="add that to the sources, give --csv another name, or delete the file",
            )


def _seat(row: _Row) -> tuple[str, ...]:
    """A row's game and player."""
    return tuple(folded(unguarded(text)) for text in row[:2])


def _start(row: _Row) -> str:
    return quoted(",".join(row[:3]))

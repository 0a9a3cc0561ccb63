"""What the device keeps: one text for each table, game or file, in a format of the library's.

Each has a key of its own, so that two tabs never write over each other's work.
"""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

#: A ``hexpipes.draft``, a scorebook's CSV, a ``hexpipes.game`` and a ``hexpipes.tranquility``.
TABLE, SHEET, GAME, CARDS = "table", "sheet", "game", "cards"
_ID_FORMAT = "%Y%m%d-%H%M%S-%f"


def date_in(label: str) -> str:
    """The date and any time with which it starts, as text that sorts, or else ``""``."""
    found = re.match(r"(\d{4}-\d\d-\d\d)(?!\d)(?:[ T](\d\d:\d\d))?", label)
    try:
        datetime.fromisoformat(found[1] if found else "")
    except ValueError:
        return ""
    return " ".join(found.groups(""))


class Item(NamedTuple):
    kind: str
    #: When it was begun.
    id: str
    #: What its format has no place for: a game's seed, or a table's variant and then any ``/date``.
    detail: str
    text: str

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.id}/{self.detail}"

    @property
    def when(self) -> str:
        day, time = self.id[:8], self.id[9:13]
        return f"{day[:4]}-{day[4:6]}-{day[6:]} {time[:2]}:{time[2:]}"


class Shelf:
    """A copy of the browser's storage, and the changes that the page has yet to make there."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self.writes: dict[str, str | None] = {}

    def take_changes(self, changes: Mapping[str, str | None]) -> None:
        """Those that another tab has made. ``None`` is a removal."""
        for key, text in changes.items():
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text

    def items(self, *kinds: str) -> list[Item]:
        """The oldest first."""
        parts = ((key.split("/", 2), text) for key, text in self._texts.items())
        found = [Item(*names, text) for names, text in parts if len(names) == 3]
        return sorted((item for item in found if item.kind in kinds), key=lambda item: item.id)

    def find(self, kind: str, item_id: str) -> Item | None:
        return next((item for item in self.items(kind) if item.id == item_id), None)

    def add(self, kind: str, detail: str, text: str) -> Item:
        now = datetime.now()
        while self.find(kind, now.strftime(_ID_FORMAT)):  # a browser's clock is coarse
            now += timedelta(microseconds=1)
        return self.put(Item(kind, now.strftime(_ID_FORMAT), detail, text))

    def put(self, item: Item) -> Item:
        before = self.find(item.kind, item.id)
        if before != item:
            self._texts[item.key] = self.writes[item.key] = item.text
        if before and before.key != item.key:
            self.remove(before)
        return item

    def remove(self, item: Item) -> None:
        del self._texts[item.key]
        self.writes[item.key] = None

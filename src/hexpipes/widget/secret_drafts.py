"""Drafts with coming tiles or hidden cards stay on the kernel's side, under a random ticket."""

import re
from pathlib import Path

import platformdirs

from hexpipes._common.files import write_bytes
from hexpipes.screens.screen import RefusedError

_MOST_KEPT = 200
_TICKET = re.compile(r"[0-9a-f]{32}")


def keep(ticket: str, draft: str) -> None:
    """Write the draft, and make room for it if it is a new one."""
    folder = _folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{ticket}.json"
    if not path.exists():
        newest_first = sorted(folder.glob("*.json"), key=lambda each: -each.stat().st_mtime)
        for old in newest_first[_MOST_KEPT - 1 :]:
            old.unlink(missing_ok=True)
    write_bytes(path, draft.encode())


def fetch(ticket: str) -> str:
    """The draft that was kept under the ticket."""
    path = _folder() / f"{ticket}.json"
    if not (_TICKET.fullmatch(ticket) and path.is_file()):
        raise RefusedError("that game is no longer on the computer that runs this notebook")
    return path.read_text(encoding="utf-8")


def _folder() -> Path:
    return platformdirs.user_state_path("hexpipes", appauthor=False) / "drafts"

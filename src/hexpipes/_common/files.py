"""Writing a file without risking what it holds."""

import errno
import os
import secrets
import shutil
import stat
from pathlib import Path

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a file. If that fails, what the file held before is still there."""
    if checked_path(path).exists() and not os.path.isfile(path):  # such as /dev/stdout
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".hexpipes.{secrets.token_hex(8)}")  # no other writer has this name
    try:
        # Replacing a file needs only its folder's permission, so ask for its own.
        if target.exists() and not (
            target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)
        ):
            raise OSError(errno.EACCES, "The file is write-protected")
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def checked_path(name: str | os.PathLike[str]) -> Path:
    """The name as a path, if a file could have it."""
    if "\0" in os.fspath(name):
        raise NotationError(f"{quoted(name)} cannot be a file's name, since it has a NUL in it")
    return Path(name)

"""Reading a file, and its bytes as text, strictly."""

import codecs
import json
import os
import re
from contextlib import suppress
from typing import BinaryIO

from hexpipes._common.files import checked_path
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError

MAX_FILE_SIZE = 50_000_000

_AS_XLSX = "save a spreadsheet as .xlsx or as CSV UTF-8"
#: How each kind of file begins, what it is, and what to do about it.
_NOT_TEXT = [
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp", "a picture", "type what it shows"),
    (rb"%PDF-", "a PDF document", "type what it shows"),
    (rb"PK\x03\x04", "a workbook or an archive", "hexpipes season reads an .xlsx workbook"),
    (rb"\xd0\xcf\x11\xe0", "an old or locked Office document", f"{_AS_XLSX}, with no password"),
]
_CONTROL_CHARACTER = re.compile("[\0-\x08]")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """What a file holds."""
    with checked_path(path).open("rb") as file:
        return read_stream(file)


def read_stream(file: BinaryIO) -> bytes:
    """What an open file holds."""
    data = file.read(MAX_FILE_SIZE + 1)
    if len(data) > MAX_FILE_SIZE:
        raise NotationError(f"the file is too long: the limit is {MAX_FILE_SIZE:,} bytes")
    return data


def decoded(data: bytes, encoding: str | None = None) -> str:
    """A file's text. By default it is UTF-8 or UTF-16."""
    for start, kind, remedy in _NOT_TEXT:
        if re.match(start, data, re.DOTALL):
            raise NotationError(f"the file is {kind}, and not text", remedy=remedy)
    try:
        if encoding:
            _check_is_not_unicode(data, encoding)
        text = data.decode(encoding or json.detect_encoding(data))
    except LookupError:
        raise NotationError(f"there is no encoding {quoted(encoding)}") from None
    except UnicodeError:
        if _CONTROL_CHARACTER.search(data[:4096].decode("latin-1")):
            raise NotationError("the file is binary, and not text", remedy=_AS_XLSX) from None
        raise NotationError(
            f"the file is not {encoding or 'UTF-8'} text",
            remedy="save it as UTF-8 (in Excel, as CSV UTF-8), or pass the encoding of the "
            "computer that saved it (encoding=, or --encoding). Windows has cp1252 in western "
            "Europe, and cp1250 in central Europe",
        ) from None
    if "\0\0" in text:
        raise NotationError("the file is binary, and not text", remedy=_AS_XLSX)
    return text


def _check_is_not_unicode(data: bytes, encoding: str) -> None:
    """One file of a folder may be Unicode already, and its accents would be garbled in silence."""
    if data.isascii() or codecs.lookup(encoding).name.startswith("utf"):
        return
    with suppress(UnicodeError):
        data.decode(json.detect_encoding(data))
        raise NotationError(
            f"the file is Unicode, not {encoding}",
            remedy="save any others as UTF-8, and give no encoding",
        )

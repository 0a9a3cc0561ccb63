"""Reading a file as text, strictly."""

import codecs
import json
import os
from typing import BinaryIO

from hexpipes._common.files import checked_path
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError

MAX_FILE_SIZE = 50_000_000
# How a ZIP archive begins, as .xlsx, .ods and .numbers are, and how an .xls does.
_WORKBOOK_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_file(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """The text of a file. By default it is UTF-8 or UTF-16."""
    with checked_path(path).open("rb") as file:
        return read_stream(file, encoding)


def read_stream(file: BinaryIO, encoding: str | None = None) -> str:
    """The text of an open file."""
    data = file.read(MAX_FILE_SIZE + 1)
    if len(data) > MAX_FILE_SIZE:
        raise NotationError(f"the file is longer than the limit of {MAX_FILE_SIZE:,} bytes")
    if data.startswith(_WORKBOOK_STARTS):
        raise NotationError("workbooks and archives are not read; save the sheet as CSV UTF-8")
    try:
        is_marked = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if encoding and is_marked and not codecs.lookup(encoding).name.startswith("utf"):
            raise NotationError(
                f"the file is Unicode, not {encoding}; save any others as UTF-8, and give no "
                "encoding"
            )
        return data.decode(encoding or json.detect_encoding(data))
    except LookupError:
        raise NotationError(f"there is no encoding {quoted(encoding)}") from None
    except UnicodeError:
        raise NotationError(
            f"the file is not {encoding or 'UTF-8'} text. Save it as UTF-8 (in Excel, as CSV "
            'UTF-8), or say what it is, as in encoding="cp1252" (--encoding cp1252)'
        ) from None

"""The rows of an ``.xlsx`` workbook's sheets."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any

from hexpipes._common.extras import require
from hexpipes._common.wording import printable
from hexpipes.errors import HexpipesError, NotationError
from hexpipes.geometry import Shape
from hexpipes.season.reading.fields import UNSAVED, field_of
from hexpipes.season.reading.sheet import MAX_FIELDS, Row, check_limit

MAX_UNPACKED_SIZE = 10_000_000


def is_workbook(data: bytes) -> bool:
    """Whether the file is a ZIP archive, as a workbook is."""
    return data.startswith(b"PK\x03\x04")


def sheets_in(data: bytes, shape: Shape) -> dict[str, list[Row]]:
    """The rows that hold anything, by their sheet's name."""
    try:
        _check_archive(data)
        require("excel", "openpyxl")
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it skips, and values need none of them.
            warnings.simplefilter("ignore")
            return _sheets(data, shape)
    except HexpipesError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        problem = f"the workbook is damaged: {printable(str(error)[:200])}"
        raise NotationError(problem, remedy="save it again, as .xlsx or as CSV UTF-8") from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename == "xl/workbook.xml" for part in parts):
        problem = "the file is an archive or a document, and not an .xlsx workbook"
        raise NotationError(problem, remedy="save a spreadsheet as .xlsx or as CSV UTF-8")
    # Pictures are never unpacked, and zipfile unpacks no more than a part says that it holds.
    size = sum(part.file_size for part in parts if not part.filename.startswith("xl/media/"))
    check_limit(size, MAX_UNPACKED_SIZE, "bytes in the unpacked workbook")


def _sheets(data: bytes, shape: Shape) -> dict[str, list[Row]]:
    # One pass gives either the formulas or their saved values, so only formulas cost a second.
    sheets: dict[str, dict[int, list[str]]] = {}
    formulas: dict[tuple[str, int], list[int]] = {}
    for name, number, cells in _rows(data, saved_values=False):
        if any(fields := ["" if c.value is None else field_of(c.value, shape) for c in cells]):
            sheets.setdefault(name, {})[number] = fields
        if columns := [column for column, cell in enumerate(cells) if cell.data_type == "f"]:
            formulas[name, number] = columns
    for name, number, cells in _rows(data, saved_values=True) if formulas else ():
        for column in formulas.get((name, number), ()):
            cell = cells[column]
            # A formula that gives empty text has no value either, but it keeps its type.
            is_unsaved = cell.value is None and cell.data_type != "str"
            sheets[name][number][column] = UNSAVED if is_unsaved else field_of(cell.value, shape)
    return {name: [*rows.items()] for name, rows in sheets.items()}


def _rows(data: bytes, saved_values: bool) -> Iterator[tuple[str, int, Any]]:
    from openpyxl import load_workbook

    size = 0
    with closing(load_workbook(BytesIO(data), read_only=True, data_only=saved_values)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state a wrong size.
            for number, cells in enumerate(sheet.iter_rows(), 1):
                size += len(cells) + 1
                check_limit(size, MAX_FIELDS, "fields")
                if cells:
                    yield sheet.title, number, cells

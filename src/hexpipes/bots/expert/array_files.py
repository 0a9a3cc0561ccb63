"""NumPy's ``.npz`` files, read so that a damaged one is refused before it can fill the memory."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hexpipes._common.files import write_bytes
from hexpipes.errors import NotationError

_MOST_HEADER_BYTES, _MOST_BYTES_PER_NUMBER = 1_024, 8


def write_arrays(path: str | os.PathLike[str], arrays: Mapping[str, Any]) -> None:
    """Save the arrays under exactly that name."""
    file = BytesIO()
    np.savez_compressed(file, **arrays)
    write_bytes(path, file.getvalue())


class ArrayFile:
    """An open file of arrays. It never runs code, and raises `NotationError` for any fault."""

    def __init__(self, file: BinaryIO) -> None:
        with _refused_as("it is no file of NumPy arrays"):
            self._archive = ZipFile(file)

    def read(self, name: str, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        """The array of that name, which must have that shape and only finite numbers."""
        with _refused_as(f"its array {name!r} is missing, damaged or of the wrong size"):
            stored = self._unpacked(name, _MOST_BYTES_PER_NUMBER * math.prod(shape))
            with np.errstate(over="ignore"):
                array = stored.astype(dtype, casting="same_kind")
            if array.shape != shape or not np.isfinite(array).all():
                raise ValueError(name)
            return array

    def read_bytes(self, name: str, limit: int) -> bytes:
        """The content of an array of at most about so many bytes."""
        with _refused_as(f"its array {name!r} is missing, damaged or too large"):
            return self._unpacked(name, limit).tobytes()

    def _unpacked(self, name: str, most_bytes: int) -> NDArray[Any]:
        entry = self._archive.getinfo(f"{name}.npy")
        # NumPy writes only these two methods, and zipfile unpacks the others without any limit.
        is_plain = entry.compress_type in (ZIP_STORED, ZIP_DEFLATED)
        if not is_plain or entry.file_size > _MOST_HEADER_BYTES + most_bytes:
            raise ValueError(name)
        with self._archive.open(entry) as packed:
            data = packed.read(entry.file_size)
        array: NDArray[Any] = np.lib.format.read_array(BytesIO(data), allow_pickle=False)
        return array


@contextmanager
def _refused_as(problem: str) -> Iterator[None]:
    try:
        yield
    except Exception:  # zipfile, zlib and NumPy raise a dozen kinds, and document few of them
        raise NotationError(problem) from None

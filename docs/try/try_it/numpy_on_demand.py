"""NumPy is large and slow to load, so it is fetched only when something imports it."""

import io
import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from hexpipes.screens.screen import RefusedError


class _Finder:
    """It is asked last, so only until NumPy is unpacked beside this package."""

    def __init__(self, fetch: Callable[[str], Any]) -> None:
        self._fetch = fetch

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == "numpy" else None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, _module: object) -> None:
        data = self._fetch("numpy.zip")
        if data is None:
            raise RefusedError("this needs one more download. Go online, and try again")
        ZipFile(io.BytesIO(data.to_bytes())).extractall(Path(__file__).parents[1])
        invalidate_caches()
        del sys.modules["numpy"]
        import_module("numpy")  # the import that is under way gives what this puts in its place


def install(fetch: Callable[[str], Any]) -> None:
    sys.meta_path.append(_Finder(fetch))

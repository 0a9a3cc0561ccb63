"""The way up from a scorebook to its readers, CSV and pictures, which are imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexpipes.season import own_csv as own_csv
    from hexpipes.season import pictures as pictures
    from hexpipes.season import reading as reading
else:

    def __getattr__(name: str) -> object:
        if name not in ("own_csv", "pictures", "reading"):
            raise AttributeError(name)
        return import_module(f"hexpipes.season.{name}")

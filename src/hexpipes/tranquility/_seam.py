"""The one way up from a value to its JSON and its picture, which are imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexpipes.tranquility import render as render
    from hexpipes.tranquility import saved as saved
else:

    def __getattr__(name: str) -> object:
        if name not in ("render", "saved"):
            raise AttributeError(name)
        return import_module(f"hexpipes.tranquility.{name}")

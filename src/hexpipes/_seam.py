"""The one way up from a value to its text, picture and JSON, which are imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexpipes import notation as notation
    from hexpipes import render as render
    from hexpipes import saved as saved
else:

    def __getattr__(name: str) -> object:
        if name not in ("notation", "render", "saved"):
            raise AttributeError(name)
        return import_module(f"hexpipes.{name}")

"""Describing a user's own rule or tag well enough to know it again."""

import re
from collections.abc import Mapping, Set
from enum import Enum
from numbers import Integral
from typing import Any

from hexpipes._saved import MAX_NESTING, Record
from hexpipes._value import Rule, settings
from hexpipes.errors import RulesError
from hexpipes.geometry import Shape
from hexpipes.tiles import Tile
from hexpipes.tileset import TileSet

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def describe(value: Any, depth: int = 0) -> object:
    """Plain data that is the same for equal values, in any process."""
    if depth > MAX_NESTING:
        raise RulesError(f"a rule's settings or a tag may nest at most {MAX_NESTING} levels deep")
    if isinstance(value, Enum):
        return {"custom": type(value).__name__, "name": value.name}
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float):
        return float(value) if value - value == 0 else {"custom": "float", "value": str(value)}
    if isinstance(value, Tile):
        value = str(value), value.tag
    if isinstance(value, tuple | list | range | Shape | TileSet):
        return [describe(item, depth + 1) for item in value]
    if isinstance(value, Mapping | Set):
        items = value.items() if isinstance(value, Mapping) else value
        described = sorted((describe(item, depth + 1) for item in items), key=repr)
        return {"custom": "dict" if isinstance(value, Mapping) else "set", "items": described}
    if hasattr(value, "tolist"):
        return describe(value.tolist(), depth + 1)
    return describe_object(value, depth)


def describe_object(value: Any, depth: int = 0) -> Record:
    """An object by its class's name and its settings."""
    # The module is left out: a script's classes live in __main__ one day and are imported the next.
    if callable(value) and hasattr(value, "__name__"):
        return {"custom": value.__name__}
    if not (own := settings(value)) and not isinstance(value, Rule):
        return {"custom": type(value).__name__, "value": _ADDRESS.sub("", repr(value))}
    described = {name: describe(own[name], depth + 1) for name in sorted(own)}
    return {"custom": type(value).__name__, "settings": described}

"""Describing a user's own rule or tag well enough to know it again."""

import dataclasses
import inspect
from collections.abc import Mapping, Set
from enum import Enum
from numbers import Integral
from typing import Any

import attrs

from hexpipes._common.envelope import Record
from hexpipes._common.rule import Rule, settings
from hexpipes.geometry import Shape
from hexpipes.tiles import Tile
from hexpipes.tileset import TileSet

_DEEPEST = 8


def describe(value: Any, depth: int = 0) -> object:
    """Plain data that is the same for equal values, in any process."""
    if isinstance(value, Enum):
        return {"custom": type(value).__name__, "name": value.name}
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float):
        return float(value) if value - value == 0 else {"custom": "float", "value": str(value)}
    if depth > _DEEPEST:
        return {"custom": type(value).__name__}
    if isinstance(value, Tile):
        value = str(value), value.tag
    if isinstance(value, tuple | list | Shape | TileSet):
        return [describe(item, depth + 1) for item in value]
    if isinstance(value, Mapping | Set):
        items = value.items() if isinstance(value, Mapping) else value
        described = sorted((describe(item, depth + 1) for item in items), key=repr)
        return {"custom": "dict" if isinstance(value, Mapping) else "set", "items": described}
    if inspect.isclass(value) or inspect.isroutine(value):
        return _describe_function(value, depth)
    if hasattr(value, "tolist"):  # a NumPy array or number
        return describe(value.tolist(), depth + 1)
    return describe_object(value, depth)


def describe_object(value: Any, depth: int = 0) -> Record:
    """An object by its class's name and its settings."""
    # No module: a script's classes live in __main__ one day and are imported the next.
    kind = type(value)
    if isinstance(value, Rule) or attrs.has(kind) or dataclasses.is_dataclass(kind):
        # A private attribute is taken for a memo, unless the constructor has its name.
        arguments = {name.lstrip("_") for name in inspect.signature(kind).parameters}
        described = {
            name: describe(setting, depth + 1)
            for name, setting in sorted(settings(value).items())
            if not name.startswith("_") or name.lstrip("_") in arguments
        }
        return {"custom": kind.__name__, "settings": described}
    is_value = any("__eq__" in vars(base) for base in kind.__mro__[:-1]) and " at 0x" not in repr(
        value
    )
    return {"custom": kind.__name__} | ({"value": repr(value)} if is_value else {})


def _describe_function(function: Any, depth: int) -> Record:
    # Not its code, which differs between versions of Python.
    bound = []
    if inspect.ismethod(function):
        bound = [function.__self__]
    elif inspect.isfunction(function):
        bound = [
            *(function.__defaults__ or ()),
            *inspect.getclosurevars(function).nonlocals.values(),
        ]
    return {"custom": function.__name__} | ({"with": describe(bound, depth + 1)} if bound else {})

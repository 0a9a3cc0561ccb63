"""All that a user's rule can read, so that a change to any of it can be noticed without asking it.

The walk follows attributes, items, classes, closures and the global variables that code names.
It gives up at anything whose changes it could not see, such as a file, an array or a user's module.
"""

import dis
import gc
import sys
from collections.abc import Hashable, Iterator
from functools import lru_cache
from types import CodeType, FunctionType, MethodDescriptorType, ModuleType
from typing import Any, NamedTuple

from hexpipes.board import Board
from hexpipes.geometry import Cell, Line, Shape
from hexpipes.tiles import Tile
from hexpipes.tileset import TileSet

# What is in these answers only to its arguments.
_PURE_PACKAGES = frozenset(
    {"abc", "attr", "attrs", "builtins", "collections", "contextlib", "dataclasses", "enum"}
    | {"fractions", "functools", "hexpipes", "itertools", "math", "operator", "statistics"}
    | {"typing"}
)
_WAYS_OUT = frozenset({"__import__", "eval", "exec", "globals", "input", "open"})
# From Python 3.14, a class has a function for its annotations, which leads to its __repr__.
_NO_PART_OF_PLAY = "__repr__", "__annotate_func__"
_UNCHANGING = Board, Cell, Line, Shape, Tile, TileSet
_UNSEEN = bytearray, memoryview
_IMMUTABLE_TYPE = 1 << 8  # CPython's flag
# More take as long to walk as the rule takes to ask.
_MOST_OBJECTS = 20_000


class Reach(NamedTuple):
    """What could be read at one moment."""

    #: Each is an object's ``id``, a place in it, and the ``id`` of what lies there.
    facts: frozenset[tuple[int, Hashable, int]]
    #: By ``id``. Holding them keeps those from being used again.
    objects: dict[int, object]


class _OutOfSightError(Exception):
    pass


def reach_of(root: object) -> Reach | None:
    """What the object leads to, or ``None`` if some of it could change unseen."""
    facts: set[tuple[int, Hashable, int]] = set()
    objects: dict[int, object] = {}
    to_visit = [root]
    while to_visit:
        if id(owner := to_visit.pop()) in objects:
            continue
        objects[id(owner)] = owner
        try:
            parts = dict(_parts(owner))
        except _OutOfSightError:
            return None
        if len(objects) + len(parts) > _MOST_OBJECTS:
            return None
        facts.add((id(owner), "size", len(parts)))
        facts.update((id(owner), place, id(part)) for place, part in parts.items())
        to_visit += parts.values()
    return Reach(frozenset(facts), objects)


def _parts(value: Any) -> Iterator[tuple[Hashable, object]]:
    """What the value holds, each with its place."""
    if isinstance(value, _UNSEEN):
        raise _OutOfSightError
    if isinstance(value, ModuleType):
        if not _is_pure(value.__name__):
            raise _OutOfSightError
    elif isinstance(value, FunctionType):
        yield from _function_parts(value)
    elif isinstance(value, type):
        yield from _class_parts(value)
    elif type(value) not in _UNCHANGING:
        yield "type", type(value)
        yield from enumerate(gc.get_referents(value))
        if isinstance(value, dict):  # its referents leave out keys that are text
            yield from ((("key", place), key) for place, key in enumerate(value))


def _function_parts(function: FunctionType) -> Iterator[tuple[Hashable, object]]:
    yield "closure", function.__closure__  # even a library's may wrap something of the user's
    if _is_pure(function.__globals__.get("__name__")):
        return
    yield "code", function.__code__
    yield "defaults", function.__defaults__
    yield "keyword defaults", function.__kwdefaults__
    yield "attributes", vars(function)
    for name in _global_names(function.__code__):
        if name in function.__globals__:
            yield ("global", name), function.__globals__[name]
        elif name in _WAYS_OUT:
            raise _OutOfSightError


def _class_parts(kind: type) -> Iterator[tuple[Hashable, object]]:
    # A class that is made by a call to `type` claims the module "abc", which does not have it.
    is_there = getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind
    if _is_pure(kind.__module__) and (is_there or kind.__flags__ & _IMMUTABLE_TYPE):
        return
    yield from enumerate(kind.__bases__)
    for name, member in vars(kind).items():
        if isinstance(member, MethodDescriptorType) and member.__objclass__ is kind:
            raise _OutOfSightError  # it is written in C
        # The rest is the bookkeeping of Python, attrs and dataclasses.
        is_method = isinstance(member, FunctionType) and name not in _NO_PART_OF_PLAY
        if is_method or not name.startswith(("__", "_abc_")):
            yield name, member


@lru_cache(maxsize=1024)
def _global_names(code: CodeType) -> frozenset[str]:
    names = set()
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            names.add(step.argval)
        elif step.opname == "IMPORT_NAME" and not _is_pure(step.argval):
            names.add("__import__")
    inner = [_global_names(each) for each in code.co_consts if isinstance(each, CodeType)]
    return frozenset(names.union(*inner))


def _is_pure(module: str | None) -> bool:
    return str(module).partition(".")[0].lstrip("_") in _PURE_PACKAGES

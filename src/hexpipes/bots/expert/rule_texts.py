"""The short texts that are written into a rule, some of which may be players' names.

A rule that looks for "red" seems fair at any table where nobody has that name.
"""

import gc
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from enum import EnumType
from itertools import chain, islice
from types import CodeType, FunctionType, ModuleType

_MOST_TEXTS, _LONGEST_TEXT, _MOST_OBJECTS = 32, 40, 2_000
_NOT_THE_USERS = {"hexpipes", "attr", *sys.stdlib_module_names}


def texts_in(rule: object) -> list[str]:
    """A breadth-first search from the rule, through what it holds and what its code reads."""
    queue = deque([rule])
    seen: dict[int, object] = {}
    texts: dict[str, None] = {}
    while queue and len(seen) < _MOST_OBJECTS and len(texts) < _MOST_TEXTS:
        value = queue.popleft()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        if not isinstance(value, str):
            queue.extend(islice(_parts_of(value), _MOST_OBJECTS))
        elif len(value) <= _LONGEST_TEXT:
            texts[value] = None
    return list(texts)


def _parts_of(value: object) -> Iterable[object]:
    if isinstance(value, Mapping):
        return chain(value, value.values())
    if isinstance(value, ModuleType):
        return ()
    if not isinstance(value, type | FunctionType):
        return gc.get_referents(value)  # its items or attributes, and its class
    if str(value.__module__).partition(".")[0] in _NOT_THE_USERS:
        return ()
    if isinstance(value, FunctionType):
        return _read_by(value)
    if isinstance(value, EnumType):
        return [value.__members__]
    members = [member for name, member in vars(value).items() if not name.startswith("__")]
    return [*members, *value.__bases__]


def _read_by(function: FunctionType) -> Iterator[object]:
    """The function's constants, and the variables that it takes from around it."""
    yield from function.__closure__ or ()
    yield from function.__defaults__ or ()
    codes = [function.__code__]
    for code in codes:  # a comprehension may have code of its own
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        yield from code.co_consts
        for name in code.co_names:
            yield (variable := function.__globals__.get(name))
            if isinstance(variable, ModuleType):  # as in config.GOALS
                yield from map(vars(variable).get, code.co_names)

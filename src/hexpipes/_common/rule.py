"""Value semantics for the rules that users write, whether with attrs, dataclasses or neither."""

from abc import ABC
from collections.abc import Hashable
from enum import Enum
from fractions import Fraction
from functools import cached_property
from types import MemberDescriptorType, NoneType
from typing import Any, Generic, TypeVar

import attrs

from hexpipes._common.rule_words import from_docstring

T = TypeVar("T")

_IMMUTABLE_TYPES = frozenset({bool, int, float, str, Fraction, NoneType})


@attrs.define(unsafe_hash=True)
class ByIdentity(Generic[T]):
    """A cache key for a value whose ``==`` is slow or a user's. It keeps its ``id`` in use."""

    identity: Hashable
    value: T = attrs.field(eq=False)


def settings(value: Any) -> dict[str, Any]:
    """The attributes that tell the object from others of its class."""
    kind = type(value)
    fields = {field.name: bool(field.eq) for field in getattr(kind, "__attrs_attrs__", ())}
    fields |= {name: f.compare for name, f in getattr(kind, "__dataclass_fields__", {}).items()}
    return {
        name: setting
        for name, setting in attributes(value).items()
        if fields.get(name, not _is_cache(kind, name))
    }


def attributes(value: object) -> dict[str, Any]:
    """All that the object holds, in its slots or its ``__dict__``."""
    state: Any = object.__getstate__(value)
    if isinstance(state, tuple):
        in_dict, in_slots = state
        return {**(in_dict or {}), **in_slots}
    return state or {}


def frozen_key(value: Any) -> Hashable | None:
    """A cache key that equal values share, or ``None`` unless the value is frozen all through."""
    kind: Any = type(value)
    if kind in _IMMUTABLE_TYPES:
        return kind, value
    if kind is tuple or kind is frozenset:
        parts = value
    elif "__delattr__" in vars(kind):  # attrs and dataclasses give this to a frozen class
        parts = attributes(value).values()
    else:
        return (kind, value) if isinstance(value, Enum) else None
    keys = tuple(map(frozen_key, parts))
    return None if None in keys else (kind, keys)


def _is_cache(kind: type, name: str) -> bool:
    member = getattr(kind, name, None)
    # attrs keeps a cached property in a slot that is not one of its fields.
    is_extra_slot = attrs.has(kind) and isinstance(member, MemberDescriptorType)
    return is_extra_slot or isinstance(member, cached_property)


def _telling_settings(rule: object) -> dict[str, Any]:
    """The settings, less those that a subclass of a built-in rule has left as they were."""
    fields = getattr(type(rule), "__attrs_attrs__", ())
    usual = [(field.name, field.default) for field in fields if field.metadata.get("quiet")]
    return {name: value for name, value in settings(rule).items() if (name, value) not in usual}


class Rule(ABC):  # noqa: B024 (its subclasses have the abstract methods)
    """What placement policies and scoring rules share. Equal settings make equal rules."""

    # The built-in rules leave ``==`` and ``repr`` to this class, so a subclass's settings count.
    __slots__ = ()

    @property
    def needs_symbols(self) -> bool:
        """Whether every tile needs a symbol, so that a game can refuse to start without them."""
        return False

    def describe(self) -> str:
        """Return the rule in plain sentences, for players.

        For a class of your own, that is the first paragraph of its docstring. A setting's name in
        double backticks becomes its value, and the other settings follow in brackets. Override
        this method to say it differently.

        >>> import attrs
        >>> @attrs.frozen
        ... class Flat(hp.Pipes):
        ...     'Each line whose pipes match scores ``prize``.'
        ...     prize: int
        ...     def points(self, line, key):
        ...         return self.prize
        >>> Flat(20).describe()
        'Each line whose pipes match scores 20.'
        """
        # A built-in rule's words are not inherited, since they may be untrue of a subclass.
        kind = type(self)
        if "_in_words" in vars(kind):
            return str(vars(kind)["_in_words"](self))
        return from_docstring(kind, _telling_settings(self))

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and settings(self) == settings(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in settings(self).items())
        return f"{type(self).__name__}({arguments})"

"""Value semantics for the rules that users write, whether with attrs, dataclasses or neither."""

from abc import ABC
from collections.abc import Hashable
from functools import cached_property
from types import MemberDescriptorType
from typing import Any, Generic, TypeVar

import attrs

T = TypeVar("T")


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
    state = object.__getstate__(value)
    stores = state if isinstance(state, tuple) else (state,)
    return {
        name: setting
        for store in stores
        if isinstance(store, dict)
        for name, setting in store.items()
        if fields.get(name, not _is_cache(kind, name))
    }


def _is_cache(kind: type, name: str) -> bool:
    member = getattr(kind, name, None)
    # attrs keeps a cached property in a slot that is not one of its fields.
    is_extra_slot = attrs.has(kind) and isinstance(member, MemberDescriptorType)
    return is_extra_slot or isinstance(member, cached_property)


class Rule(ABC):  # noqa: B024 (its subclasses have the abstract methods)
    """What placement policies and scoring rules share. Equal settings make equal rules."""

    # The built-in rules leave ``==`` and ``repr`` to this class, so a subclass's settings count.
    __slots__ = ()

    @property
    def needs_symbols(self) -> bool:
        """Whether every tile needs a symbol, so that a game can refuse to start without them."""
        return False

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and settings(self) == settings(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in settings(self).items())
        return f"{type(self).__name__}({arguments})"

"""Compiling with Numba, which is imported only when a kernel first runs.

A `kernel` is what Python calls. The functions that it calls stay plain Python, so work that would
not repay the compiler can run the same source as it stands.
"""

import hashlib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from hexpipes._common.extras import require

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]

_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy"}
# What Numba has yet to hear of: a function, the source to compile for it, and its options.
_unregistered: list[tuple[Callable[..., Any], Callable[..., Any], dict[str, Any]]] = []
_lock = Lock()


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    # Numba names a cache file after its function, and checks only that function's own source file.
    function.__qualname__ += f"_{_source_digest()}"

    @wraps(function)
    def run(*arguments: Any, **named: Any) -> Any:
        with _lock:
            compiled = _dispatcher(function)
        return compiled(*arguments, **named)

    return cast(Function, run)


def jitable(function: Function) -> Function:
    """Let kernels call the function."""
    _unregistered.append((function, function, {}))
    return function


def inner_kernel(function: Function) -> Function:
    """`jitable`, and inlined. The function makes no array, so it need count no references."""
    _unregistered.append((function, function, {"_nrt": False, "forceinline": True}))
    return function


@cache
def _dispatcher(function: Callable[..., Any]) -> Any:
    require("analysis", "numba")
    import numba

    while _unregistered:
        _register(*_unregistered.pop())
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    except RuntimeError:  # there is no folder that it may write to
        return numba.njit(nogil=True, **_OPTIONS)(function)


def _register(
    function: Callable[..., Any], source: Callable[..., Any], options: dict[str, Any]
) -> None:
    from numba.extending import overload

    overload(function, jit_options=_OPTIONS | options, strict=False)(lambda *_, **__: source)


@cache
def _source_digest() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


# Two things that Python does fastest in one way, and compiled code in another.


def count_bits(mask: int) -> int:
    """How many bits are set."""
    return mask.bit_count()


def _count_bits_compiled(signed: Any) -> Any:
    """The population count, in the textbook form that compilers turn into one instruction."""
    u = np.uint64
    bits = u(signed)
    bits -= bits >> u(1) & u(0x5555555555555555)
    bits = (bits & u(0x3333333333333333)) + (bits >> u(2) & u(0x3333333333333333))
    bits = bits + (bits >> u(4)) & u(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * u(0x0101010101010101) >> u(56))


def viewed(array: Array) -> Array:
    """The array as a memoryview, whose items are Python's own numbers, and so far quicker."""
    return cast(Array, array.data)


_unregistered += [(count_bits, _count_bits_compiled, {}), (viewed, lambda array: array, {})]

"""Compiling with Numba, which only the extras that need it import."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]

_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    # Numba names a cache file after its function, and checks only that function's own source file.
    function.__qualname__ += f"_{_source_digest()}"
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # there is no folder that it may write to
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def inner_kernel(function: Function) -> Function:
    """Let kernels call the function. It makes no array, so it need count no references to one."""
    return register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function)


@cache
def _source_digest() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


@kernel
def count_bits(signed: Any) -> Any:
    """The population count, in the textbook form that compilers turn into one instruction."""
    u = np.uint64
    bits = u(signed)
    bits -= bits >> u(1) & u(0x5555555555555555)
    bits = (bits & u(0x3333333333333333)) + (bits >> u(2) & u(0x3333333333333333))
    bits = bits + (bits >> u(4)) & u(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * u(0x0101010101010101) >> u(56))

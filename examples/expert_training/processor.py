"""Choosing the arithmetic that this processor runs fastest."""

import platform
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from hexpipes.bots.expert.network import NumpyNetwork


def has_fast_kernels():
    """Whether Numba is installed and the processor has Arm's bfloat16 instructions."""
    cpu = Path("/proc/cpuinfo")
    is_arm = platform.machine() == "aarch64" and cpu.exists()
    return is_arm and "bf16" in cpu.read_text().split() and find_spec("numba") is not None


def arithmetic(portable):
    """The network types that play and learn, and the matrix product for the optimizer."""
    if portable or not has_fast_kernels():
        from expert_training.torch_network import TorchNetwork

        return NumpyNetwork, TorchNetwork, np.matmul
    from expert_training.compiled import CompiledNetwork
    from expert_training.compiled_torch import CompiledTorchNetwork
    from expert_training.kernels import product

    return CompiledNetwork, CompiledTorchNetwork, product

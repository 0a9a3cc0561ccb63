"""Reading and writing the network's weights, as plain arrays."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from hexpipes._common.wording import quoted
from hexpipes.bots.expert.standard.network import weight_shapes
from hexpipes.bots.expert.standard.positions import Floats
from hexpipes.errors import NotationError

SHIPPED = Path(__file__).with_name("weights.npz")


def read_weights(path: str | PathLike[str]) -> dict[str, Floats]:
    """The arrays in the file, if they are this network's."""
    with open(path, "rb") as file:
        try:
            arrays = np.lib.npyio.NpzFile(file, allow_pickle=False)
            weights = {name: arrays[name].astype(np.float32) for name in weight_shapes()}
        except (BadZipFile, KeyError, ValueError):
            weights = {}
    shapes = {name: array.shape for name, array in weights.items()}
    if shapes != weight_shapes() or not all(np.isfinite(array).all() for array in weights.values()):
        raise NotationError(
            f"{quoted(str(path), 200)} does not hold this version's weights; "
            "use the weights.npz that examples/train_expert.py writes"
        )
    return weights


def write_weights(path: str | PathLike[str], weights: Mapping[str, Floats]) -> None:
    """Save the arrays at half precision, which costs no strength."""
    halved = {name: array.astype(np.float16) for name, array in weights.items()}
    with open(path, "wb") as file:
        np.savez_compressed(file, allow_pickle=False, **halved)

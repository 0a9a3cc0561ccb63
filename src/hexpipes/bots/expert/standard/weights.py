"""Reading and writing the network's weights, as plain arrays."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import numpy as np

from hexpipes._common.wording import quoted
from hexpipes.bots.expert.array_files import ArrayFile, write_arrays
from hexpipes.bots.expert.model import Floats
from hexpipes.bots.expert.standard.network import weight_shapes
from hexpipes.errors import NotationError

SHIPPED = Path(__file__).with_name("weights.npz")


def read_weights(path: str | PathLike[str]) -> dict[str, Floats]:
    """The arrays in the file, if they are this network's."""
    with open(path, "rb") as file:
        try:
            arrays, shapes = ArrayFile(file), weight_shapes()
            return {name: arrays.read(name, shape, np.float32) for name, shape in shapes.items()}
        except NotationError as error:
            raise NotationError(
                f"{quoted(str(path), 200)} does not hold this version's weights: {error}",
                remedy="use the weights.npz that tools/train_expert.py writes",
            ) from None


def write_weights(path: str | PathLike[str], weights: Mapping[str, Floats]) -> None:
    """Save the arrays at half precision, which costs no strength."""
    write_arrays(path, {name: array.astype(np.float16) for name, array in weights.items()})

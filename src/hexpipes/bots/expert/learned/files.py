"""All that learning gives, and the file that keeps it: plain arrays, and a header in JSON."""

import math
import os
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError  # noqa: N812

import numpy as np
from attrs import cmp_using, field, frozen

from hexpipes._common import envelope
from hexpipes._common.envelope import Record
from hexpipes._common.files import write_bytes
from hexpipes._common.wording import quoted
from hexpipes.bots.expert.learned.costs import Costs
from hexpipes.bots.expert.learned.features import CHANNELS
from hexpipes.bots.expert.model import Floats
from hexpipes.errors import NotationError, prefixed

_FORMAT, _VERSION = "hexpipes.expert", 1
_MOST_BYTES = 500_000_000


@frozen
class Learned:
    """A network, and the rules that it knows."""

    #: As a saved game describes them, so that neither a file nor a pickle needs their code.
    rules: Record = field(hash=False)
    players: int
    #: The network's value is in this many points, above this level.
    unit: float
    level: float
    costs: Costs
    weights: Floats = field(eq=cmp_using(np.array_equal), hash=False)
    #: For totals and for hints, by empty cells: see `Evaluation.bias`.
    biases: Floats = field(eq=cmp_using(np.array_equal), hash=False)


def write_learned(learned: Learned, path: str | os.PathLike[str]) -> None:
    """Save it under exactly that name."""
    header = envelope.dump(_FORMAT, _VERSION, {"rules": learned.rules, "players": learned.players})
    file = BytesIO()
    np.savez_compressed(
        file,
        header=np.frombuffer(header.encode(), np.uint8),
        numbers=np.array([learned.unit, learned.level, *learned.costs]),
        weights=learned.weights.astype(np.float16),
        biases=learned.biases,
    )
    write_bytes(path, file.getvalue())


def read_learned(path: str | os.PathLike[str]) -> Learned:
    """What `write_learned` saved."""
    refusal = f"{quoted(str(path), 200)} is not a saved expert"
    with Path(path).open("rb") as file:
        try:
            if sum(entry.file_size for entry in ZipFile(file).infolist()) > _MOST_BYTES:
                raise NotationError(f"an expert may take at most {_MOST_BYTES:,} bytes")
            arrays = np.lib.npyio.NpzFile(file, allow_pickle=False)
            header = envelope.load(arrays["header"].tobytes(), _FORMAT, _VERSION)
            unit, level, *costs = map(float, arrays["numbers"])
            weights, biases = arrays["weights"].astype(np.float32), arrays["biases"].astype(float)
            rules, players = (
                envelope.field(header, "rules", dict),
                envelope.field(header, "players", int),
            )
            learned = Learned(rules, players, unit, level, Costs(*costs), weights, biases)
        except NotationError as error:
            raise prefixed(f"{refusal}: ", error) from None
        except (BadZipFile, ZlibError, EOFError, KeyError, MemoryError, TypeError, ValueError):
            raise NotationError(refusal) from None
    is_sound = weights.shape[1:] == (CHANNELS,) and biases.ndim == len(biases) == 2
    if not (
        is_sound
        and unit > 0 <= min(costs)
        and math.isfinite(unit + level + sum(costs) + weights.sum() + biases.sum())
    ):
        raise NotationError(refusal)
    return learned

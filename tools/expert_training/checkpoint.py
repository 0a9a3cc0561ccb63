"""A training run's state, and the folder that keeps it. Every file holds only plain arrays."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from expert_training.self_play import Samples
from hexpipes.bots.expert.standard.weights import write_weights


@dataclass
class Run:
    """What a run carries from one round to the next."""

    weights: dict[str, np.ndarray]
    rounds: int = 0
    #: The optimizer's steps in this process. It starts afresh on resuming, and warms up again.
    steps: int = 0
    cpu_seconds: float = 0.0
    #: The samples of the latest rounds, oldest first.
    memory: list[Samples] = field(default_factory=list)


def save(run: Run, folder: Path) -> None:
    """Write the newest round. Stopping at any point leaves a folder that `load` can read."""
    samples = folder / "samples"
    samples.mkdir(parents=True, exist_ok=True)
    np.savez(samples / f"{run.rounds}.npz", *run.memory[-1])
    partial = folder / "partial.npz"
    np.savez(partial, progress=[run.rounds, len(run.memory), run.cpu_seconds], **run.weights)
    partial.replace(folder / "checkpoint.npz")
    write_weights(partial, run.weights)
    partial.replace(folder / "weights.npz")
    (samples / f"{run.rounds - len(run.memory)}.npz").unlink(missing_ok=True)


def load(folder: Path) -> Run | None:
    """The run in the folder, if it has one."""
    if not (folder / "checkpoint.npz").exists():
        return None
    arrays = _read(folder / "checkpoint.npz")
    rounds, remembered, cpu_seconds = arrays.pop("progress").tolist()
    numbers = range(int(rounds - remembered) + 1, int(rounds) + 1)
    memory = [Samples(*_read(folder / "samples" / f"{n}.npz").values()) for n in numbers]
    return Run(arrays, int(rounds), 0, cpu_seconds, memory)


def _read(path: Path) -> dict[str, np.ndarray]:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)

"""A training run's state, and the folder that keeps it. Every file holds only plain arrays."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from expert_training.self_play import Lessons
from hexpipes.bots.expert.weights import write_weights


@dataclass
class Run:
    """All that the next round depends on."""

    weights: dict[str, np.ndarray]
    optimizer: dict[str, np.ndarray]
    rounds: int = 0
    cpu_seconds: float = 0.0
    #: The lessons of the latest rounds, oldest first.
    memory: list[Lessons] = field(default_factory=list)


def save(run: Run, folder: Path) -> None:
    """Write the newest round. Stopping at any point leaves a folder that `load` can read."""
    lessons = folder / "lessons"
    lessons.mkdir(parents=True, exist_ok=True)
    np.savez(lessons / f"{run.rounds}.npz", *run.memory[-1])
    arrays = {f"weights:{name}": array for name, array in run.weights.items()}
    arrays |= {f"optimizer:{name}": array for name, array in run.optimizer.items()}
    partial = folder / "partial.npz"
    np.savez(partial, progress=[run.rounds, len(run.memory), run.cpu_seconds], **arrays)
    partial.replace(folder / "checkpoint.npz")
    write_weights(partial, run.weights)
    partial.replace(folder / "weights.npz")
    (lessons / f"{run.rounds - len(run.memory)}.npz").unlink(missing_ok=True)


def load(folder: Path) -> Run | None:
    """The run in the folder, if it has one."""
    if not (folder / "checkpoint.npz").exists():
        return None
    arrays = _read(folder / "checkpoint.npz")
    rounds, remembered, cpu_seconds = arrays["progress"].tolist()
    weights, optimizer = (
        {key.removeprefix(part): array for key, array in arrays.items() if key.startswith(part)}
        for part in ("weights:", "optimizer:")
    )
    numbers = range(int(rounds - remembered) + 1, int(rounds) + 1)
    memory = [Lessons(*_read(folder / "lessons" / f"{n}.npz").values()) for n in numbers]
    return Run(weights, optimizer, int(rounds), cpu_seconds, memory)


def _read(path: Path) -> dict[str, np.ndarray]:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)

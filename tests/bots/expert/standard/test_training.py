import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from hexpipes.bots import Expert, review
from hexpipes.bots.expert.standard.features import graph_of
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.bots.expert.standard.weights import SHIPPED, read_weights
from tests.bots.expert.plain import played

torch = pytest.importorskip("torch", reason="training needs PyTorch")
pytest.importorskip("pytorch_optimizer", reason="training needs its optimizer")

ROOT = Path(__file__).parents[4]


def run(script, *arguments):
    command = [sys.executable, ROOT / script, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def part(monkeypatch):
    """Imports a module of the training script."""
    monkeypatch.syspath_prepend(ROOT / "tools")
    return lambda name: import_module(f"expert_training.{name}")


@pytest.fixture
def samples(part):
    return part("self_play").play(NumpyNetwork(read_weights(SHIPPED)), 2, seed=0, lambda_=0)[0]


def tensors():
    arrays = read_weights(SHIPPED).items()
    return {name: torch.from_numpy(array).requires_grad_() for name, array in arrays}


def test_a_short_run_resumes_and_gives_weights_that_play(tmp_path):
    options = tmp_path, "--games", 20, "--rounds"
    assert "round 2/2" in run("tools/train_expert.py", *options, 2)
    before = read_weights(tmp_path / "weights.npz")
    resumed = run("tools/train_expert.py", *options, 3)
    assert "round 3/3" in resumed
    assert "round 2/3" not in resumed
    assert not np.array_equal(read_weights(tmp_path / "weights.npz")["line"], before["line"])
    game = played(0)
    result = review(game, expert=Expert(1, weights=tmp_path / "weights.npz"))
    assert result.total == game.scores()["1"].total


def test_learning_fits_the_samples(part, samples, monkeypatch):
    learning, network = part("learning"), part("torch_network").TorchNetwork
    monkeypatch.setattr(learning, "PAIRS_PER_STEP", 16)
    rng = np.random.default_rng(0)
    weights = learning.initial_weights(rng)

    def loss():
        arrays = {name: torch.from_numpy(array) for name, array in weights.items()}
        return learning.loss_on(network(arrays), samples)[0]

    before, optimizer = loss(), learning.optimizer_for(weights)
    learning.learn(optimizer, [samples], [0.002] * 20, rng)
    assert loss() < 0.7 * before


def test_pytorch_computes_what_numpy_does(part, samples):
    graph = graph_of(np.concatenate(samples.positions))
    wanted = NumpyNetwork(read_weights(SHIPPED)).forward(graph)
    found = part("torch_network").TorchNetwork(tensors()).forward(graph)
    for tensor, array in zip(found, wanted, strict=True):
        np.testing.assert_allclose(tensor.detach(), array, atol=0.01)


def test_the_correction_for_luck_leaves_little_noise():
    options = "--games", 8, "--depth", 1, "--processes", 1
    report = run("benchmarks/measure_expert.py", *options).splitlines()
    (mean, error), (_, plain_error) = (map(float, line.split()[2:5:2]) for line in report[1:3])
    assert 165 < mean < 172
    assert error < plain_error / 4

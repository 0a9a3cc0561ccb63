"""Train the expert's network by self-play, on two CPU cores.

    python tools/train_expert.py run

In each round one core plays games while the other learns from the earlier rounds. The folder gets
a checkpoint and a weights.npz after every round; give the same command again to resume.
The first 140 rounds have fewer games, and the learning rate falls to zero by the end.
NumPy plays and PyTorch learns: pip install ".[bots]" torch pytorch-optimizer
"""

import argparse
import math
import multiprocessing
import signal
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from expert_training import checkpoint
from expert_training.self_play import timed_play

from hexpipes import HexpipesError
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.bots.expert.standard.weights import SHIPPED, read_weights

USES_PER_SAMPLE = 8
WARM_UP_STEPS = 60
#: The learning rate falls to zero over this share of the run.
DECAY_SHARE = 0.8


def round_settings(number, options):
    """How many games to play, the λ of their TD(λ) targets, and how many rounds to remember after.

    What the network knows moves back only one tile each time that its memory is renewed, so the
    first rounds are short and soon forgotten.
    """
    games = math.ceil(options.games * min(1, (number + 20) / 160))
    return games, max(0.3, 0.8 - number / 200), min(2 + number // 12, 40)


def learning_rates(run, steps, options):
    """The rate for each step of the next round."""
    taken = np.arange(steps)
    left = 1 - (run.rounds + taken / steps) / options.rounds
    warmth = (run.steps + taken + 1) / WARM_UP_STEPS
    return options.rate * np.minimum(1, np.minimum(warmth, left / DECAY_SHARE))


def train(options, executor):
    """Run the rounds that the folder still lacks."""
    # Imported here, so that the process that plays does not load PyTorch.
    from expert_training.learning import PAIRS_PER_STEP, initial_weights, learn, optimizer_for

    run = checkpoint.load(options.folder)
    if run is None:
        rng = np.random.default_rng(options.seed)
        weights = read_weights(options.start) if options.start else initial_weights(rng)
        run = checkpoint.Run(weights)
    else:
        print(f"Resuming after round {run.rounds}.")
    optimizer = optimizer_for(run.weights)
    while run.rounds < options.rounds:
        start = time.process_time()
        play_seed, learning_seed = np.random.SeedSequence([options.seed, run.rounds]).spawn(2)
        network = NumpyNetwork({name: array.copy() for name, array in run.weights.items()})
        games, lambda_, remembered = round_settings(run.rounds, options)
        playing = executor.submit(timed_play, network, games, play_seed, lambda_)
        memory = run.memory or [playing.result()[0]]
        steps = math.ceil(USES_PER_SAMPLE * len(memory[-1].values) / PAIRS_PER_STEP)
        rates, rng = learning_rates(run, steps, options), np.random.default_rng(learning_seed)
        gap_error = learn(optimizer, memory, rates, rng)
        samples, expected, playing_seconds = playing.result()
        run.rounds, run.steps = run.rounds + 1, run.steps + steps
        run.memory = [*run.memory, samples][-remembered:]
        run.cpu_seconds += playing_seconds + time.process_time() - start
        checkpoint.save(run, options.folder)
        print(
            f"round {run.rounds}/{options.rounds}: expects {expected:.2f}, "
            f"error {gap_error:.3f}, {run.cpu_seconds / 60:.1f} CPU minutes",
            flush=True,
        )
    print(f"The weights are in {options.folder / 'weights.npz'}.")


def parse_options():
    """The command line."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="where to keep the checkpoint and the weights")
    add("--rounds", type=int, default=530, help="the length of the run (default %(default)s)")
    add("--games", type=int, default=128, help="games in a full round (default %(default)s)")
    add("--rate", type=float, default=0.003, help="the top learning rate (default %(default)s)")
    add("--seed", type=int, default=0, help="of the first weights, the games and the sampling")
    add(
        "--start",
        nargs="?",
        const=SHIPPED,
        metavar="WEIGHTS",
        help="begin from these weights, or else the shipped ones; use a lower --rate",
    )
    options = parser.parse_args()
    if min(options.rounds, options.games, options.rate) <= 0 or options.seed < 0:
        parser.error("--rounds, --games and --rate must be above 0, and --seed at least 0")
    if find_spec("pytorch_optimizer") is None:
        parser.error("this needs PyTorch; install it with: pip install torch pytorch-optimizer")
    return options


def main():
    """Train, and leave quietly on Ctrl-C."""
    options = parse_options()
    context, ignore_ctrl_c = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_IGN)
    try:
        with ProcessPoolExecutor(1, context, signal.signal, ignore_ctrl_c) as executor:
            train(options, executor)
    except KeyboardInterrupt:
        sys.exit("\nStopped. Give the same command to resume.")
    except (HexpipesError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

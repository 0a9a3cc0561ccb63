"""Train the expert's network by self-play, on two CPU cores.

    python examples/train_expert.py run

In each round one core plays games while the other learns from the earlier rounds. The folder gets
a checkpoint and a weights.npz after every round; give the same command again to resume.
It needs NumPy and PyTorch, and on Arm cores with bfloat16 runs faster with Numba.
"""

import os

# Each of the two processes has one core. This must come before NumPy loads.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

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
from expert_training import checkpoint, soap
from expert_training.processor import arithmetic
from expert_training.self_play import timed_play

from hexpipes import HexpipesError
from hexpipes.bots.expert.weights import SHIPPED, read_weights

USES_PER_LESSON = 8
WARM_UP_STEPS = 60
#: The learning rate falls to zero over this share of the run.
DECAY_SHARE = 0.8


def round_settings(number, options):
    """How many games to play, the trace to give them, and how many rounds to remember after.

    What the network knows moves back only one tile each time that its memory is renewed, so the
    first rounds are short and soon forgotten.
    """
    games = math.ceil(options.games * min(1, (number + 20) / 160))
    return games, max(0.3, 0.8 - number / 200), min(2 + number // 12, 40)


def learning_rates(run, steps, options):
    """The rate for each step of the next round."""
    taken = np.arange(steps)
    left = 1 - (run.rounds + taken / steps) / options.rounds
    warmth = (run.optimizer["steps"] + taken + 1) / WARM_UP_STEPS
    return options.rate * np.minimum(1, np.minimum(warmth, left / DECAY_SHARE))


def train(options, executor):
    """Run the rounds that the folder still lacks."""
    # Imported here, so that the process that plays does not load PyTorch.
    from expert_training.learning import PAIRS_PER_STEP, initial_weights, learn

    player, learner, product = arithmetic(options.portable)
    run = checkpoint.load(options.folder)
    if run is None:
        rng = np.random.default_rng(options.seed)
        weights = read_weights(options.start) if options.start else initial_weights(rng)
        run = checkpoint.Run(weights, soap.initial_state(weights))
    else:
        print(f"Resuming after round {run.rounds}.")
    while run.rounds < options.rounds:
        start = time.process_time()
        play_seed, learning_seed = np.random.SeedSequence([options.seed, run.rounds]).spawn(2)
        network = player({name: array.copy() for name, array in run.weights.items()})
        games, trace, remembered = round_settings(run.rounds, options)
        playing = executor.submit(timed_play, network, games, play_seed, trace)
        memory = run.memory or [playing.result()[0]]
        steps = math.ceil(USES_PER_LESSON * len(memory[-1].values) / PAIRS_PER_STEP)
        rates, rng = learning_rates(run, steps, options), np.random.default_rng(learning_seed)
        gap_error = learn(run.weights, run.optimizer, memory, rates, rng, learner, product)
        lessons, expected, playing_seconds = playing.result()
        run.rounds += 1
        run.memory = [*run.memory, lessons][-remembered:]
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
    add("--seed", type=int, default=0)
    add(
        "--start",
        nargs="?",
        const=SHIPPED,
        metavar="WEIGHTS",
        help="begin from these weights, or from the shipped ones if no file is named",
    )
    add("--portable", action="store_true", help="use plain NumPy and PyTorch on any processor")
    options = parser.parse_args()
    if min(options.rounds, options.games, options.rate) <= 0 or options.seed < 0:
        parser.error("--rounds, --games and --rate must be above 0, and --seed at least 0")
    if find_spec("torch") is None:
        parser.error("this needs PyTorch; install it with: pip install torch")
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

"""Time the native vector environment beside Gymnasium's loop over SoloEnv, in one run.

python benchmarks/envs.py
"""

import time

import gymnasium
import numpy as np

GAMES = 1_024


def run(mode, steps):
    """Steps a second of CPU time, resets included, and the rewards of the first episodes."""
    env = gymnasium.make_vec("hexpipes.envs:hexpipes/Solo-v0", GAMES, vectorization_mode=mode)
    _, info = env.reset(seed=0)
    source, seconds, rewards = np.random.default_rng(0), 0, []
    for _ in range(steps):
        actions = (source.random(info["action_mask"].shape) + info["action_mask"]).argmax(axis=1)
        start = time.process_time()
        _, reward, _, _, info = env.step(actions)
        seconds += time.process_time() - start
        rewards.append(reward.tolist())
    return GAMES * steps / seconds, rewards[:40]


def main():
    (plain, expected), (native, rewards) = run("sync", 40), run("vector_entry_point", 1_000)
    if rewards != expected:
        raise SystemExit("the two environments disagree")
    print(f"{native:,.0f} steps a second, against {plain:,.0f}: {native / plain:.0f} times as fast")


if __name__ == "__main__":
    main()

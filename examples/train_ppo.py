"""Train sb3-contrib's MaskablePPO on the solo game, and compare it with random play.

pip install ".[envs]" sb3-contrib
python examples/train_ppo.py [steps]
"""

import statistics
import sys

import gymnasium
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

GAMES = 1_000


def make_env():
    return gymnasium.make("hexpipes.envs:hexpipes/Solo-v0", strict=True)


def main():
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 500_000
    training = VecNormalize(make_vec_env(make_env, n_envs=32, seed=0), norm_obs=False, gamma=1)
    model = MaskablePPO(
        "MlpPolicy",
        training,
        n_steps=152,
        batch_size=608,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=1,
        seed=0,
    )
    model.learn(steps)
    fresh_deals = make_vec_env(make_env, n_envs=20, seed=1_000)
    totals, _ = evaluate_policy(model, fresh_deals, GAMES, return_episode_rewards=True)
    stderr = statistics.stdev(totals) / GAMES**0.5
    print(f"mean {statistics.fmean(totals):.1f} ± {stderr:.1f}; random play averages 10.7")


if __name__ == "__main__":
    main()

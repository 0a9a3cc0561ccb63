"""Environments for reinforcement learning, which need the ``envs`` extra.

`SoloEnv` is for Gymnasium, and importing this package registers it as ``hexpipes/Solo-v0``.
`TableEnv` and `TranquilityEnv` are for PettingZoo. Each takes any variant, and can be copied or
pickled in mid-game.

>>> import gymnasium
>>> env = gymnasium.make("hexpipes.envs:hexpipes/Solo-v0", rules=hp.STANDARD)
>>> observation, info = env.reset(seed=1)
>>> action = env.action_space.sample(info["action_mask"])
>>> observation, reward, is_over, is_truncated, info = env.step(action)
"""

from hexpipes._common.extras import require

require("envs", "gymnasium", "pettingzoo")

import gymnasium

from hexpipes.envs.solo import SOLO_ID, SoloEnv
from hexpipes.envs.table import TableEnv
from hexpipes.envs.tranquility import TranquilityEnv

__all__ = ["SoloEnv", "TableEnv", "TranquilityEnv"]

gymnasium.register(
    SOLO_ID,
    entry_point="hexpipes.envs:SoloEnv",
    vector_entry_point="hexpipes.envs.vector:make_vector_env",
)

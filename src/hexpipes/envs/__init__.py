"""Environments for reinforcement learning. Importing this registers ``hexpipes/Solo-v0``."""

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

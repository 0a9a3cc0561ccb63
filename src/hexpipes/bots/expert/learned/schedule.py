"""How many games to learn from. It follows from estimates, and never from how the run goes."""

import math
from typing import NamedTuple

from hexpipes.bots.expert.learned.costs import Costs
from hexpipes.bots.expert.learned.wiring import Wiring

#: The threads that play and learn. It is fixed, so that the number of cores changes no result.
WORKERS = 2

# At effort 1.
_CPU_SECONDS = 105
_GAMES_PER_TURN_SQUARED = 800  # more than this teaches a small variant nothing more
# The most of that time that goes on asking a user's deal.
_DEALING_SHARE = 0.3
# Rounds are short and many, so that the workers' weights do not drift far apart.
_ROUND_SECONDS, _USUAL_ROUNDS = 0.03, 200
_FEWEST_ROUNDS = 3  # one to play, one to score, and one to learn

# What compiled code takes, and what Python takes for a game beside the user's rules. They were
# timed on one 64-bit Arm core, and benchmarks/measure_expert.py shows what a run then takes.
_COMPILED_NODE_SECONDS = 4.2e-8
_COMPILED_OPAQUE_SLOWDOWN = 1.6
_VALUATIONS_PER_UPDATE = 3
_SECONDS_PER_GAME = 2e-5


class Schedule(NamedTuple):
    """The length of a run."""

    rounds: int
    #: How many deals each worker plays in a round, each with every player of a table.
    deals_per_round: int
    #: The share of those that are fresh. The others have been played before.
    fresh_share: float


def schedule_for(wiring: Wiring, costs: Costs, players: int, effort: float) -> Schedule:
    """The run that takes about that effort."""
    turns = wiring.blocks.turn_count
    # The seconds for one player's game.
    compiled = _compiled_seconds(wiring)
    in_python = (
        _SECONDS_PER_GAME
        + turns * costs.policy_seconds
        + (costs.seat_seconds or costs.board_seconds)
    )
    dealing = turns * costs.deal_seconds / players

    playing_budget = _CPU_SECONDS * (1 - _DEALING_SHARE) if dealing else _CPU_SECONDS
    # Python runs on one core at a time, so while it is the limit the other cores wait.
    cpu_per_game = max(compiled + in_python, WORKERS * in_python)
    games = min(playing_budget / cpu_per_game, _GAMES_PER_TURN_SQUARED * turns**2)
    fresh_share = min(1, _CPU_SECONDS * _DEALING_SHARE / (games * dealing)) if dealing else 1

    deals_per_worker = effort * games / players / WORKERS
    size = min(_ROUND_SECONDS / compiled / players, deals_per_worker / _USUAL_ROUNDS)
    deals_per_round = max(1, int(size))
    rounds = max(_FEWEST_ROUNDS, math.ceil(deals_per_worker / deals_per_round))
    return Schedule(rounds, deals_per_round, fresh_share)


def _compiled_seconds(wiring: Wiring) -> float:
    turns = wiring.blocks.turn_count
    moves_to_choose_from = turns * (turns + 1) / 2
    valuations = moves_to_choose_from + turns * _VALUATIONS_PER_UPDATE
    nodes = len(wiring.groups) + len(wiring.cell_lines)
    return (
        valuations
        * nodes
        * _COMPILED_NODE_SECONDS
        * (_COMPILED_OPAQUE_SLOWDOWN if wiring.is_opaque else 1)
    )

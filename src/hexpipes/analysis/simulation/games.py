"""Many games of one bot, or of several at a table."""

import secrets
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import overload

import numpy as np

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.dealing import checked_seed, player_names
from hexpipes._common.progress import progress_bar
from hexpipes._common.wording import quoted
from hexpipes.analysis.running import results_in_order
from hexpipes.analysis.simulation.results import Played, Simulation, TableSimulation, derived_seed
from hexpipes.bots import Bot
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.game import Game
from hexpipes.rules import STANDARD, Rules, check_players
from hexpipes.scoring.award import Points

MAX_GAMES = 100_000_000
# Enough batches to keep a cluster busy, each short enough for Ctrl-C to be prompt.
_BATCHES = 256
_LARGEST_BATCH = 100
_BATCHES_AHEAD = 4_096
# A move is kept as its cell's index, in a type that is wide enough for the largest shape.
_CELL_TYPE = np.uint16

#: Some games' totals, by game and seat, and the bytes of their moves, by game, seat and turn.
Batch = tuple[list[list[Points]], bytes]


@overload
def simulate(
    bot: Bot,
    games: int,
    *,
    rules: Rules = ...,
    seed: int | str | None = ...,
    executor: Executor | None = ...,
    progress: bool = ...,
) -> Simulation: ...
@overload
def simulate(
    bot: Mapping[str, Bot],
    games: int,
    *,
    rules: Rules = ...,
    seed: int | str | None = ...,
    executor: Executor | None = ...,
    progress: bool = ...,
) -> TableSimulation: ...
def simulate(
    bot: Bot | Mapping[str, Bot],
    games: int,
    *,
    rules: Rules = STANDARD,
    seed: int | str | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Simulation | TableSimulation:
    """Play many games with one bot, or with several at a table, and return their totals.

    To use every core, pass an executor::

        if __name__ == "__main__":
            with ProcessPoolExecutor() as pool:
                print(simulate(Heuristic(), 100_000, seed=1, executor=pool))

    Args:
        bot: A bot, or a dict of names to bots, who then play each game together.
        games: How many, up to 100 million.
        rules: The variant.
        seed: Fixes the deals and the bots' random choices. It gives every bot the same deals, and
            the same games on any executor.
        executor: Any ``concurrent.futures`` executor, or a Dask client's ``get_executor()``.
            Without one, the games run in this process.
        progress: Whether a long run shows a bar.

    Returns:
        A `Simulation` for one bot, or a `TableSimulation` for a dict.

    Raises:
        UnsupportedRuleError: If the rules have a table rule, and ``bot`` is not a dict.
        IllegalMoveError: If a bot chooses a cell that is not legal.

    >>> from hexpipes.analysis import simulate
    >>> from hexpipes.bots import Heuristic
    >>> result = simulate(Heuristic(), 10, seed=1)
    >>> len(result.totals), result.mean > 100
    (10, True)
    """
    bots = dict(bot) if isinstance(bot, Mapping) else {"1": bot}
    for each in bots.values():
        instance(each, Bot, "the bot")
    games = whole_number(games, "the number of games", 1, MAX_GAMES)
    if instance(rules, Rules, "the rules").table_rules and not isinstance(bot, Mapping):
        raise UnsupportedRuleError(
            f"{rules.table_rules[0]!r} compares the players' boards",
            remedy="seat several bots, as in simulate({name: bot, ...}, games)",
        )
    check_players(rules, len(player_names(bots)))
    if not (executor is None or isinstance(executor, Executor)):
        raise RulesError(
            f"{quoted(executor)} is not a concurrent.futures executor",
            remedy="a Dask client gives one with get_executor()",
        )
    seed = secrets.randbits(64) if seed is None else checked_seed(seed)
    batches = _batches(partial(_play, bots, rules, seed), games, executor)
    totals: dict[str, list[Points]] = {name: [] for name in bots}
    moves = bytearray()
    with progress_bar(games, "game", progress) as advance, closing(batches):
        for batch_totals, batch_moves in batches:
            for seat, name in enumerate(bots):
                totals[name] += [game_totals[seat] for game_totals in batch_totals]
            moves += batch_moves
            advance(len(batch_totals))
    cells = np.frombuffer(moves, _CELL_TYPE).reshape(games, len(bots), rules.turns)
    played = Played(rules, tuple(bots), seed, cells)
    by_name = {name: Simulation(totals[name], played, name) for name in bots}
    return TableSimulation(by_name) if isinstance(bot, Mapping) else by_name["1"]


def _batches(
    play: Callable[[range], Batch], games: int, executor: Executor | None
) -> Generator[Batch, None, None]:
    """All the games in order: in batches on an executor, and otherwise one by one."""
    numbers = range(games)
    if executor is None:
        return (play(numbers[start : start + 1]) for start in numbers)
    size = max(1, min(games // _BATCHES, _LARGEST_BATCH))
    batches = (numbers[start : start + size] for start in numbers[::size])
    return results_in_order(executor, play, batches, _BATCHES_AHEAD)


def _play(bots: dict[str, Bot], rules: Rules, seed: int, numbers: range) -> Batch:
    """Play the games that have those numbers."""
    totals, cells = [], []
    for number in numbers:
        game = Game.new(rules, bots, seed=derived_seed(seed, "deal", number))
        seated = {}
        for seat, (name, bot) in enumerate(bots.items()):
            purpose = f"bot {seat}" if seat else "bot"
            seated[name] = bot.seeded(derived_seed(seed, purpose, number))
        for _ in range(rules.turns):
            for name, bot in seated.items():
                game = game.place(bot.choose(game.view(name)), name)
        totals.append([score.total for score in game.scores().values()])
        cells += [rules.shape.index(cell) for name in bots for cell, _ in game.moves(name)]
    return totals, np.array(cells, _CELL_TYPE).tobytes()

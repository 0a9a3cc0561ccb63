"""Many games of one bot, or of several at a table."""

import secrets
from collections.abc import Mapping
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
from hexpipes.analysis.simulation.results import Played, Simulation, TableSimulation, stream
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


@overload
def simulate(
    bot: Bot,
    games: int,
    *,
    rules: Rules = ...,
    seed: int | None = ...,
    executor: Executor | None = ...,
    progress: bool = ...,
) -> Simulation: ...
@overload
def simulate(
    bot: Mapping[str, Bot],
    games: int,
    *,
    rules: Rules = ...,
    seed: int | None = ...,
    executor: Executor | None = ...,
    progress: bool = ...,
) -> TableSimulation: ...
def simulate(
    bot: Bot | Mapping[str, Bot],
    games: int,
    *,
    rules: Rules = STANDARD,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Simulation | TableSimulation:
    """That many games of a bot on its own, or of ``{name: bot}`` at one table.

    A ``seed`` gives every bot the same deals, and the same games on any ``executor``. Without an
    executor the games run in this process.
    """
    bots = dict(bot) if isinstance(bot, Mapping) else {"1": bot}
    for each in bots.values():
        instance(each, Bot, "the bot")
    games = whole_number(games, "the number of games", 1, MAX_GAMES)
    if instance(rules, Rules, "the rules").table_rules and not isinstance(bot, Mapping):
        raise UnsupportedRuleError(
            f"{rules.table_rules[0]!r} compares the players' boards; "
            "seat several bots, as in simulate({name: bot, ...}, games)"
        )
    check_players(rules, len(player_names(bots)))
    if not (executor is None or isinstance(executor, Executor)):
        raise RulesError(
            f"{quoted(executor)} is not a concurrent.futures executor; "
            "a Dask client gives one with get_executor()"
        )
    seed = secrets.randbits(64) if seed is None else checked_seed(seed)
    play = partial(_play, bots, rules, seed)
    size = max(1, min(games // _BATCHES, _LARGEST_BATCH)) if executor else 1
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    results = (
        (play(batch) for batch in batches)
        if executor is None
        else results_in_order(executor, play, batches, _BATCHES_AHEAD)
    )
    totals: list[list[Points]] = [[] for _ in bots]
    moves = bytearray()
    with progress_bar(games, "game", progress) as bar, closing(results):
        for batch_totals, batch_moves in results:
            for own, column in zip(totals, zip(*batch_totals, strict=True), strict=True):
                own += column
            moves += batch_moves
            bar.update(len(batch_totals))
    cells = np.frombuffer(moves, np.uint16).reshape(games, len(bots), -1)
    played = Played(rules, tuple(bots), seed, cells)
    by_name = {name: Simulation(own, played, name) for name, own in zip(bots, totals, strict=True)}
    return TableSimulation(by_name) if isinstance(bot, Mapping) else by_name["1"]


def _play(
    bots: dict[str, Bot], rules: Rules, seed: int, numbers: range
) -> tuple[list[list[Points]], bytes]:
    """Each game's totals, and the cells of all the moves."""
    totals, cells = [], []
    for number in numbers:
        game = Game.new(rules, bots, stream(seed, "deal", number))
        seated = {
            name: bot.seeded(stream(seed, f"bot {seat}" if seat else "bot", number))
            for seat, (name, bot) in enumerate(bots.items())
        }
        for _ in range(rules.turns):
            for name, bot in seated.items():
                game = game.place(bot.choose(game.view(name)), name)
        totals.append([score.total for score in game.scores().values()])
        cells += [rules.shape.index(cell) for name in bots for cell, _ in game.moves(name)]
    return totals, np.array(cells, np.uint16).tobytes()

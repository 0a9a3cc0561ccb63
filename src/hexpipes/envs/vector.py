"""Many solo games at once, stepped as arrays, for ``gymnasium.make_vec``."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from hexpipes._common.checks import whole_number
from hexpipes._common.dealing import shuffled
from hexpipes.board import Board
from hexpipes.deal import is_shuffle
from hexpipes.envs.common import PATIENCE, Info, Vector, chosen_draws, meaning_of
from hexpipes.envs.encoding import Encoder
from hexpipes.envs.solo import SoloEnv
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.game import Game, all_draws
from hexpipes.geometry import Axis
from hexpipes.placement import Free
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring.payouts import WILD_KEY, payouts

Array = NDArray[Any]

_NO_TILE, _BROKEN = -1, -2
_SEEDS_AHEAD = 32


def make_vector_env(
    num_envs: int = 1,
    rules: Rules = STANDARD,
    *,
    strict: bool = False,
    render_mode: str | None = None,
) -> VectorEnv[Any, Any, Any]:
    """Arrays where the rules allow it, and otherwise a `SoloEnv` for each game."""
    num_envs = whole_number(num_envs, "the number of environments", 1)
    single = partial(SoloEnv, rules, strict=strict, render_mode=render_mode)
    first = single()
    is_free = all(part == Free() for part in rules.placement.parts)
    if (
        is_free
        and is_shuffle(rules.deal)
        and not (rules.board_rules or rules.table_rules or render_mode)
    ):
        return SoloVectorEnv(first, num_envs, strict)
    return SyncVectorEnv([single] * num_envs)


class SoloVectorEnv(VectorEnv[Any, Any, Any]):
    """Step for step what ``SyncVectorEnv`` makes of `SoloEnv`, for line rules and a shuffle."""

    def __init__(self, single: SoloEnv, count: int, strict: bool) -> None:
        self.num_envs, self._strict = count, strict
        self.metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_action_space, self.single_observation_space = (
            single.action_space,
            single.observation_space,
        )
        self.action_space = batch_space(single.action_space, count)
        self.observation_space = batch_space(single.observation_space, count)
        self._rules = rules = single.game.rules
        self._encoder = encoder = Encoder(rules)
        self._bag = [encoder.row_of(tile) for tile in rules.tiles]
        self._lines = _Lines(rules, count)
        # The kinds on the cells, then the one to place and the one before.
        self._start = np.array(
            [
                *(encoder.row_of(t) if t else _NO_TILE for t in rules.first_board.contents),
                _NO_TILE,
                _NO_TILE,
            ]
        )
        self._kinds = np.tile(self._start, (count, 1))
        self._draws = np.full((count, rules.turns + 1), _NO_TILE)
        self._left = np.zeros((count, len(encoder.copies)), np.float32)
        self._turns, self._refused = np.zeros((2, count), int)
        self._unpaid, self._has_ended = np.zeros(count), np.zeros(count, bool)
        self._sources = [np_random()[0] for _ in range(count)]
        self._seeds: list[list[int]] = [[] for _ in range(count)]
        self._messages: dict[int, str] = {}
        self._restart(np.arange(count))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Vector, Info]:
        draws = chosen_draws(options, "reset_mask")
        is_chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), bool)
        seeds = (
            range(seed, seed + self.num_envs)
            if isinstance(seed, int)
            else seed or [None] * self.num_envs
        )
        if not len(seeds) == len(is_chosen) == self.num_envs:
            raise RulesError(f"give a seed and a flag for each of the {self.num_envs} games")
        games = np.flatnonzero(is_chosen)
        for game in games.tolist():
            if seeds[game] is not None:
                self._sources[game], self._seeds[game] = np_random(seeds[game])[0], []
        given = None if draws is None else all_draws(Game.new(self._rules, draws=draws))
        self._restart(games, None if given is None else [*map(self._encoder.row_of, given)])
        return self._observe()

    def step(self, actions: Any) -> tuple[Vector, Array, Array, Array, Info]:
        cells, playing = self._checked(actions), np.flatnonzero(~self._has_ended)
        is_taken = self._kinds[playing, cells[playing]] != _NO_TILE
        refused, moving = playing[is_taken], playing[~is_taken]
        refusals = self._refusals(refused, cells[refused]) if len(refused) else {}
        rewards = np.zeros(self.num_envs)
        rewards[playing], self._unpaid[playing] = self._unpaid[playing], 0
        self._refused[refused] += 1
        self._refused[moving] = 0
        placed = self._kinds[moving, cells[moving]] = self._kinds[moving, -1] = self._kinds[
            moving, -2
        ]
        rewards[moving] += self._lines.place(moving, cells[moving], placed)
        self._turns[moving] += 1
        self._draw(moving)
        self._restart(np.flatnonzero(self._has_ended))
        is_over, gives_up = self._turns == self._rules.turns, self._refused >= PATIENCE
        self._has_ended = is_over | gives_up
        observations, info = self._observe()
        return observations, rewards, is_over, gives_up, info | refusals

    def action_masks(self) -> NDArray[np.bool_]:
        """By game, which actions are legal."""
        masks: NDArray[np.bool_] = self._kinds[:, :-2] == _NO_TILE
        return masks

    def call(self, name: str) -> tuple[Any, ...]:
        """``call("action_masks")``, as ``SyncVectorEnv`` has it."""
        return tuple(getattr(self, name)())

    def _checked(self, actions: Any) -> Array:
        cells, every = np.asarray(actions), self._rules.shape.cells
        if cells.shape != (self.num_envs,):
            raise RulesError(f"a step needs one action for each of the {self.num_envs} games")
        if cells.dtype.kind not in "iu" or cells.min() < 0 or cells.max() >= len(every):
            cells = np.array(
                [
                    meaning_of(action, range(len(every))) if not ended else 0
                    for action, ended in zip(cells.tolist(), self._has_ended, strict=True)
                ]
            )
        return cells

    def _restart(self, games: Array, draws: list[int] | None = None) -> None:
        deals, source, turns = [], Random(), self._rules.turns
        for game in games.tolist():
            if not (seeds := self._seeds[game]):
                seeds += self._sources[game].integers(2**63, size=_SEEDS_AHEAD).tolist()[::-1]
            source.seed(seeds.pop())
            deals.append(draws or shuffled(self._bag, source)[:turns])
        if deals:
            self._draws[games, :-1], self._kinds[games], self._left[games] = (
                deals,
                self._start,
                self._encoder.copies,
            )
            self._turns[games] = self._refused[games] = self._has_ended[games] = False
            self._unpaid[games] = self._lines.restart(games)
            self._draw(games)

    def _draw(self, games: Array) -> None:
        kinds = self._kinds[games, -2] = self._draws[games, self._turns[games]]
        self._left[games, kinds] -= kinds != _NO_TILE

    def _observe(self) -> tuple[Vector, Info]:
        flags = self._encoder.flags.take(self._kinds, axis=0).reshape(self.num_envs, -1)
        observations = np.concatenate([flags, self._left / self._encoder.copies], axis=1)
        masks = self.action_masks().view(np.int8)
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}

    def _refusals(self, games: Array, cells: Array) -> Info:
        cases, which = np.unique(
            cells * len(self._encoder.rows) + self._kinds[games, cells], return_inverse=True
        )
        messages = np.full(self.num_envs, None, object)
        messages[games] = np.array([*map(self._message, cases.tolist())], object)[which]
        if self._strict:
            raise IllegalMoveError(messages[games[0]], Reason.TAKEN_CELL)
        return {
            "illegal_action": messages,
            "_illegal_action": np.isin(np.arange(self.num_envs), games),
        }

    def _message(self, case: int) -> str:
        if case not in self._messages:
            index, kind = divmod(case, len(self._encoder.rows))
            cell, tile = self._rules.shape.cells[index], self._encoder.kinds[kind]
            try:
                Board(self._rules.shape).place(cell, tile).place(cell, tile)
            except IllegalMoveError as error:
                self._messages[case] = str(error)
        return self._messages[case]


class _Lines:
    """Each game's lines: the key that they agree on so far, and how many cells they lack."""

    def __init__(self, rules: Rules, count: int) -> None:
        start, firsts = rules.first_board, [*map(rules.tiles.index, dict.fromkeys(rules.tiles))]
        every = [
            payouts(rule, axis, start, rules.tiles) for rule in rules.line_rules for axis in Axis
        ]
        lines = [(whole, line) for whole in every for line in whole.lines]
        self._printed_points = sum(whole.printed_points for whole in every)
        # One more line, which never pays, pads the cells that have fewer lines than others.
        self._keys = np.array(
            [*([whole.keys[n] for n in firsts] for whole, _ in lines), [0] * len(firsts)]
        )
        self._lengths = np.array([*(len(line.cells) for _, line in lines), 0])
        self._points = np.zeros((len(lines) + 1, self._keys.max() + 3))
        through: list[list[int]] = [[] for _ in rules.shape]
        for number, (_, line) in enumerate(lines):
            self._points[number, list(line.points)] = list(line.points.values())
            for place in line.cells:
                through[rules.shape.index(start.empty_cells[place])].append(number)
        width = max(map(len, through))
        self._through = np.array(
            [[*row, *[len(lines)] * (width - len(row))] for row in through], int
        )
        self._agreed, self._missing = np.zeros((2, count, len(lines) + 1), int)

    def restart(self, games: Array) -> int:
        """Gives the points that the first board has."""
        self._agreed[games], self._missing[games] = WILD_KEY, self._lengths
        return self._printed_points

    def place(self, games: Array, cells: Array, kinds: Array) -> Array:
        """Gives the points that each move wins."""
        lines = self._through[cells]
        at, keys = games[:, None] * len(self._lengths) + lines, self._keys[lines, kinds[:, None]]
        before = self._agreed.take(at)
        agreed = np.where(
            before == WILD_KEY,
            keys,
            np.where((keys == before) | (keys == WILD_KEY), before, _BROKEN),
        )
        missing = self._missing.take(at) - 1
        self._agreed.put(at, agreed)
        self._missing.put(at, missing)
        points: Array = (self._points[lines, agreed] * (missing == 0)).sum(axis=1)
        return points

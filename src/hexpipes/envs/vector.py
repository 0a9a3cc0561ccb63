"""Many solo games at once, for ``gymnasium.make_vec``."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from hexpipes._common.checks import whole_number
from hexpipes._common.dealing import shuffled
from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.deal import is_shuffle
from hexpipes.envs.common import (
    MOST_ILLEGAL_ACTIONS,
    ArgumentTypeError,
    Info,
    Vector,
    chosen_draws,
    meaning_of,
    next_seed,
)
from hexpipes.envs.encoding import NO_TILE, Encoder
from hexpipes.envs.game_arrays import Array, GameArrays
from hexpipes.envs.solo import SOLO_ID, SoloEnv
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.game import Game, all_draws
from hexpipes.placement import Free
from hexpipes.rules import STANDARD, Rules

# What `SoloVectorEnv.call` can ask for: attributes with a value for each game, and shared ones.
_OF_EACH_GAME = ("action_masks", "np_random", "np_random_seed", "render")
_OF_ALL_GAMES = ("action_space", "metadata", "observation_space", "render_mode")


def make_vector_env(
    num_envs: int = 1,
    rules: Rules = STANDARD,
    *,
    strict: bool = False,
    render_mode: str | None = None,
    max_episode_steps: int | None = None,
    disable_env_checker: bool | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
) -> VectorEnv[Any, Any, Any]:
    """Arrays where the rules and the options allow it, and otherwise Gymnasium's own loop."""
    num_envs = whole_number(num_envs, "the number of environments", 1)
    has_usual_options = (
        render_mode is None
        and max_episode_steps in (None, -1)  # Gymnasium's two ways to ask for no limit
        and AutoresetMode(autoreset_mode) is AutoresetMode.NEXT_STEP
    )
    single = SoloEnv(rules)  # raises for rules that cannot be played solo
    if has_usual_options and _suits_arrays(rules):
        return SoloVectorEnv(single, num_envs, strict)
    make_single = partial(
        gymnasium.make,
        SOLO_ID,
        max_episode_steps=max_episode_steps,
        disable_env_checker=disable_env_checker,
        rules=rules,
        strict=strict,
        render_mode=render_mode,
    )
    return SyncVectorEnv([make_single] * num_envs, autoreset_mode=autoreset_mode)


def _suits_arrays(rules: Rules) -> bool:
    is_free = all(part == Free() for part in rules.placement.parts)
    has_only_line_rules = not (rules.board_rules or rules.table_rules)
    return is_free and has_only_line_rules and is_shuffle(rules.deal)


class SoloVectorEnv(VectorEnv[Any, Any, Any]):
    """Step for step what ``SyncVectorEnv`` makes of `SoloEnv`, with the games held in arrays."""

    autoreset_mode = AutoresetMode.NEXT_STEP

    def __init__(self, single: SoloEnv, count: int, strict: bool) -> None:
        self.num_envs = count
        self.metadata = single.metadata | {"autoreset_mode": self.autoreset_mode}
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, count)
        self.observation_space = batch_space(single.observation_space, count)
        self._single, self._strict = single, strict
        self._rules = single.game.rules
        self._encoder = Encoder(self._rules)
        self._games = GameArrays(self._rules, self._encoder, count)
        self._tile_set = self._encoder.kinds_of(self._rules.tiles)
        self._has_reset = False
        # [game]: its random generator, and the seed that made it.
        self._generators = [seeding.np_random() for _ in range(count)]
        # [game]: its illegal actions in a row.
        self._illegal_actions = np.zeros(count, int)
        # [game]: the points of its printed tiles, until its first step pays them.
        self._unpaid = np.zeros(count)
        # [game]: whether the last step ended its episode, so that the next one resets it.
        self._has_ended = np.zeros(count, bool)
        self._messages: dict[int, str] = {}

    @property  # type: ignore[misc]  # read-only and a tuple, as in SyncVectorEnv
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each game's random generator."""
        return tuple(generator for generator, _ in self._generators)

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each game's generator."""
        return tuple(seed for _, seed in self._generators)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Vector, Info]:
        seeds, is_chosen = self._seeds(seed), self._reset_mask(options or {})
        draws = self._given_draws(options)
        if not is_chosen.all():
            self._check_has_reset("a partial reset")
        games = np.flatnonzero(is_chosen)
        for game in games.tolist():
            if seeds[game] is not None:
                self._generators[game] = seeding.np_random(seeds[game])
        self._restart(games, draws)
        self._has_reset = True
        # Gymnasium has info only from the games that were reset, and fills the rest with zeros.
        masks = self.action_masks() & is_chosen[:, None]
        return self._games.observations(), _mask_info(masks, is_chosen)

    def step(self, actions: Any) -> tuple[Vector, Array, Array, Array, Info]:
        self._check_has_reset("step")
        cells = self._cells(actions)
        ended, playing = np.flatnonzero(self._has_ended), np.flatnonzero(~self._has_ended)
        is_taken = self._games.boards[playing, cells[playing]] != NO_TILE
        refused, moving = playing[is_taken], playing[~is_taken]
        refusals = self._refusal_info(refused, cells[refused]) if len(refused) else {}

        rewards = np.zeros(self.num_envs)
        rewards[playing] = self._unpaid[playing]
        rewards[moving] += self._games.place(moving, cells[moving])
        self._unpaid[playing] = 0
        self._illegal_actions[refused] += 1
        self._illegal_actions[moving] = 0
        if len(ended):
            self._restart(ended)

        terminations = self._games.is_over
        truncations = self._illegal_actions >= MOST_ILLEGAL_ACTIONS
        self._has_ended = terminations | truncations
        info = _mask_info(self.action_masks(), np.ones(self.num_envs, bool)) | refusals
        return self._games.observations(), rewards, terminations, truncations, info

    def render(self) -> tuple[Any, ...]:
        """Nothing for each game, since `make_vector_env` leaves a render mode to the loop."""
        self._check_has_reset("render")
        return (None,) * self.num_envs

    def action_masks(self) -> NDArray[np.bool_]:
        """By game, which actions are legal."""
        masks: NDArray[np.bool_] = self._games.boards == NO_TILE
        return masks

    def call(self, name: str) -> tuple[Any, ...]:
        """Each game's attribute of that name, or what its method gives."""
        if name in _OF_ALL_GAMES:
            return (getattr(self._single, name),) * self.num_envs
        if name in _OF_EACH_GAME:
            attribute = getattr(self, name)
            return tuple(attribute() if callable(attribute) else attribute)
        raise AttributeError(
            f"these games are held in arrays, and have no {quoted(name)}; "
            'to reach the single environments, pass vectorization_mode="sync"'
        )

    get_attr = call

    def _check_has_reset(self, what: str) -> None:
        if not self._has_reset:
            raise ResetNeeded(f"call reset() before {what}")

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int):
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise RulesError(f"give one seed, or one for each of the {self.num_envs} games")
        return seed

    def _reset_mask(self, options: dict[str, Any]) -> NDArray[np.bool_]:
        """By game, whether to reset it."""
        mask = options.get("reset_mask", np.ones(self.num_envs, bool))
        if not (isinstance(mask, np.ndarray) and mask.dtype == bool):
            raise ArgumentTypeError(f"reset_mask must be an array of bool, not {quoted(mask)}")
        if mask.shape != (self.num_envs,):
            raise RulesError(f"reset_mask needs a flag for each of the {self.num_envs} games")
        if not mask.any():
            raise RulesError("reset_mask must choose at least one game")
        return mask.copy()

    def _given_draws(self, options: dict[str, Any] | None) -> list[int] | None:
        draws = chosen_draws(options, "reset_mask")
        if draws is None:
            return None
        return self._encoder.kinds_of(all_draws(Game.new(self._rules, draws=draws)))

    def _cells(self, actions: Any) -> Array:
        """The actions, checked, and wide enough to do sums with."""
        array, every_cell = np.asarray(actions), range(len(self._rules.shape))
        if array.shape != (self.num_envs,):
            raise RulesError(f"a step needs one action for each of the {self.num_envs} games")
        if array.dtype.kind in "iu" and array.min() >= 0 and array.max() < len(every_cell):
            return array.astype(np.intp, copy=False)
        # One at a time, for the error. A game that is about to be reset ignores its action.
        pairs = zip(actions, self._has_ended, strict=True)
        return np.array([0 if ended else meaning_of(each, every_cell) for each, ended in pairs])

    def _restart(self, games: Array, given_draws: list[int] | None = None) -> None:
        """Deal as `SoloEnv.reset` does, which takes a seed even if the draws are given."""
        deals, source, turns = [], Random(), self._rules.turns
        for game in games.tolist():
            generator, _ = self._generators[game]
            source.seed(next_seed(generator))
            deals.append(given_draws or shuffled(self._tile_set, source)[:turns])
        self._games.restart(games, deals)
        self._illegal_actions[games] = 0
        self._unpaid[games] = self._games.printed_points
        self._has_ended[games] = False

    def _refusal_info(self, games: Array, cells: Array) -> Info:
        """The info for those games, whose cells are taken. If the env is strict, this raises."""
        # A message depends only on the cell and its tile, so each pair is worded once.
        pairs = cells * len(self._encoder.kinds) + self._games.boards[games, cells]
        distinct_pairs, which = np.unique(pairs, return_inverse=True)
        distinct_messages = np.array([*map(self._message, distinct_pairs.tolist())], object)
        messages = np.full(self.num_envs, None, object)
        messages[games] = distinct_messages[which]
        if self._strict:
            raise IllegalMoveError(messages[games[0]], Reason.TAKEN_CELL)
        is_refused = np.zeros(self.num_envs, bool)
        is_refused[games] = True
        return {"illegal_action": messages, "_illegal_action": is_refused}

    def _message(self, pair: int) -> str:
        """A board's own words for why a cell that holds a tile takes no other."""
        if pair not in self._messages:
            index, kind = divmod(pair, len(self._encoder.kinds))
            cell, tile = self._rules.shape.cells[index], self._encoder.kinds[kind]
            try:
                Board(self._rules.shape).place(cell, tile).place(cell, tile)
            except IllegalMoveError as error:
                self._messages[pair] = str(error)
        return self._messages[pair]


def _mask_info(masks: NDArray[np.bool_], has_mask: NDArray[np.bool_]) -> Info:
    """In Gymnasium's vector info, ``_key`` tells which games have a ``key``."""
    return {"action_mask": masks.view(np.int8), "_action_mask": has_mask}

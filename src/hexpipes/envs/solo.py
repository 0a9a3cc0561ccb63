"""One player, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from hexpipes.envs.common import (
    RENDERING,
    Episode,
    Info,
    Vector,
    checked_render_mode,
    chosen_draws,
    meaning_of,
    new_game,
    next_seed,
    rendered,
    unit_box,
)
from hexpipes.envs.encoding import Encoder, mask_of
from hexpipes.errors import IllegalMoveError
from hexpipes.game import Game
from hexpipes.render.text import view_text
from hexpipes.rules import STANDARD, Rules

#: The name under which Gymnasium knows the environment.
SOLO_ID = "hexpipes/Solo-v0"


class SoloEnv(gymnasium.Env[Vector, Any]):
    """A Gymnasium environment for a solo game of Take It Easy! under any rules.

    An action is an index into ``rules.shape.cells``, and ``info["action_mask"]`` has a 1 for each
    legal one. A reward is the change in the total, so an episode's rewards add up to its score.

    The observation is one ``float32`` vector. It describes the tile on each cell, then the tile to
    place, and then the one placed last. A tile is a row of flags: one for each pipe on each axis,
    each symbol and each tag, in the order in which the set first uses them. The vector ends with
    the share that is left of each kind of tile. That is 21 × 9 + 27 numbers in the standard game.

    ``gymnasium.make_vec("hexpipes/Solo-v0", count)`` steps all its games as arrays, with the same
    seeds, infos and partial resets by ``reset_mask`` as Gymnasium's own loop. It falls back on that
    loop unless the variant has only line rules, free placement and a fair shuffle. It also does so
    with ``render_mode``, ``max_episode_steps``, or an ``autoreset_mode`` other than next-step.

    Args:
        rules: The variant.
        strict: Whether an illegal action raises `~hexpipes.IllegalMoveError`; see `step`.
        render_mode: ``"ansi"`` for text from ``render()``, or ``"human"`` to print it after each
            reset and step.

    Attributes:
        game: The `~hexpipes.Game` in play.

    >>> from hexpipes.envs import SoloEnv
    >>> env = SoloEnv()
    >>> observation, info = env.reset(seed=1)
    >>> observation.shape, len(info["action_mask"])
    ((216,), 19)
    """

    metadata = RENDERING

    def __init__(
        self, rules: Rules = STANDARD, *, strict: bool = False, render_mode: str | None = None
    ) -> None:
        self.game = Game.new(rules, seed=0)
        self._encoder, self._episode = Encoder(rules), Episode(strict)
        self.action_space = gymnasium.spaces.Discrete(len(rules.shape))
        self.observation_space = unit_box(len(self._encoder.observation(self.game.view())))
        self.render_mode = checked_render_mode(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, Info]:
        """Deal a new game, and return the first observation and info.

        Args:
            seed: Fixes this deal and those of later resets.
            options: ``{"draws": tiles}`` plays a chosen deal.

        Raises:
            RulesError: If an option is unknown.
        """
        super().reset(seed=seed)
        draws = chosen_draws(options)
        self.game = new_game(self.game, next_seed(self.np_random), draws)
        self._episode.restart()
        return self._observe()

    def step(self, action: Any) -> tuple[Vector, float, bool, bool, Info]:
        """Place the tile, and return the observation, reward, termination, truncation and info.

        Unless the environment is strict, an illegal action changes nothing and earns nothing, and
        ``info["illegal_action"]`` gives the reason. After 100 in a row the episode is truncated.

        Raises:
            RulesError: If the action is outside the action space.
            IllegalMoveError: If the action is illegal and the environment is strict.
        """
        cell = meaning_of(action, self.game.rules.shape.cells)
        refusal: Info = {}
        try:
            self.game = self.game.place(cell)
        except IllegalMoveError as error:
            refusal = self._episode.refuse(error)
        self._episode.note_step(bool(refusal))
        totals = {name: score.total for name, score in self.game.scores().items()}
        (reward,) = self._episode.pay(totals).values()
        observation, info = self._observe()
        return observation, reward, self.game.is_over, self._episode.is_truncated, info | refusal

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal. sb3-contrib's ``MaskablePPO`` calls this."""
        return mask_of(self.game.view()).astype(bool)

    def render(self) -> Any:
        return rendered(lambda: view_text(self.game.view()), self.render_mode)

    def _observe(self) -> tuple[Vector, Info]:
        view = self.game.view()
        if self.render_mode == "human":
            self.render()
        return self._encoder.observation(view), {"action_mask": mask_of(view)}

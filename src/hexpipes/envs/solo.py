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
    """A solo game under any rules. An action is an index into ``rules.shape.cells``."""

    metadata = RENDERING

    def __init__(
        self, rules: Rules = STANDARD, *, strict: bool = False, render_mode: str | None = None
    ) -> None:
        #: The game in play.
        self.game = Game.new(rules, seed=0)
        self._encoder, self._episode = Encoder(rules), Episode(strict)
        self.action_space = gymnasium.spaces.Discrete(len(rules.shape))
        self.observation_space = unit_box(len(self._encoder.observation(self.game.view())))
        self.render_mode = checked_render_mode(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, Info]:
        super().reset(seed=seed)
        draws = chosen_draws(options)
        self.game = new_game(self.game, next_seed(self.np_random), draws)
        self._episode.restart()
        return self._observe()

    def step(self, action: Any) -> tuple[Vector, float, bool, bool, Info]:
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
        """Which actions are legal, as sb3-contrib asks for it."""
        return mask_of(self.game.view()).astype(bool)

    def render(self) -> Any:
        return rendered(lambda: view_text(self.game.view()), self.render_mode)

    def _observe(self) -> tuple[Vector, Info]:
        view = self.game.view()
        if self.render_mode == "human":
            self.render()
        return self._encoder.observation(view), {"action_mask": mask_of(view)}

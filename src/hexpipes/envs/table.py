"""A table of players who all move at once, for PettingZoo."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from hexpipes._common.wording import listed
from hexpipes.envs.common import (
    RENDERING,
    Info,
    Mask,
    Vector,
    agent_names,
    chosen_draws,
    meaning_of,
    new_game,
)
from hexpipes.envs.encoding import Encoder, mask_of
from hexpipes.envs.multi_agent import MultiAgent, Observation
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.game import Game
from hexpipes.render.text import view_text
from hexpipes.rules import STANDARD, Rules

#: By agent: the observations, rewards, terminations, truncations and infos.
Step = tuple[
    dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
]


class TableEnv(MultiAgent, ParallelEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """A parallel PettingZoo environment for Take It Easy!, in which all agents place each tile.

    Actions and rewards are those of `SoloEnv`, but under a table rule a reward is negative when a
    rival takes a bonus away. An observation is a dict of ``action_mask`` and ``observation``. That
    vector holds the agent's board, the tile to place, the one placed last, the rivals' boards from
    the next seat on, and the shares of the tiles left. Every observation holds every board, so a
    step's time and memory grow with the square of the number of agents.

    Args:
        rules: The variant.
        players: The agents' names, which a table rule sees, or a count, which names them
            ``"player_0"``, ``"player_1"`` and so on.
        strict: Whether an illegal action raises `~hexpipes.IllegalMoveError`; see `step`.
        render_mode: ``"ansi"`` for text from ``render()``, or ``"human"`` to print it after each
            reset and step.

    Attributes:
        game: The `~hexpipes.Game` in play.

    >>> from hexpipes.envs import TableEnv
    >>> env = TableEnv(players=["Ann", "Bo"])
    >>> observations, infos = env.reset(seed=1)
    >>> env.step({"Ann": 0, "Bo": 9})[1]
    {'Ann': 0.0, 'Bo': 0.0}
    """

    metadata = RENDERING | {"name": "hexpipes_table_v0"}

    def __init__(
        self,
        rules: Rules = STANDARD,
        players: int | Iterable[str] = 2,
        *,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        agents = agent_names(players)
        self.game = Game.new(rules, agents, seed=0)
        self._encoder = Encoder(rules)
        super().__init__(agents, len(rules.shape), strict, render_mode)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Deal a new game, and return the agents' observations and infos.

        It takes the seed and the options of `SoloEnv.reset`.
        """
        draws = chosen_draws(options, "options")  # PettingZoo's checker passes that one
        self.game = new_game(self.game, self._new_episode(seed), draws)
        return self._observe_all({})

    def step(self, actions: Mapping[str, Any]) -> Step:
        """Place the tile on every board, and return PettingZoo's five dicts by agent.

        Unless the environment is strict, one illegal action voids the whole step, and that agent's
        ``info["illegal_action"]`` gives the reason. After 100 in a row the episode is truncated.

        Raises:
            RulesError: Unless each agent has one action, within its action space.
            IllegalMoveError: If the episode is over, or an action is illegal in strict mode.
        """
        agents = self.agents
        if not agents:
            raise IllegalMoveError(
                "the episode is over", Reason.GAME_OVER, remedy="reset the environment"
            )
        if set(actions) != set(agents):
            raise RulesError(f"a step needs one action for each of {listed(agents)}")
        refusals = self._place_all(actions)
        self._episode.note_step(bool(refusals))
        totals = {name: score.total for name, score in self.game.scores().items()}
        rewards = self._episode.pay(totals)
        observations, infos = self._observe_all(refusals)
        is_over, is_truncated = self.game.is_over, self._episode.is_truncated
        self.agents = [] if is_over or is_truncated else agents
        terminations = dict.fromkeys(agents, is_over)
        truncations = dict.fromkeys(agents, is_truncated)
        return observations, rewards, terminations, truncations, infos

    def action_masks(self) -> dict[str, NDArray[np.bool_]]:
        """Return, for each agent, whether each action is legal."""
        return {agent: self._mask(agent).astype(bool) for agent in self.agents}

    def state(self) -> Vector:
        """Return the whole table as a vector in ``state_space``: the first agent's observation."""
        return self._vector(self.possible_agents[0])

    def _place_all(self, actions: Mapping[str, Any]) -> dict[str, Info]:
        """Make every move or, if any is illegal, none. Gives the info of those that are."""
        game, refusals = self.game, {}
        for agent in self.agents:
            try:
                game = game.place(meaning_of(actions[agent], game.rules.shape.cells), agent)
            except IllegalMoveError as error:
                refusals[agent] = self._episode.refuse(error)
        if not refusals:
            self.game = game
        return refusals

    def _observe_all(
        self, refusals: dict[str, Info]
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        self._show_to_a_human()
        observations: dict[str, Observation] = {}
        infos: dict[str, Info] = {}
        boards = self._encoded_boards()  # once, since every agent sees them all
        for agent in self.agents:
            mask = self._mask(agent)
            observations[agent] = {"observation": self._seen(agent, boards), "action_mask": mask}
            infos[agent] = {"action_mask": mask.copy()} | refusals.get(agent, {})
        return observations, infos

    def _vector(self, agent: str) -> Vector:
        return self._seen(agent, self._encoded_boards())

    def _encoded_boards(self) -> Vector:
        """A row for each seat."""
        return np.array(
            [self._encoder.encoded(each.contents) for each in self.game.boards.values()]
        )

    def _seen(self, agent: str, boards: Vector) -> Vector:
        seat = self.game.players.index(agent)
        rivals = boards[seat + 1 :].ravel(), boards[:seat].ravel()
        return self._encoder.observation(self.game.view(agent), rivals)

    def _mask(self, agent: str) -> Mask:
        return mask_of(self.game.view(agent))

    def _text(self) -> str:
        return "\n".join(f"{name}\n{view_text(self.game.view(name))}" for name in self.game.players)

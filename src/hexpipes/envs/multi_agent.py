"""What the two PettingZoo environments share."""

from abc import ABC, abstractmethod
from typing import Any

from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray

from hexpipes.envs.common import (
    Episode,
    Mask,
    Vector,
    checked_render_mode,
    masked_space,
    next_seed,
    rendered,
    unit_box,
)

Observation = dict[str, NDArray[Any]]


class MultiAgent(ABC):
    """Agents with equal spaces and masked observations."""

    def __init__(
        self, agents: list[str], action_count: int, strict: bool, render_mode: str | None
    ) -> None:
        self.possible_agents, self.agents = agents, list(agents)
        self.render_mode = checked_render_mode(render_mode)
        size = len(self._vector(agents[0]))
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: masked_space(size, action_count) for agent in agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(action_count) for agent in agents
        }
        self.state_space = unit_box(len(self.state()))
        self._source, _ = np_random()
        self._episode = Episode(strict)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        return {"observation": self._vector(agent), "action_mask": self._mask(agent)}

    @abstractmethod
    def state(self) -> Vector:
        """The whole game as one vector, for centralized training."""

    def render(self) -> str | None:
        return rendered(self._text, self.render_mode)

    def close(self) -> None:  # noqa: B027 (PettingZoo's checker wants one beside render)
        """There is nothing to release."""

    def _show_to_a_human(self) -> None:
        """In that mode, an environment renders by itself after each reset and step."""
        if self.render_mode == "human":
            self.render()

    def _new_episode(self, seed: int | None) -> int:
        """Seat everyone again, and give the seed of the deal."""
        if seed is not None:
            self._source, _ = np_random(int(seed))
        self.agents = list(self.possible_agents)
        self._episode.restart()
        return next_seed(self._source)

    @abstractmethod
    def _vector(self, agent: str) -> Vector:
        """What the agent sees."""

    @abstractmethod
    def _mask(self, agent: str) -> Mask:
        """1 for each action that the agent may take."""

    @abstractmethod
    def _text(self) -> str:
        """The game as `render` shows it."""

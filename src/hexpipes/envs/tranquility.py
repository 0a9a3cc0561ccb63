"""Tranquility, for PettingZoo."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from hexpipes import tranquility as tq
from hexpipes.envs.common import (
    RENDERING,
    Info,
    Mask,
    Vector,
    agent_names,
    check_options,
    meaning_of,
)
from hexpipes.envs.multi_agent import MultiAgent
from hexpipes.envs.tranquility_encoding import all_actions, state_vector, view_vector
from hexpipes.errors import IllegalMoveError, Reason

_BASE = tq.Base()


class TranquilityEnv(MultiAgent, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """A turn-based (AEC) PettingZoo environment for any mode of Tranquility.

    A step is one action, so an agent often moves several times in a row. A team that wins gets 1
    each at the end. Competitive rewards add up to each player's score.

    An observation is a dict of ``action_mask`` and ``observation``. That vector comes from the
    agent's view alone: the board, each seat's public counts, the agent's hand and own discards, the
    market, and what is owed. It keeps no memory of earlier events, beyond a count of those that
    only a mode of your own has.

    Args:
        mode: The mode, with its settings.
        players: The agents' names, or a count, which names them ``"player_0"``, ``"player_1"`` and
            so on.
        strict: Whether an illegal action raises `~hexpipes.IllegalMoveError`. Otherwise it is
            treated as in `SoloEnv.step`.
        render_mode: ``"ansi"`` for text from ``render()``, or ``"human"`` to print it after each
            reset and step.

    Attributes:
        game: The game in play. It holds every hidden card.
        actions: The action that each number stands for.

    >>> from hexpipes.envs import TranquilityEnv
    >>> env = TranquilityEnv(tq.Arch(), players=3)
    >>> env.reset(seed=1)
    >>> number = env.action_masks().argmax()
    >>> env.actions[number] in env.game.legal_actions()
    True
    >>> env.step(number)
    """

    metadata = RENDERING | {"name": "hexpipes_tranquility_v0", "is_parallelizable": False}

    def __init__(
        self,
        mode: tq.Mode = _BASE,
        players: int | Iterable[str] = 2,
        *,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        agents = agent_names(players)
        self.game = tq.Game.new(mode, agents, seed=0)
        self.actions = all_actions(mode)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        super().__init__(agents, len(self.actions), strict, render_mode)
        self._deal(None)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        check_options(options, "options")  # PettingZoo's checker passes that one
        self._deal(seed)
        self._show_to_a_human()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise IllegalMoveError(
                "the episode is over", Reason.GAME_OVER, remedy="reset the environment"
            )
        agent, refusal = self.agent_selection, {}
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            self.game = self.game.play(meaning_of(action, self.actions))
        except IllegalMoveError as error:
            refusal = self._episode.refuse(error, "that action is masked out")
        self._episode.note_step(bool(refusal))
        self._cumulative_rewards[agent] = 0.0
        self._report({agent: refusal})
        self._show_to_a_human()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal for the agent to move."""
        return self._mask(self.agent_selection).astype(bool)

    def state(self) -> Vector:
        """Return a vector of the table and of the cards in every hand, pile and deck, unordered.

        It is for a centralized critic. No agent may see it.
        """
        return state_vector(self.game)

    def _deal(self, seed: int | None) -> None:
        self.game = tq.Game.new(self.game.mode, self.possible_agents, self._new_episode(seed))
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._report({})

    def _totals(self) -> dict[str, int]:
        """What each agent's rewards should add up to by now."""
        game = self.game
        if game.mode.is_competitive:
            return {tally.player: tally.score for tally in game.table.tallies}
        has_won = game.outcome is not None and game.outcome.won
        return dict.fromkeys(self.agents, 1 if has_won else 0)

    def _report(self, refusals: dict[str, Info]) -> None:
        """Set the attributes from which PettingZoo reads the result of a step."""
        game = self.game
        self.rewards = self._episode.pay(self._totals())
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, game.is_over)
        self.truncations = dict.fromkeys(self.agents, self._episode.is_truncated)
        # Infos are handed round together, so they hold no mask or reason that shows a hand.
        self.infos = {agent: refusals.get(agent, {}) for agent in self.agents}
        self.agent_selection: str = game.to_move

    def _vector(self, agent: str) -> Vector:
        return view_vector(self.game.view(agent))

    def _mask(self, agent: str) -> Mask:
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self._numbers[action] for action in self.game.view(agent).legal_actions()]] = 1
        return mask

    def _text(self) -> str:
        return str(self.game.table)

"""What the environments share: seeding, rendering, and the handling of illegal actions."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, SupportsFloat, TypeVar

import numpy as np
from attrs import Factory, define
from gymnasium import spaces
from numpy.typing import NDArray

from hexpipes._common.dealing import player_names
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import IllegalMoveError, RulesError
from hexpipes.game import Game

T = TypeVar("T")
Vector = NDArray[np.float32]
Mask = NDArray[np.int8]
Info = dict[str, Any]

RENDERING = {"render_modes": ["ansi", "human"], "render_fps": 1}
#: An episode is truncated after this many illegal actions in a row, or it might never end.
MOST_ILLEGAL_ACTIONS = 100


class ArgumentTypeError(RulesError, TypeError):
    """A bad argument for which other libraries expect a ``TypeError``."""


@define
class Episode:
    """An episode's accounts: the rewards paid, and the illegal actions in a row."""

    strict: bool
    _illegal_actions: int = 0
    # Each agent's total at the last step.
    _paid: Mapping[str, float] = Factory(dict)

    def restart(self) -> None:
        """Begin a new episode."""
        self._illegal_actions, self._paid = 0, {}

    def pay(self, totals: Mapping[str, SupportsFloat]) -> dict[str, float]:
        """Each agent's change of total since the last step."""
        before = self._paid
        self._paid = {agent: float(total) for agent, total in totals.items()}
        return {agent: total - before.get(agent, 0) for agent, total in self._paid.items()}

    @property
    def is_truncated(self) -> bool:
        """Whether there have been too many illegal actions in a row."""
        return self._illegal_actions >= MOST_ILLEGAL_ACTIONS

    def refuse(self, error: IllegalMoveError, instead: str | None = None) -> Info:
        """Raise if strict, or give the ``info``. ``instead`` hides a message that says too much."""
        if self.strict:
            raise error
        return {"illegal_action": instead or str(error)}

    def note_step(self, was_refused: bool) -> None:
        """Count one step."""
        self._illegal_actions = self._illegal_actions + 1 if was_refused else 0


def meaning_of(action: Any, meanings: Sequence[T]) -> T:
    """What an action's number stands for. One outside the space is a fault in the program."""
    try:
        # In older versions of NumPy, its bool passes for an index.
        index = None if isinstance(action, np.bool_) else operator.index(action)
    except TypeError:
        index = None
    if index is None or not 0 <= index < len(meanings):
        raise RulesError(
            f"an action is a whole number from 0 to {len(meanings) - 1}, not {quoted(action)}"
        )
    return meanings[index]


def checked_render_mode(render_mode: str | None) -> str | None:
    """The mode, if it is one that the environments have."""
    if render_mode not in (None, "ansi", "human"):
        # Stable-Baselines3 first asks for rgb_array, and does without only on a TypeError.
        raise ArgumentTypeError(
            f'the render mode must be "ansi", "human" or None, not {quoted(render_mode)}'
        )
    return render_mode


def rendered(text: Callable[[], str], render_mode: str | None) -> str | None:
    """What ``render`` gives in that mode. For a human it prints."""
    if render_mode == "human":
        print(text())
    return text() if render_mode == "ansi" else None


def check_options(options: Mapping[str, Any] | None, *known: str) -> None:
    """Raise for an option of ``reset`` that would be ignored."""
    if unknown := set(options or ()) - set(known):
        advice = "; it takes 'draws'" if "draws" in known else ""
        raise RulesError(f"reset has no option {listed(sorted(map(quoted, unknown)))}{advice}")


def chosen_draws(options: Mapping[str, Any] | None, *others: str) -> Any:
    """The deal that the options of ``reset`` ask for, if any. ``others`` are known options."""
    check_options(options, "draws", *others)
    return (options or {}).get("draws")


def new_game(last: Game, seed: int, draws: Any) -> Game:
    """A game with the last one's rules and players, from the draws or, if none, from the seed."""
    if draws is None:
        return Game.new(last.rules, last.players, seed=seed)
    return Game.new(last.rules, last.players, draws=draws)


def next_seed(source: np.random.Generator) -> int:
    """A seed of 63 bits for the next deal."""
    # What source.integers(2**63) gives from Gymnasium's generators, but several times as fast.
    return source.bit_generator.random_raw() >> 1


def agent_names(players: int | Iterable[str]) -> list[str]:
    """The names given or, for a count, names in the form that PettingZoo recommends."""
    names = player_names(players)
    if isinstance(players, Iterable):
        return list(names)
    return [f"player_{seat}" for seat in range(len(names))]


def unit_box(size: int) -> spaces.Space[Any]:
    """The space of vectors of that many numbers from 0 to 1."""
    return spaces.Box(0, 1, (size,), np.float32)


def masked_space(size: int, actions: int) -> spaces.Dict:
    """The space of an observation with its mask, as PettingZoo has them."""
    return spaces.Dict(
        observation=unit_box(size), action_mask=spaces.Box(0, 1, (actions,), np.int8)
    )

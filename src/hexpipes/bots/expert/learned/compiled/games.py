"""Playing batches of games with the network, and learning from them."""

from typing import Any, NamedTuple

from hexpipes._common.compiled import Array, inner_kernel, kernel
from hexpipes.bots.expert.learned.compiled.inputs import read_move, read_turn
from hexpipes.bots.expert.learned.compiled.network import adagrad_step, backward, forward
from hexpipes.bots.expert.learned.compiled.workspace import Workspace
from hexpipes.bots.expert.learned.wiring import Wiring
from hexpipes.bots.expert.model import EMPTY, PREVIOUS

_NO_CELL = -1


class Games(NamedTuple):
    """A batch of games. Values are in the network's unit."""

    positions: Array  # [game]: as they stand, which is full once they are played
    kinds: Array  # [game, turn]: the tile that is drawn
    cells: Array  # [game, turn]: where it went
    played_values: Array  # [game, turn]: the network's value of that move
    best_values: Array  # [game, turn]: its value of the best legal move


@kernel
def play_turns(
    wiring: Wiring,
    weights: Array,
    work: Workspace,
    games: Games,
    is_legal: Array,
    noise: Array,
    turns: tuple[int, int],
) -> None:
    """Play that range of turns, each on the legal cell with the highest value plus noise.

    ``is_legal`` is by game and cell, and ``noise`` by game, turn and cell.
    """
    for game, position in enumerate(games.positions):
        for turn in range(*turns):
            kind = games.kinds[game, turn]
            draws = read_turn(wiring, work, position, kind)
            choice, choice_noisy_value = _NO_CELL, 0.0
            for cell in range(is_legal.shape[1]):
                if position[cell] != EMPTY or not is_legal[game, cell]:
                    continue
                value = _value_of_move(wiring, weights, work, position, cell, kind, draws)
                noisy_value = value + noise[game, turn, cell]
                if choice == _NO_CELL or value > games.best_values[game, turn]:
                    games.best_values[game, turn] = value
                if choice == _NO_CELL or noisy_value > choice_noisy_value:
                    choice, choice_noisy_value = cell, noisy_value
                    games.played_values[game, turn] = value
            games.cells[game, turn] = choice
            position[choice] = position[PREVIOUS] = kind


@kernel
def fit(
    wiring: Wiring,
    weights: Array,
    squares: Array,
    work: Workspace,
    start: Array,
    games: Games,
    targets: Array,
    rate: float,
) -> None:
    """Replay the games from the start, and move the value of each move towards its target.

    ``targets`` is by game and turn. ``squares`` is AdaGrad's memory, with a number for each row.
    """
    for game in range(len(games.cells)):
        position = start.copy()
        for turn, cell in enumerate(games.cells[game]):
            kind = games.kinds[game, turn]
            draws = read_turn(wiring, work, position, kind)
            value = _value_of_move(wiring, weights, work, position, cell, kind, draws)
            backward(wiring, weights, work)
            adagrad_step(weights, squares, work, targets[game, turn] - value, rate)
            position[cell] = kind


@inner_kernel
def _value_of_move(
    wiring: Wiring,
    weights: Array,
    work: Workspace,
    position: Array,
    cell: int,
    kind: int,
    draws: int,
) -> Any:
    """The value of the position once the turn's tile is on that cell. It is left as it was."""
    position[cell] = kind
    points = read_move(wiring, work, position, cell, draws)
    position[cell] = EMPTY
    return points + forward(wiring, weights, work)

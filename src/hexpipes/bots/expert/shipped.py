"""The experts that come with the library, and which rules each of them is for."""

from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

from hexpipes._common.rule import ByIdentity
from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.learned.evaluation import LearnedEvaluation
from hexpipes.bots.expert.learned.files import read_learned
from hexpipes.bots.expert.model import Floats, Model, Positions, empty_count
from hexpipes.bots.expert.standard.evaluation import StandardEvaluation
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.bots.expert.standard.weights import SHIPPED, read_weights
from hexpipes.deal import is_shuffle
from hexpipes.geometry import Shape
from hexpipes.placement import Contiguous, Free, SunMoonContiguous
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring import Pipes, Rays
from hexpipes.tileset import PARITY_TILES

VARIANTS = {
    "contiguous": Rules(placement=Contiguous()),
    "sun-moon": Rules(tiles=PARITY_TILES, placement=SunMoonContiguous()),
    "rays": Rules(tiles=PARITY_TILES, scoring=Pipes() + Rays()),
}

_STANDARD_NETWORK_SHARE = 0.4
_FEWEST_EMPTY_CELLS_TO_BLEND = 6


class _Blended(LearnedEvaluation):
    """For the standard pipes under a policy that leaves about half of the moves free.

    The large network knows nothing of the policy but errs less on the lines, so a blend of the two
    ranks cells better than either, until the policy starts to decide the endgame. Under Contiguous
    it gains nothing.
    """

    def second_opinion(self, positions: Positions) -> Floats | float:
        if empty_count(positions) < _FEWEST_EMPTY_CELLS_TO_BLEND:
            return 0
        difference = evaluation_named("standard").values(positions) - self.values(positions)
        return _STANDARD_NETWORK_SHARE * difference


@cache
def evaluation_named(name: str) -> Evaluation:
    """The evaluation of one of the `VARIANTS`, or of ``"standard"``."""
    if name == "standard":
        return StandardEvaluation(NumpyNetwork(read_weights(SHIPPED)))
    rules, path = VARIANTS[name], Path(__file__).with_name("learned") / f"{name}.npz"
    evaluation = _Blended if name == "sun-moon" else LearnedEvaluation
    return evaluation(read_learned(path, rules), Model(rules))


def name_for(rules: Rules) -> str | None:
    """The name of the shipped evaluation that is for just this game."""
    return _name_for(ByIdentity(id(rules), rules))


@lru_cache(maxsize=16)
def _name_for(rules: ByIdentity[Rules]) -> str | None:
    known_games = {"standard": STANDARD} | VARIANTS
    return next((name for name, known in known_games.items() if _is_game(rules.value, known)), None)


def _is_game(rules: Rules, known: Rules) -> bool:
    """Whether the rules differ only in order, in where the board lies, or in unread traits."""

    def tiles(each: Rules) -> Counter[object]:
        return Counter((tile.pipes, known.needs_symbols and tile.symbol) for tile in each.tiles)

    def policies(each: Rules) -> set[type]:
        return {type(part) for part in each.placement.parts} - {Free}

    parts, known_parts = rules.scoring.parts, known.scoring.parts
    return (
        _outline(rules.shape) == _outline(known.shape)
        and rules.start is None
        and is_shuffle(rules.deal)
        and policies(rules) == policies(known)
        and len(parts) == len(known_parts)
        and all(part in parts for part in known_parts)
        and tiles(rules) == tiles(known)
    )


def _outline(shape: Shape) -> list[tuple[int, int]]:
    """The cells as seen from the first. Moving a shape keeps this, and so each cell's index."""
    first = shape.cells[0]
    return [(cell.q - first.q, cell.r - first.r) for cell in shape]

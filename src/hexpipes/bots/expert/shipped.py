"""The experts that come with the library, and which rules each of them is for."""

from collections import Counter
from functools import cache
from pathlib import Path

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.learned.evaluation import LearnedEvaluation
from hexpipes.bots.expert.learned.files import read_learned
from hexpipes.bots.expert.model import Floats, Model, Positions, empty_count
from hexpipes.bots.expert.standard.evaluation import StandardEvaluation
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.bots.expert.standard.weights import SHIPPED, read_weights
from hexpipes.deal import is_shuffle
from hexpipes.placement import Contiguous, Free, SunMoonContiguous
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring import Pipes, Rays
from hexpipes.tileset import PARITY_TILES

_ADVICE, _FEWEST_ADVISED = 0.4, 6

VARIANTS = {
    "contiguous": Rules(placement=Contiguous()),
    "sun-moon": Rules(tiles=PARITY_TILES, placement=SunMoonContiguous()),
    "rays": Rules(tiles=PARITY_TILES, scoring=Pipes() + Rays()),
}


class _Advised(LearnedEvaluation):
    """For the standard pipes under a policy that leaves about half of the moves free.

    The large network knows nothing of the policy but errs less on the lines, so a blend of the two
    ranks cells better than either, until the policy starts to decide the endgame. Under Contiguous
    it gains nothing.
    """

    def second_opinion(self, positions: Positions) -> Floats | float:
        if empty_count(positions) < _FEWEST_ADVISED:
            return 0
        return _ADVICE * (evaluation_named("standard").values(positions) - self.values(positions))


def path_of(name: str) -> Path:
    """The file of one of the `VARIANTS`."""
    return Path(__file__).with_name("learned") / f"{name}.npz"


@cache
def evaluation_named(name: str) -> Evaluation:
    """The evaluation of one of the `VARIANTS`, or of ``"standard"``."""
    if name == "standard":
        return StandardEvaluation(NumpyNetwork(read_weights(SHIPPED)))
    kind = _Advised if name == "sun-moon" else LearnedEvaluation
    return kind(read_learned(path_of(name)), Model(VARIANTS[name]))


def name_for(rules: Rules) -> str | None:
    """The name of the shipped evaluation that is for just this game."""
    for name, known in ({"standard": STANDARD} | VARIANTS).items():
        if _policies(rules) == _policies(known) and differs_only_in_placement(rules, known):
            return name
    return None


def differs_only_in_placement(rules: Rules, known: Rules) -> bool:
    """Whether the rules are those, but for the order of their parts and what no part reads."""

    def faces(each: Rules) -> Counter[object]:
        return Counter((tile.pipes, known.needs_symbols and tile.symbol) for tile in each.tiles)

    parts = rules.scoring.parts
    return (
        (rules.shape, rules.start) == (known.shape, None)
        and is_shuffle(rules.deal)
        and len(parts) == len(known.scoring.parts)
        and all(any(part == own for own in parts) for part in known.scoring.parts)
        and faces(rules) == faces(known)
    )


def _policies(rules: Rules) -> set[type]:
    return {type(part) for part in rules.placement.parts} - {Free}

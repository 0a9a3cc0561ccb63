"""All that learning gives."""

import pickle
from typing import Any

import numpy as np
from attrs import astuple, cmp_using, field, frozen

from hexpipes._common.envelope import Record
from hexpipes.bots.expert.learned.costs import Costs
from hexpipes.bots.expert.model import Floats, Integers, Model, Positions
from hexpipes.rules import Rules

#: How many of its own final boards an expert keeps.
MOST_KEPT_BOARDS = 400

_SAME_ARRAY = cmp_using(np.array_equal)


@frozen
class Learned:
    """A network, and the rules that it knows."""

    #: The rules as a saved game describes them, by which they are known again.
    description: Record = field(hash=False)
    players: int
    #: A position is worth ``baseline + unit × the network's value`` in points.
    unit: float
    baseline: float
    costs: Costs
    #: [row, channel]
    weights: Floats = field(eq=_SAME_ARRAY, hash=False)
    #: [is a hint, empty cells]: see `Evaluation.correction`.
    corrections: Floats = field(eq=_SAME_ARRAY, hash=False)
    #: Final positions of its own, table by table, and their totals. A description knows a rule
    #: only by its points on some fixed boards, which can miss what good play meets.
    kept_boards: Positions = field(eq=_SAME_ARRAY, hash=False)
    kept_totals: Floats = field(eq=_SAME_ARRAY, hash=False)
    #: The rules that it was learned or loaded with, unless a pickle could not hold them.
    rules: Rules | None = field(eq=False)

    def scores_alike(self, model: Model, most_tables: int = MOST_KEPT_BOARDS) -> bool:
        """Whether rules that fit the description also give the kept boards their totals."""
        tables = np.arange(len(self.kept_boards)).reshape(-1, self.players)
        boards = evenly_spaced(tables, most_tables).ravel()
        totals = model.scored_totals(self.kept_boards[boards], self.players)
        return np.allclose(totals, self.kept_totals[boards], rtol=1e-12, atol=1e-9)

    def __reduce__(self) -> tuple[Any, ...]:
        *others, rules = astuple(self, recurse=False)
        try:
            pickle.dumps(rules)
        except (pickle.PicklingError, AttributeError, TypeError):  # such as a rule with a lambda
            rules = None
        return Learned, (*others, rules)


def evenly_spaced(rows: Integers, most: int) -> Integers:
    """At most so many of the rows, from the first to the last."""
    places = np.linspace(0, len(rows) - 1, min(len(rows), most))
    chosen: Integers = rows[places.round().astype(int)]
    return chosen

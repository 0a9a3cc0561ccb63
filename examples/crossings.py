"""The manual's bonus for cells where three winning lines cross, at two sizes.

hexpipes study --rules examples/crossings.py:FIRST_TRY --versus examples/crossings.py:TUNED
"""

import attrs

import hexpipes as hp


@attrs.frozen
class Crossings(hp.BoardRule):
    """Each cell where three winning lines cross scores ``points``."""

    points: int

    def awards(self, board):
        winning = {award.line for award in hp.Pipes().awards(board)}
        for cell in board.filled_cells:
            if winning.issuperset(board.shape.lines_through(cell)):
                yield hp.Award("three lines cross", self.points, [cell])


FIRST_TRY = hp.Rules(scoring=hp.Pipes() + Crossings(10))
TUNED = hp.Rules(scoring=hp.Pipes() + Crossings(6))

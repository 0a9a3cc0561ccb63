"""An expert's own final boards, as the rivals against whom a table rule is scored."""

from collections.abc import Sequence

import numpy as np

from hexpipes._common.dealing import player_names
from hexpipes.board import Board
from hexpipes.bots.expert.learned.result import Learned
from hexpipes.bots.expert.model import Floats, Model, Positions
from hexpipes.scoring.kinds import table_awards

#: The boards in all the seats but the first.
Table = tuple[Board, ...]


class Rivals:
    """The kept tables, from the worst to the best. Without a table rule there are none."""

    def __init__(self, model: Model, learned: Learned) -> None:
        self._model, self._names = model, player_names(learned.players)
        boards = list(model.boards_of(learned.kept_boards)) if model.rules.table_rules else []
        firsts = range(0, len(boards), learned.players)
        self._tables = [tuple(boards[first + 1 : first + learned.players]) for first in firsts]

    def __len__(self) -> int:
        return len(self._tables)

    def sample(self, count: int) -> list[Table]:
        """The middle table of each of that many equal parts."""
        middles = (np.arange(count) + 0.5) * len(self) / count
        return [self._tables[int(middle)] for middle in middles] if self._tables else []

    def points(self, positions: Positions, tables: Sequence[Table]) -> Floats:
        """What the table rules pay each position in the first seat of its table."""
        points = []
        for board, rivals in zip(self._model.boards_of(positions), tables, strict=True):
            seated = dict(zip(self._names, (board, *rivals), strict=True))
            won = (table_awards(rule, seated) for rule in self._model.rules.table_rules)
            points.append(sum(award.points for each in won for award in each[self._names[0]]))
        return np.array(points, float)

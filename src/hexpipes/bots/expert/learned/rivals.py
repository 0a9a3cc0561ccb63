"""An expert's own final boards, as the rivals against whom a table rule is scored."""

import numpy as np

from hexpipes._common.dealing import player_names
from hexpipes.board import Board
from hexpipes.bots.expert.learned.result import Learned
from hexpipes.bots.expert.model import Model
from hexpipes.scoring import Award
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
        """The middle table of each of that many equal parts; without any, empty tables."""
        middles = (np.arange(count) + 0.5) * len(self) / count
        return [self._tables[int(middle)] if self._tables else () for middle in middles]

    def awards(self, board: Board, table: Table) -> list[Award]:
        """What the table rules give the board in the first seat of that table."""
        seated = dict(zip(self._names, (board, *table), strict=True))
        rules, first = self._model.rules.table_rules, self._names[0]
        return [award for rule in rules for award in table_awards(rule, seated)[first]]

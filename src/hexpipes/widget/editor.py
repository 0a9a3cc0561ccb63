"""Entering a board that was played at a table."""

from typing import Any

import traitlets

from hexpipes._common.drawable import image
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.rules import STANDARD, Rules
from hexpipes.widget import markup
from hexpipes.widget.editing import Editor
from hexpipes.widget.entry import BoardEntry


class BoardEditor(Editor):
    """Click or type a board, and watch its score."""

    #: The board as it stands. It can be set, and observed as a trait.
    board = traitlets.Instance(Board)
    _trait = "board"

    def __init__(self, board: Board | str | None = None, rules: Rules = STANDARD) -> None:
        super().__init__(rules)
        if rules.table_rules:
            raise RulesError(f"{rules.table_rules[0]!r} compares boards; use TableEditor")
        self.board = BoardEntry.of(board, rules).board

    @traitlets.validate("board")
    def _checked(self, proposal: Any) -> Board:
        if self._is_from_outside():
            self._start({"": BoardEntry.of(proposal.value, self._rules)})
        return self._entry.board

    def _draw(self) -> str:
        return self._editor_markup(*self._scores())

    def _draw_copy(self) -> str:
        (standings, _), board = self._scores(), self._entry.board
        picture = image((standings[""] if standings else board).to_svg())
        return picture + markup.text_to_keep(
            "To go on, pass this to BoardEditor:", repr(str(board))
        )

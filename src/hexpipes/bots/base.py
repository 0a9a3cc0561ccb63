"""What a bot is, and the simplest one."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Self

from hexpipes._common.checks import instance
from hexpipes._common.dealing import random_source
from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.geometry import Cell
from hexpipes.view import View


class Bot(ABC):
    """The base of computer players. Write `choose`, and `seeded` too if it is random."""

    __slots__ = ()

    @abstractmethod
    def choose(self, view: View) -> Cell:
        """One of the view's legal cells."""

    def seeded(self, seed: int) -> "Bot":
        """A bot whose random choices follow from the seed: this one, unless it makes any."""
        return self


def choices(view: View) -> tuple[Cell, ...]:
    """The view's legal cells, of which there must be some."""
    cells = instance(view, View, "what a bot sees").legal_cells
    if not cells:
        raise IllegalMoveError(
            "this player has no tile to place now",
            Reason.GAME_OVER if view.board.is_full else Reason.OUT_OF_TURN,
        )
    return cells


class RandomBot(Bot):
    """Picks any legal cell."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._source = random_source(seed)

    def choose(self, view: View) -> Cell:
        cells = choices(view)
        return cells[int(self._source.random() * len(cells))]

    def seeded(self, seed: int) -> Self:
        twin = copy(self)
        twin._source = random_source(seed)
        return twin

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

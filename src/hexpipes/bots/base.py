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
    """The base of computer players. Write `choose`, and `seeded` too if the bot is random.

    >>> from hexpipes.bots import Bot
    >>> class FirstCell(Bot):
    ...     def choose(self, view):
    ...         return view.legal_cells[0]
    >>> game = hp.Game.new(seed=1)
    >>> game = game.place(FirstCell().choose(game.view()))
    """

    __slots__ = ()

    @abstractmethod
    def choose(self, view: View) -> Cell:
        """Return the cell for the view's tile, which must be one of ``view.legal_cells``.

        Args:
            view: All that the player may know, from `Game.view <hexpipes.Game.view>`.

        Raises:
            IllegalMoveError: From the built-in bots, if the player has no tile to place.
        """

    def seeded(self, seed: int) -> "Bot":
        """Return a bot whose random choices follow from the seed, and leave this one unchanged.

        A simulation calls this before each game, so that its results repeat. The default returns
        this same bot, which is right for one that makes no random choice.
        """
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
    """A bot that picks any legal cell, each with the same chance.

    Args:
        seed: A number or text that fixes its choices. Without one they differ from run to run.

    >>> from hexpipes.bots import RandomBot
    >>> view = hp.Game.new(seed=1).view()
    >>> RandomBot(seed=7).choose(view) == RandomBot(seed=7).choose(view)
    True
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self._source = random_source(seed)

    def choose(self, view: View) -> Cell:
        """Return one of the view's legal cells, at random."""
        cells = choices(view)
        return cells[int(self._source.random() * len(cells))]

    def seeded(self, seed: int) -> Self:
        """Return a copy whose choices follow from the seed."""
        twin = copy(self)
        twin._source = random_source(seed)
        return twin

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

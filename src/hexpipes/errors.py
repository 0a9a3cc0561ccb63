"""The errors that hexpipes raises. Each needs just its message, so each survives pickling."""

from enum import StrEnum, auto
from typing import TypeVar


class Reason(StrEnum):
    """Why a move was refused, in either game. Each value is its name in lower case.

    Attributes:
        UNKNOWN_CELL: The board has no such cell.
        TAKEN_CELL: The cell holds a tile or a card already.
        FORBIDDEN_CELL: The cell is empty, but the rules do not allow this tile or card there.
        EMPTY_CELL: The move needs something on the cell that is not there.
        UNKNOWN_PLAYER: Nobody has that name, or a name was needed and none was given.
        OUT_OF_TURN: The player must wait for someone else, or for the next tile to be called.
        GAME_OVER: The game has ended.
        UNAVAILABLE: The tile is not left to draw, the tile or card is not in the player's hand, or
            the player has no use of the action left.
        CANNOT_PAY: The player holds too few cards to pay for the action.
        CANNOT_UNDO: There is no move or call that can still be taken back.
        NOT_ALLOWED: The rules do not allow this kind of move, at least not now.
    """

    UNKNOWN_CELL = auto()
    TAKEN_CELL = auto()
    FORBIDDEN_CELL = auto()
    EMPTY_CELL = auto()
    UNKNOWN_PLAYER = auto()
    OUT_OF_TURN = auto()
    GAME_OVER = auto()
    UNAVAILABLE = auto()
    CANNOT_PAY = auto()
    CANNOT_UNDO = auto()
    NOT_ALLOWED = auto()


class HexpipesError(Exception):
    """The base of every error of the library's own.

    ``str(error)`` joins ``error.problem``, which suits a player, and ``error.remedy``, which suits
    a programmer. Errors of the file system are Python's ``OSError``, and an error that a rule of
    yours raises reaches you as it is.

    >>> try:
    ...     hp.Board.parse("C3=974").place("C3", "123")
    ... except hp.HexpipesError as error:
    ...     error.problem, error.remedy
    ('C3 already holds 974', 'choose an empty cell')
    """

    def __init__(self, problem: object = "", *, remedy: str = "") -> None:
        super().__init__(f"{problem}; {remedy}" if remedy else problem)
        #: What is wrong, in words that suit a player.
        self.problem = str(problem)
        #: What to do about it, or ``""``. It may name a Python argument or a command's option.
        self.remedy = remedy


class NotationError(HexpipesError, ValueError):
    """Text that cannot be read as a tile, a cell, a board, a scorebook or a saved game."""


class IllegalMoveError(HexpipesError, ValueError):
    """A move that the rules do not allow now. The game is unchanged.

    Show the message to the player, and let your program act on ``error.reason``, a `Reason`.

    >>> try:
    ...     hp.Game.new().place("Z9")
    ... except hp.IllegalMoveError as error:
    ...     error.reason is hp.Reason.UNKNOWN_CELL
    True
    """

    def __init__(
        self, message: str = "", reason: Reason = Reason.NOT_ALLOWED, *, remedy: str = ""
    ) -> None:
        super().__init__(message, remedy=remedy)
        #: What was wrong, for a program to act on.
        self.reason = reason


class RulesError(HexpipesError, ValueError):
    """A shape, tile, rule or setting that is invalid, or that does not fit the others."""


class MissingSymbolError(RulesError):
    """A rule needs to know whether a tile is a sun or a moon, and the tile does not say.

    Type the tile as ``974s`` or ``974m``, or give the rules a set from `TileSet.with_symbols`.
    """


class UnsupportedRuleError(HexpipesError):
    """A valid rule that this solver or bot cannot handle."""


class MissingExtraError(HexpipesError, ImportError):
    """A feature needs packages that are not installed. The message gives the command."""


ErrorT = TypeVar("ErrorT", bound=HexpipesError)


def prefixed(context: str, error: ErrorT) -> ErrorT:
    """The same error, with words before its problem that say where it arose."""
    twin = type(error)(f"{context}{error}")
    vars(twin).update(vars(error), problem=f"{context}{error.problem}")
    return twin

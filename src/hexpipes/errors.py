"""The errors that hexpipes raises. Each needs just its message, so each survives pickling."""

from enum import StrEnum, auto
from typing import TypeVar


class Reason(StrEnum):
    """Why a move was refused, in either game. Each value is its name in lower case."""

    #: The board has no such cell.
    UNKNOWN_CELL = auto()
    #: The cell holds a tile or a card already.
    TAKEN_CELL = auto()
    #: The cell is empty, but the rules do not allow this tile or card there.
    FORBIDDEN_CELL = auto()
    #: The move needs something on the cell that is not there.
    EMPTY_CELL = auto()
    #: Nobody has that name, or a name was needed and none was given.
    UNKNOWN_PLAYER = auto()
    #: The player must wait for someone else, or for the next tile to be called.
    OUT_OF_TURN = auto()
    #: The game has ended.
    GAME_OVER = auto()
    #: The tile is not left to draw, or the card is not in the player's hand.
    UNAVAILABLE = auto()
    #: The player holds too few cards to pay for the action.
    CANNOT_PAY = auto()
    #: There is no move or call that can still be taken back.
    CANNOT_UNDO = auto()
    #: The rules do not allow this kind of move, at least not now.
    NOT_ALLOWED = auto()


class HexpipesError(Exception):
    """The base of every error here. ``str(error)`` has both its problem and its remedy."""

    def __init__(self, problem: object = "", *, remedy: str = "") -> None:
        super().__init__(f"{problem}; {remedy}" if remedy else problem)
        #: What is wrong, in words that suit a player.
        self.problem = str(problem)
        #: What to do about it, or ``""``. It may name a Python argument or a command's option.
        self.remedy = remedy


class NotationError(HexpipesError, ValueError):
    """Text that is not a board, a tile, a cell or a saved game."""


class IllegalMoveError(HexpipesError, ValueError):
    """A move that the rules do not allow now. The game is unchanged."""

    def __init__(
        self, message: str = "", reason: Reason = Reason.NOT_ALLOWED, *, remedy: str = ""
    ) -> None:
        super().__init__(message, remedy=remedy)
        #: What was wrong, for a program to act on.
        self.reason = reason


class RulesError(HexpipesError, ValueError):
    """A shape, tile, rule or setting that is invalid, or that does not fit the others."""


class MissingSymbolError(RulesError):
    """A rule needs to know whether a tile is a sun or a moon, and the tile does not say."""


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

"""What an action is: its text, when it is illegal, and what it does otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import product, starmap
from typing import TYPE_CHECKING, Any, ClassVar, Self

from attrs import astuple, fields, frozen

from hexpipes._common.wording import counted
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.tranquility.cards import ISLANDS, Card, as_card, as_island, card_name
from hexpipes.tranquility.layout import cell_name
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, View

if TYPE_CHECKING:
    from hexpipes.tranquility.mode import Mode


def as_cell(value: str) -> str:
    """The name of a cell that an action is aimed at, checked and in capitals."""
    try:
        return cell_name(value)
    except RulesError as error:
        raise IllegalMoveError(error.problem, Reason.UNKNOWN_CELL, remedy=error.remedy) from None


@frozen
class Action(ABC):
    """One decision of the player to move. ``str(action)`` is text that ``play`` accepts.

    A subclass is an attrs class. Each field has the converter `as_island`, `as_card` or
    `as_cell`, or an ``in_`` validator of numbers or lower-case words, and is one word of the text.
    """

    #: The first word of the action's text, in lower case.
    verb: ClassVar[str]
    #: Whether the action may be taken while cards are owed.
    answers_debt: ClassVar[bool] = False

    @classmethod
    def every(cls, mode: "Mode") -> Iterable[Self]:
        """All the actions of this kind that could ever be legal in the mode."""
        ranges: dict[Any, Iterable[object]] = {
            as_island: ISLANDS,
            as_card: mode.box.held,
            as_cell: mode.layout.cells,
        }
        values = []
        for field in fields(cls):
            options = getattr(field.validator, "options", None) or ranges.get(field.converter)
            if options is None:
                raise RulesError(
                    f"nothing says what {cls.__name__}.{field.name} can be",
                    remedy="make it a field with "
                    "the converter as_island, as_card or as_cell, or with an in_ validator",
                )
            values.append(sorted(options) if isinstance(options, set | frozenset) else options)
        return starmap(cls, product(*values))

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        """Actions of this kind, among which are all the legal ones. Fewer are quicker to check."""
        return cls.every(view.table.mode)

    @property
    def plays(self) -> Card | None:
        """The card that the action plays, as opposed to discards. It must be in the hand."""
        return None

    def objection(self, view: View) -> Objection | None:
        """Why the player may not do this now, or ``None`` if they may."""
        table = view.table
        if objection := view.turn_objection():
            return objection
        if type(self) not in table.mode.actions:
            return Objection(f"{self.verb!r} is not an action in {table.mode.title}")
        for field in fields(type(self)):
            cell = getattr(self, field.name)
            if field.converter is as_cell and cell not in table.board.layout.indexes:
                return Objection(f"the board has no cell {cell}", Reason.UNKNOWN_CELL)
        if table.owed and not self.answers_debt:
            return Objection(f"{counted(table.owed, 'more card')} must be discarded first")
        if not (why := table.mode.objection(self, view)):
            if self.plays is not None and self.plays not in view.playable:
                return Objection(f"you hold no {card_name(self.plays)}", Reason.UNAVAILABLE)
            why = self.own_objection(view)
        return Objection(why) if isinstance(why, str) else why

    @abstractmethod
    def own_objection(self, view: View) -> Objection | str | None:
        """Why this is illegal, given that it is the player's turn and that its cells exist."""

    @abstractmethod
    def apply(self, state: State) -> None:
        """Carry out the action, which is legal. To end the turn, call `State.charge`."""

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *astuple(self))))

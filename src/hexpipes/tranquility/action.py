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
    """Return a cell's name in capitals. As a converter, this marks an action's field as a cell.

    Raises:
        IllegalMoveError: If the value is not a column and a row, such as ``"C2"``.

    >>> tq.as_cell("c2")
    'C2'
    """
    try:
        return cell_name(value)
    except RulesError as error:
        raise IllegalMoveError(error.problem, Reason.UNKNOWN_CELL, remedy=error.remedy) from None


@frozen
class Action(ABC):
    """One decision of the player to move. ``str(action)`` is text that `Game.play` accepts.

    To add a kind, write an ``@attrs.frozen`` subclass with a ``verb``, `own_objection` and
    `apply`, and list it in a mode's ``actions``. Each field has the converter `as_island`,
    `as_card` or `as_cell`, or an ``in_`` validator of numbers or lower-case words. The fields
    give the action's text, its buttons in the widget and its numbers in the environment.

    Attributes:
        verb: The first word of the action's text, in lower case.
        answers_debt: Whether the action may be taken while cards are owed. By default it may not.
    """

    verb: ClassVar[str]
    answers_debt: ClassVar[bool] = False

    @classmethod
    def every(cls, mode: "Mode") -> Iterable[Self]:
        """Return all the actions of this kind that could ever be legal in the mode.

        Raises:
            RulesError: If a field has no converter or validator that says what it can be.
        """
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
        """Return actions of this kind, among which are all the legal ones.

        By default that is `every` one. Override this to make ``legal_actions`` quicker.
        """
        return cls.every(view.table.mode)

    @property
    def plays(self) -> Card | None:
        """The card that the action plays, as opposed to discards. It must be in the hand."""
        return None

    def objection(self, view: View) -> Objection | None:
        """Return why the player may not do this now, or ``None`` if they may."""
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
        """Return why the action is illegal, or ``None`` if it is legal.

        This is the only place for the action's own conditions. It is called once the turn, the
        cells' existence, any debt, `Mode.objection` and the card that it `plays` have been checked.
        """

    @abstractmethod
    def apply(self, state: State) -> None:
        """Carry out the action, which is legal, by changing the state in place.

        To end the turn, call `State.charge`. Otherwise the same player acts again.
        """

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *astuple(self))))

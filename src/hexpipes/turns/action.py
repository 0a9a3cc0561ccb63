"""What an action is: its text, when it is illegal, and what it does otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import product, starmap
from typing import Any, ClassVar, Self

from attrs import NOTHING, Attribute, astuple, fields, frozen, resolve_types

from hexpipes._common.checks import instance
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.tiles import Tile
from hexpipes.turns.view import View


@frozen
class Action(ABC):
    """One decision of the player to move. For your own, write `objection` and `apply`.

    A subclass is a frozen attrs class, and its fields give its text and its legal values. A field
    of type ``Tile`` is a tile in reach, and one of type ``str`` is a cell's name. Any other lists
    its values in an ``in_`` validator. ``str(action)`` is the class's name in lower case, then a
    word for each field.

    An action can change the player's board and the tiles in reach, and nothing else.

    Attributes:
        ends_turn: Whether the next player moves afterwards. If not, put ``ends_turn = False`` in
            your class, with no annotation.

    >>> import attrs
    >>> from hexpipes import turns
    >>> @attrs.frozen
    ... class Lift(turns.Action):
    ...     cell: str
    ...
    ...     def objection(self, view):
    ...         return None if view.board[self.cell] else "that cell is empty"
    ...
    ...     def apply(self, view):
    ...         return view.with_board(view.board.remove(self.cell))
    >>> game = turns.Game.new(seed=1, allow={Lift: 1}).play("place 564 C3")
    >>> game.play("lift C3").boards["1"].tiles
    ()
    """

    ends_turn: ClassVar[bool] = True

    @abstractmethod
    def objection(self, view: View) -> str | IllegalMoveError | None:
        """Return why the player may not do this, or ``None`` if they may.

        The game has checked the turn, the uses left, and that the tiles and cells exist. It also
        refuses to move a printed tile, or to leave too few tiles to fill the boards.
        """

    @abstractmethod
    def apply(self, view: View) -> View:
        """Return the player's view after the action. The game then draws any new tiles."""

    @classmethod
    def verb(cls) -> str:
        """Return the first word of the action's text."""
        return cls.__name__.lower()

    @classmethod
    def legal(cls, view: View) -> Iterator[Self]:
        """Yield each action of this kind that the player may take on their turn."""
        if view.uses.get(cls) != 0:
            every = product(*(options.values() for options in field_options(cls, view)))
            yield from (action for action in starmap(cls, every) if not refusal(action, view))

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb(), *astuple(self, recurse=False))))


def refusal(action: Action, view: View) -> IllegalMoveError | None:
    """Why the player to move may not take an action, whose fields are among their options."""
    uses = view.uses.get(type(action))
    if uses == 0:
        return IllegalMoveError(f"you have no {action.verb()} left", Reason.UNAVAILABLE)
    if why := action.objection(view):
        return why if isinstance(why, IllegalMoveError) else IllegalMoveError(why)
    if uses is None:  # placing is unlimited, and cannot do what is checked below
        return None
    after = instance(action.apply(view), View, f"what {type(action).__name__}.apply gives")
    if view.rules.needs_symbols and not all(t.symbol for t in after.tiles + after.board.tiles):
        raise RulesError(f"these rules need suns and moons, and '{action}' makes a tile without")
    start = view.rules.first_board
    for cell in start.filled_cells:
        if after.board[cell] != start[cell]:
            problem = f"the tile on {start.shape.name(cell)} is printed on the board"
            return IllegalMoveError(problem, Reason.FORBIDDEN_CELL)
    if after.spare < 0:
        return IllegalMoveError("too few tiles would be left to finish", Reason.UNAVAILABLE)
    return None


def parse_action(text: str, kinds: Sequence[type[Action]], view: View) -> Action:
    """The action that the text names, with the view's own tiles and cells."""
    verb, *words = text.casefold().split() or [""]
    kind = next((kind for kind in kinds if kind.verb() == verb), None)
    if kind is None:
        remedy = f"it has {listed(map(_usage, kinds))}"
        raise IllegalMoveError(f"{quoted(verb)} is not an action in this game", remedy=remedy)
    needed = sum(field.default is NOTHING for field in fields(kind))
    if not needed <= len(words) <= len(fields(kind)):
        raise IllegalMoveError(f"{quoted(text)} should be like {_usage(kind)}")
    values = []
    for word, field, options in zip(words, fields(kind), field_options(kind, view), strict=False):
        if word not in options:
            raise _no_option(word, field, options)
        values.append(options[word])
    return kind(*values)


def field_options(kind: type[Action], view: View) -> list[dict[str, Any]]:
    """What each field can be, by its word."""
    every = (_values(kind, field, view) for field in fields(resolve_types(kind)))
    return [{str(value).casefold(): value for value in values} for values in every]


def _values(kind: type[Action], field: "Attribute[Any]", view: View) -> Sequence[object]:
    if (options := getattr(field.validator, "options", None)) is not None:
        return sorted(options, key=str)
    if field.type is Tile:
        return view.tiles
    if field.type is str:
        return [*map(view.board.shape.name, view.board.shape)]
    raise RulesError(
        f"nothing says what {kind.__name__}.{field.name} can be",
        remedy="make it a Tile, a str for a cell's name, or a field with an in_ validator",
    )


def _no_option(word: str, field: "Attribute[Any]", options: dict[str, Any]) -> IllegalMoveError:
    if field.type is Tile:  # the options may be a hidden hand
        remedy = "write it as it lies, with any symbol"
        problem = f"no tile {quoted(word)} is in reach"
        return IllegalMoveError(problem, Reason.UNAVAILABLE, remedy=remedy)
    is_cell = field.type is str and field.validator is None
    return IllegalMoveError(
        f"the {field.name} cannot be {quoted(word)}",
        Reason.UNKNOWN_CELL if is_cell else Reason.NOT_ALLOWED,
        remedy=f"choose among {listed(options.values())}",
    )


def _usage(kind: type[Action]) -> str:
    return repr(" ".join([kind.verb(), *(field.name.upper() for field in fields(kind))]))

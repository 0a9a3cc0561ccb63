"""Placement policies: where a tile may go."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import chain, compress

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes._common.rule import Rule
from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.geometry import Cell, Shape, neighbor_indexes
from hexpipes.tiles import Tile, symbol_of


class Placement(Rule):
    """The base of the policies that say where a tile may go. Write `allowed`.

    ``a & b`` allows only the cells that both policies do.

    >>> class RimFirst(hp.Placement):
    ...     'Fill the rim before any cell inside it.'
    ...     def allowed(self, board, tile, previous):
    ...         return [c for c in board.empty_cells if len(board.shape.neighbors(c)) < 6]
    >>> len(hp.Game.new(hp.Rules(placement=RimFirst())).legal_cells())
    12
    """

    __slots__ = ()

    @abstractmethod
    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> Iterable[Cell | str]:
        """Return the cells on which the tile may go, or their names.

        Cells that are taken are ignored. If no empty cell is allowed then all of them are legal,
        because the tile must be placed.

        Args:
            board: This player's board.
            tile: The tile to place.
            previous: The tile that this player placed last, or ``None`` in the first turn.
        """

    @property
    def parts(self) -> tuple["Placement", ...]:
        """The policies that were joined with ``&``, or this one alone."""
        return (self,)

    def __and__(self, other: "Placement") -> "Placement":
        if not isinstance(other, Placement | type):
            return NotImplemented
        return AllOf((*self.parts, *instance(other, Placement, "the policy").parts))


def legal_cells(
    policy: Placement, board: Board, tile: Tile, previous: Tile | None
) -> tuple[Cell, ...]:
    """The empty cells that the policy allows, or all of them if it allows none."""
    return allowed_cells(policy, board, tile, previous) or board.empty_cells


def forbidden_cell(
    policy: Placement, shape: Shape, tile: Tile, cell: Cell | str, legal: Iterable[Cell]
) -> IllegalMoveError:
    """The error for a tile on an empty cell that is not among the legal ones."""
    return IllegalMoveError(
        f"{policy!r} does not allow {tile} on {shape.name(cell)}",
        Reason.FORBIDDEN_CELL,
        remedy=f"the legal cells are {listed(map(shape.name, legal))}",
    )


def allowed_cells(
    policy: Placement, board: Board, tile: Tile, previous: Tile | None
) -> tuple[Cell, ...]:
    """The empty cells among those that the policy lists, in the order of the shape."""
    allowed = policy.allowed(board, tile, previous)
    if allowed is board.empty_cells:
        return board.empty_cells
    if isinstance(allowed, str) or not isinstance(allowed, Iterable):
        raise RulesError(f"{policy!r}.allowed must give a list of cells, not {quoted(allowed)}")
    shape = board.shape
    indexes = {shape.index(cell) for cell in allowed if not isinstance(cell, Cell) or cell in shape}
    return tuple([shape.cells[index] for index in sorted(indexes) if board.contents[index] is None])


@frozen(eq=False, repr=False)
class Free(Placement):
    """The standard placement: a tile goes on any empty cell."""

    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> tuple[Cell, ...]:
        return board.empty_cells

    def _in_words(self) -> str:
        return "A tile may go on any empty cell."


@frozen(eq=False, repr=False)
class Contiguous(Placement):
    """A tile must touch a placed or printed one. On an empty board it goes anywhere.

    >>> game = hp.Game.new(hp.Rules(placement=hp.Contiguous())).place("A1")
    >>> [game.rules.shape.name(cell) for cell in game.legal_cells()]
    ['A2', 'B1', 'B2']
    """

    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> tuple[Cell, ...]:
        shape, contents = board.shape, board.contents
        if len(board.empty_cells) == len(contents):
            return board.empty_cells
        touched = set(chain.from_iterable(compress(neighbor_indexes(shape), contents)))
        return tuple([shape.cells[index] for index in sorted(touched) if contents[index] is None])

    def _in_words(self) -> str:
        return "A tile must touch one that is already on your board, unless your board is empty."


@frozen(eq=False, repr=False)
class SunMoonContiguous(Placement):
    """A tile with the same symbol as the last must touch a tile. Any other goes anywhere.

    Every tile needs a sun or a moon, as those of `PARITY_TILES` have.
    """

    @property
    def needs_symbols(self) -> bool:
        return True

    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> tuple[Cell, ...]:
        symbol = symbol_of(tile)
        repeats = previous is not None and symbol_of(previous) is symbol
        return (Contiguous() if repeats else Free()).allowed(board, tile, previous)

    def _in_words(self) -> str:
        return (
            "A tile with the same symbol, sun or moon, as the one just before it must touch a tile "
            "that is already on your board. Any other tile may go on any empty cell."
        )


@frozen(eq=False, repr=False)
class AllOf(Placement):
    """What ``a & b`` gives."""

    _parts: tuple[Placement, ...]

    @property
    def parts(self) -> tuple[Placement, ...]:
        return self._parts

    @property
    def needs_symbols(self) -> bool:
        return any(part.needs_symbols for part in self._parts)

    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> tuple[Cell, ...]:
        allowed = [set(allowed_cells(part, board, tile, previous)) for part in self._parts]
        return tuple(sorted(set(board.empty_cells).intersection(*allowed)))

    def describe(self) -> str:
        each = (f"({number}) {part.describe()}" for number, part in enumerate(self._parts, 1))
        return f"A cell must be allowed by all of these. {' '.join(each)}"

    def __repr__(self) -> str:
        return " & ".join(map(repr, self._parts))

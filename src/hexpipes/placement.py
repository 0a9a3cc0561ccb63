"""Placement policies: where a tile may go."""

from abc import abstractmethod
from collections.abc import Iterable

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes._common.rule import Rule
from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.geometry import Cell
from hexpipes.tiles import Tile, symbol_of


class Placement(Rule):
    """The base of placement policies. Write `allowed`; ``a & b`` demands both policies."""

    __slots__ = ()

    @abstractmethod
    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> Iterable[Cell | str]:
        """Where the tile may go, given the tile that this player placed last, if any.

        Cells that are taken are ignored. If no empty cell is allowed then all of them are legal,
        because the tile must be placed.
        """

    @property
    def parts(self) -> tuple["Placement", ...]:
        """The policies that were joined with ``&``, or this one alone."""
        return (self,)

    def __and__(self, other: "Placement") -> "Placement":
        if not isinstance(other, Placement | type):
            return NotImplemented
        return AllOf((*self.parts, *instance(other, Placement, "the policy").parts))

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A parent's shortcut would ignore the subclass's own `allowed`.
        if "_allows" not in vars(cls):
            cls._allows = Placement._allows  # type: ignore[method-assign]

    def _allows(self, board: Board, cell: Cell, tile: Tile, previous: Tile | None) -> bool:
        """Whether one empty cell is allowed. Built-in policies answer without listing them all."""
        return cell in _allowed_cells(self, board, tile, previous)


def legal_cells(
    policy: Placement, board: Board, tile: Tile, previous: Tile | None
) -> tuple[Cell, ...]:
    """The empty cells that the policy allows, or all of them if it allows none."""
    return _allowed_cells(policy, board, tile, previous) or board.empty_cells


def _allowed_cells(
    policy: Placement, board: Board, tile: Tile, previous: Tile | None
) -> tuple[Cell, ...]:
    allowed = policy.allowed(board, tile, previous)
    if allowed is board.empty_cells:
        return board.empty_cells
    if isinstance(allowed, str) or not isinstance(allowed, Iterable):
        raise RulesError(f"{policy!r}.allowed must give a list of cells, not {quoted(allowed)}")
    shape = board.shape
    indexes = {shape.index(cell) for cell in allowed if not isinstance(cell, Cell) or cell in shape}
    return tuple([shape.cells[index] for index in sorted(indexes) if board.contents[index] is None])


@frozen
class Free(Placement):
    """A tile goes on any empty cell."""

    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> tuple[Cell, ...]:
        return board.empty_cells

    def _allows(self, board: Board, cell: Cell, tile: Tile, previous: Tile | None) -> bool:
        return True


@frozen
class Contiguous(Placement):
    """The first tile goes anywhere, and each later one next to any placed tile."""

    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> tuple[Cell, ...]:
        return tuple([cell for cell in board.empty_cells if _joins_on(board, cell)])

    def _allows(self, board: Board, cell: Cell, tile: Tile, previous: Tile | None) -> bool:
        return _joins_on(board, cell)


@frozen
class SunMoonContiguous(Placement):
    """As `Contiguous`, but a tile goes anywhere if its symbol differs from the last one's."""

    @property
    def needs_symbols(self) -> bool:
        return True

    def allowed(self, board: Board, tile: Tile, previous: Tile | None) -> tuple[Cell, ...]:
        return _policy_after(previous, tile).allowed(board, tile, previous)

    def _allows(self, board: Board, cell: Cell, tile: Tile, previous: Tile | None) -> bool:
        return _policy_after(previous, tile)._allows(board, cell, tile, previous)


@frozen(repr=False)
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
        allowed = [set(_allowed_cells(part, board, tile, previous)) for part in self._parts]
        return tuple(sorted(set(board.empty_cells).intersection(*allowed)))

    def _allows(self, board: Board, cell: Cell, tile: Tile, previous: Tile | None) -> bool:
        return all(part._allows(board, cell, tile, previous) for part in self._parts)

    def __repr__(self) -> str:
        return " & ".join(map(repr, self._parts))


def _joins_on(board: Board, cell: Cell) -> bool:
    is_first_tile = len(board.empty_cells) == len(board.contents)
    return is_first_tile or any(board[neighbor] for neighbor in board.shape.neighbors(cell))


def _policy_after(previous: Tile | None, tile: Tile) -> Free | Contiguous:
    symbol = symbol_of(tile)
    return Contiguous() if previous is not None and symbol_of(previous) is symbol else Free()

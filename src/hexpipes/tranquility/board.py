"""The cards on a layout, and the two rules of placing: order and cost."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from types import MappingProxyType

from attrs import evolve, field, frozen

from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.tranquility.cards import ISLANDS, Facing, as_island
from hexpipes.tranquility.layout import Layout, Route, cell_name


@frozen
class Island:
    """An Island on the board. In a hand, an Island is just its number.

    Attributes:
        number: From 1 to 80.
        facing: Day or night, or ``None`` in a mode where that does not matter.
        wild: Whether the card is really a Wild.
    """

    number: int
    facing: Facing | None = None
    wild: bool = False


@frozen
class Gap:
    """A run of empty cells on a route, and the numbers on either side of it, if any."""

    route: Route
    cells: tuple[str, ...]
    before: int | None
    after: int | None
    #: The numbers that keep the route ascending here.
    numbers: range = field(init=False)

    @numbers.default
    def _between(self) -> range:
        return range(self.before + 1 if self.before else ISLANDS.start, self.after or ISLANDS.stop)

    def cost(self, number: int, cell: str) -> int:
        """How many cards it costs to put that number on that cell."""
        up = number - self.before if self.before and cell == self.cells[0] else 0
        down = self.after - number if self.after and cell == self.cells[-1] else 0
        return 0 if self.route.free else min(up, down) or up or down


@frozen
class Board:
    """What lies on the cells. ``board["C2"]`` is the `Island` there, or ``None``.

    Attributes:
        layout: The cells.
        islands: What each of ``layout.cells`` holds.
        storms: The cells that a Storm blocks, in the order that the Storms came.
        placed: A mapping of the filled cells to their Islands.
    """

    layout: Layout
    islands: tuple[Island | None, ...]
    storms: tuple[str, ...] = ()

    def __getitem__(self, cell: str) -> Island | None:
        index = self.layout.indexes.get(cell_name(cell))
        if index is None:
            raise RulesError(f"the board has no cell {cell}")
        return self.islands[index]

    @cached_property
    def placed(self) -> Mapping[str, Island]:
        """The Islands by cell."""
        pairs = zip(self.layout.cells, self.islands, strict=True)
        return MappingProxyType({cell: island for cell, island in pairs if island})

    @property
    def is_full(self) -> bool:
        """Whether every cell holds an Island."""
        return all(self.islands)

    @cached_property
    def gaps(self) -> tuple[Gap, ...]:
        """Every run of empty cells. A cell under a Storm is empty."""
        return tuple(gap for route in self.layout.routes for gap in self._gaps_on(route))

    @cached_property
    def stage(self) -> int:
        """The stage of the routes that are being filled."""
        return min((gap.route.stage for gap in self.gaps), default=0)

    @property
    def open_gaps(self) -> tuple[Gap, ...]:
        """The gaps on the routes that have opened."""
        return tuple(gap for gap in self.gaps if gap.route.stage == self.stage)

    def gap_at(self, cell: str) -> Gap:
        """The gap that an empty cell is part of."""
        return next(gap for gap in self.gaps if cell in gap.cells)

    def cost(self, island: int, cell: str) -> int:
        """Return how many cards it costs to place an Island on a cell.

        This is the usual price. A mode of your own may charge another, in `Mode.cost`.

        Raises:
            IllegalMoveError: If the cell is taken, or the Island would be out of order there.
            RulesError: If there is no such cell or Island.

        >>> board = tq.Game.new(piles=[range(12, 20)]).play("place 12 C1").table.board
        >>> board.cost(15, "D1"), board.cost(15, "E1")
        (3, 0)
        """
        island, cell = as_island(island), cell_name(cell)
        if self[cell] or island not in self.gap_at(cell).numbers:
            raise IllegalMoveError(
                f"{island} has no cost on {cell}, which is taken or out of order",
                Reason.TAKEN_CELL if self[cell] else Reason.FORBIDDEN_CELL,
            )
        return self.gap_at(cell).cost(island, cell)

    def holding(self, cell: str, island: Island | None) -> "Board":
        """Return the board with one cell's content replaced, without checking any rule.

        Args:
            cell: One of ``layout.cells``, in capitals.
            island: What to put there, or ``None`` to empty the cell.
        """
        index = self.layout.indexes[cell]
        return evolve(self, islands=(*self.islands[:index], island, *self.islands[index + 1 :]))

    def _gaps_on(self, route: Route) -> Iterator[Gap]:
        start, before, placed = 0, None, self.placed
        for index, cell in enumerate(route.cells):
            if cell in placed:
                number = placed[cell].number
                if index > start:
                    yield Gap(route, route.cells[start:index], before, number)
                start, before = index + 1, number
        if start < len(route.cells):
            yield Gap(route, route.cells[start:], before, None)

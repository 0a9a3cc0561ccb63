"""A shape with tiles on some of its cells."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from attrs import field, frozen

from hexpipes import _seam
from hexpipes._common.checks import at_most, instance
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import quoted
from hexpipes.errors import HexpipesError, IllegalMoveError, Reason, RulesError
from hexpipes.geometry import MAX_CELLS, Cell, Shape
from hexpipes.tiles import Tile

if TYPE_CHECKING:
    from hexpipes.rules import Rules

OrderName: TypeAlias = Literal[
    "columns",
    "rising",
    "falling",
    "columns-mirrored",
    "rising-mirrored",
    "falling-mirrored",
    "reading",
]
Order: TypeAlias = OrderName | Sequence[Cell | str]

_POSITION = attrgetter("q", "r")


@frozen(eq=False)
class Printing:
    """What a variant prints on its board, for pictures to show."""

    #: The cells whose tiles are printed.
    cells: frozenset[Cell]
    marks: dict[Cell, str]


@frozen(init=False, repr=False)
class Board(Drawable):
    """A shape with tiles on some of its cells. To read one from text, use `parse`.

    ``Board(shape)`` is an empty board, and ``Board(shape, contents)`` one with tiles. It never
    changes. ``board["C3"]`` is the tile on a cell, and ``str(board)`` is text that `parse` reads
    back under the same rules.

    A board knows no rules: it takes any tile on any empty cell, and you pass the rules to `score`.

    Attributes:
        shape: The cells, and their names and lines.
        contents: A tile or ``None`` for each cell, in the order of ``shape.cells``.
        empty_cells: The cells without a tile, in the same order.

    Raises:
        RulesError: If ``contents`` is not a `Tile` or ``None`` for each cell.

    >>> board = hp.Board(hp.Shape.hexagon(1)).place("B2", "974")
    >>> board
    <Board ... ... / ... 974 ... / ... ...>
    """

    shape: Shape
    contents: tuple[Tile | None, ...]
    empty_cells: tuple[Cell, ...] = field(eq=False)
    # The rules that check a board leave this on it.
    _printing: Printing | None = field(default=None, eq=False)
    # Set on a board whose text was read as columns only because no order was given.
    _order_was_assumed: bool = field(default=False, eq=False)

    def __init__(self, shape: Shape, contents: Iterable[Tile | None] | None = None) -> None:
        cells = instance(shape, Shape, "a board's shape").cells
        if contents is None:
            self.__attrs_init__(shape, (None,) * len(cells), cells)
            return
        contents = at_most(MAX_CELLS, contents, "tiles")
        if len(contents) != len(cells):
            raise RulesError(
                f"give a tile or None for each of the {len(cells)} cells, not {len(contents)}"
            )
        empty = []
        for cell, tile in zip(cells, contents, strict=True):
            if tile is None:
                empty.append(cell)
            elif not isinstance(tile, Tile):
                raise _not_a_tile(tile)
        self.__attrs_init__(shape, contents, tuple(empty))

    @staticmethod
    def parse(
        text: str | Mapping[Any, Any] | Sequence[Any],
        rules: "Rules | None" = None,
        *,
        order: Order | None = None,
    ) -> "Board":
        """Read a board as people type it, or from a dict or lists.

        The usual form is the columns from the left, each from the top, with ``/`` or a new line
        between them. The manual's page :doc:`/notation` lists the other layouts.

        - A tile is ``974``, ``9-7-4``, ``9,7,4`` or ``(9, 7, 4)``, with any dash, brackets or
          quotes, or a spreadsheet's ``974.0``. It becomes the set's own, as in `TileSet.tile`.
          ``s`` or ☀ after it is a sun, and ``m`` or ☾ a moon, in either case.
        - An empty cell is ``...``, ``000``, ``0``, ``-``, ``.``, ``_``, ``None`` or ``null``, as a
          whole word. A spreadsheet's blank field is skipped, unless its row or column is headed
          with a cell's name. The rules' printed tiles may be left out.
        - Between tiles stand spaces, commas, semicolons, bars, line ends or nothing.
        - Blank lines, ``#`` comments, bullets, ``>`` quotes, ``Total: 219`` and a data frame's
          index and numbered header are skipped. So is a title, which is a name and a colon before
          the board, or lines above it that name no tile, cell or order.
        - A dash before each line is a bullet, unless the board would then be short of cells.

        Args:
            text: The board, as text, JSON, a dict of cells to tiles, or lists.
            rules: The variant whose shape and tiles it has; by default the standard game.
            order: How the text runs through the cells. One run of tiles needs it. So do rising or
                falling lines, which have the columns' lengths and would be read as columns. It is
                ``"columns"``, ``"rising"`` or ``"falling"``, any of those with ``-mirrored`` to
                read each line from its other end, ``"reading"`` for the picture's rows, or a list
                of the cells.

        Raises:
            NotationError: If the text is not a board of that shape, or the set lacks a tile or
                has too few of it. The message says where the fault is.

        >>> text = "578 528 564 / 978 928 968 924 / 573 523 568 524 574 / 923 963 128 974"
        >>> print(hp.Board.parse(text + " / 164 ... ...")["E1"])
        164
        >>> hp.Board.parse("A1=123 C3=479") == hp.Board.parse({"C3": 974, "A1": (1, 2, 3)})
        True
        """
        return _seam.notation.parse_board(text, rules, order)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The placed tiles, in the order of their cells."""
        return tuple(filter(None, self.contents))

    @property
    def filled_cells(self) -> tuple[Cell, ...]:
        """The cells that hold `tiles`."""
        return tuple(compress(self.shape.cells, self.contents))

    @property
    def is_full(self) -> bool:
        """Whether every cell has a tile."""
        return not self.empty_cells

    def place(self, cell: Cell | str, tile: Tile | str) -> "Board":
        """Return the board with a tile on an empty cell. No tile set or placement rule is asked.

        Args:
            cell: A `Cell`, or a name such as ``"C3"``.
            tile: A `Tile`, or text such as ``"974s"``, which is read as it is written: vertical,
                rising and falling.

        Raises:
            IllegalMoveError: If the board has no such cell, or the cell is taken.
            NotationError: If the text is not one tile.

        >>> hp.Board(hp.STANDARD.shape).place("C3", "974")["C3"]
        Tile(9, 7, 4)
        """
        if not isinstance(tile, Tile):
            if not isinstance(tile, str):
                raise _not_a_tile(tile)
            tile = Tile.parse(tile)
        index = self._index_for_move(cell)
        contents, empty = list(self.contents), list(self.empty_cells)
        if contents[index] is not None:
            raise IllegalMoveError(
                f"{self.shape.name(cell)} already holds {contents[index]}",
                Reason.TAKEN_CELL,
                remedy="choose an empty cell",
            )
        contents[index] = tile
        del empty[bisect_left(empty, _POSITION(self.shape.cells[index]), key=_POSITION)]
        # Not Board(...), which would check every cell again.
        board = object.__new__(Board)
        board.__attrs_init__(self.shape, tuple(contents), tuple(empty), self._printing)
        return board

    def remove(self, cell: Cell | str) -> "Board":
        """Return the board without the tile on a cell.

        Raises:
            IllegalMoveError: If the board has no such cell, or the cell is empty.
        """
        index, contents = self._index_for_move(cell), list(self.contents)
        if contents[index] is None:
            raise IllegalMoveError(f"{self.shape.name(cell)} holds no tile", Reason.EMPTY_CELL)
        contents[index] = None
        return annotated(Board(self.shape, contents), self._printing)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return a picture of the board as SVG text, in the colours of a `Theme` if one is given.

        Each cell is a group with its name in ``data-cell``. The group's origin is the cell's
        middle, and it has the scale of a tile's own picture.
        """
        return _seam.render.lone_board_picture(self).to_svg(f"Board {self}", theme)

    def to_text(self) -> str:
        """Return a picture of the board in characters, for a terminal or a chat."""
        return _seam.render.board_text(self)

    def __getitem__(self, cell: Cell | str) -> Tile | None:
        """Return the tile on a cell, or ``None``. A wrong cell raises as in `Shape.index`."""
        return self.contents[self.shape.index(cell)]

    # Not a sequence, although it has __getitem__: loop over its shape or its tiles.
    __iter__ = None

    def __str__(self) -> str:
        return _seam.notation.format_board(self)

    def __repr__(self) -> str:
        return f"<Board {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        if self._printing is None and not self._order_was_assumed:
            return Board, (self.shape, self.contents)
        return annotated, (annotated(self, None), self._printing, self._order_was_assumed)

    def _index_for_move(self, cell: Cell | str) -> int:
        try:
            return self.shape.index(cell)
        except HexpipesError as error:
            raise IllegalMoveError(
                error.problem, Reason.UNKNOWN_CELL, remedy=error.remedy
            ) from None


def annotated(board: Board, printing: Printing | None, order_was_assumed: bool = False) -> Board:
    """An equal board, with these notes for its pictures."""
    twin = object.__new__(Board)
    twin.__attrs_init__(board.shape, board.contents, board.empty_cells, printing, order_was_assumed)
    return twin


def printing_of(board: Board) -> Printing | None:
    """What the rules that checked the board print on it."""
    return board._printing


def was_order_assumed(board: Board) -> bool:
    """Whether the board's text was read as columns only because no order was given."""
    return board._order_was_assumed


def _not_a_tile(value: object) -> RulesError:
    return RulesError(
        f"a board holds Tile values, not {quoted(value)}",
        remedy="a tile set reads text, as in STANDARD_TILES.tile('974')",
    )

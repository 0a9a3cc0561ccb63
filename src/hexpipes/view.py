"""What one player knows when choosing a cell."""

from attrs import field, frozen

from hexpipes import _seam
from hexpipes._common.checks import instance
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes.board import Board
from hexpipes.deal import next_chances
from hexpipes.geometry import Cell
from hexpipes.placement import legal_cells
from hexpipes.rules import Rules, without_printed
from hexpipes.tiles import Tile
from hexpipes.tileset import take_tiles


@frozen(init=False)
class View(Drawable):
    """What one player knows: their board and the tile to place, but not the coming draws.

    `Game.view` returns one, and a bot chooses a cell from it. Build your own to ask a bot about a
    position at a real table; each attribute is also an argument. ``print(view)`` draws the board
    and the tile in characters.

    Attributes:
        board: The player's board.
        tile: The tile to place, or ``None`` while this player has none. The argument may be text.
        rules: The variant being played.
        previous: The tile that this player placed last, which a placement policy may ask for.
        table_size: How many are playing, which matters under a table rule; ``None`` if unknown.

    Raises:
        RulesError: If the rules' shape and tiles cannot make the board and the tile.
        NotationError: If text is no tile of the set.

    >>> view = hp.View(hp.Board.parse("C3=974"), "923", hp.STANDARD)
    >>> len(view.legal_cells), len(view.remaining)
    (18, 25)
    """

    board: Board
    tile: Tile | None
    rules: Rules
    previous: Tile | None
    table_size: int | None = field(eq=False, repr=False)

    def __init__(
        self,
        board: Board,
        tile: Tile | str | None,
        rules: Rules,
        previous: Tile | str | None = None,
        table_size: int | None = None,
    ) -> None:
        board = instance(rules, Rules, "the rules").check(board)
        if tile is not None:
            tile = rules.tiles.tile(tile)
            drawn = without_printed(board, rules)
            take_tiles(
                rules.tiles,
                (*drawn.tiles, tile),
                lambda place: [*map(board.shape.name, drawn.filled_cells), "hand"][place],
            )
        previous = None if previous is None else rules.tiles.tile(previous)
        self.__attrs_init__(board, tile, rules, previous, table_size)

    @property
    def legal_cells(self) -> tuple[Cell, ...]:
        """Where the tile may go, in the order of the shape's cells."""
        if self.tile is None:
            return ()
        return legal_cells(self.rules.placement, self.board, self.tile, self.previous)

    @property
    def remaining(self) -> tuple[Tile, ...]:
        """The tiles that are neither placed nor in hand, in the order of the set."""
        return self.rules.tiles.without(self._drawn)

    @property
    def chances(self) -> dict[Tile, float]:
        """The chance of each kind of tile that may be drawn next; empty once no draw is left."""
        if len(drawn := self._drawn) >= self.rules.turns:
            return {}
        return next_chances(self.rules.deal, self.rules.tiles, drawn)

    @property
    def _drawn(self) -> list[Tile]:
        return [*without_printed(self.board, self.rules).tiles, *filter(None, [self.tile])]

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return the tile beside the board as SVG text, with the legal cells lit."""
        return _seam.render.view_picture(self).to_svg(f"Board {self.board}", theme)

    def __str__(self) -> str:
        step = f"To place: {self.tile}" if self.tile else "No tile to place."
        return f"{_seam.render.view_text(self)}\n{step}"

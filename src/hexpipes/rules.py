"""A variant of the game, as one value."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Final

from attrs import evolve, field, frozen

from hexpipes import _seam
from hexpipes._common.checks import at_most, instance
from hexpipes._common.drawable import print_repr
from hexpipes._common.wording import counted, quoted
from hexpipes.board import Board, Printing, annotated, printing_of, was_order_assumed
from hexpipes.deal import Deal
from hexpipes.errors import RulesError
from hexpipes.geometry import Cell, Shape
from hexpipes.placement import Free, Placement
from hexpipes.scoring import Award, BoardRule, LineRule, Pipes, Scoring, TableRule
from hexpipes.scoring.kinds import Adjusted, board_awards, kind_of, summed
from hexpipes.scoring.lines import LineScorer
from hexpipes.tiles import Tile, symbol_of
from hexpipes.tileset import STANDARD_TILES, TileSet, take_tiles

MAX_PARTS = 1_000

Scorer = Callable[[Board], Iterable[Award]]


def _tile_set(tiles: Iterable[Tile]) -> TileSet:
    return tiles if isinstance(tiles, TileSet) else TileSet(tiles)


@frozen(repr=False)
class Rules:
    """A variant, made of independent parts. Each defaults to the standard game's.

    Pass it to `Board.parse`, `score`, `Game.new` and every other tool. A game remembers its rules,
    but a board does not. ``attrs.evolve(rules, shape=...)`` copies a variant with a part replaced.

    Args:
        shape: The board's cells, such as ``Shape.hexagon(1)``.
        tiles: A `TileSet`, or any list of tiles, in which one may repeat.
        placement: Where a tile may go, such as `Contiguous`, or a `Placement` of your own.
        scoring: What pays: `Pipes`, `Rays`, `BestRay` and a `LineRule`, `BoardRule` or `TableRule`
            of your own, joined by ``+``.
        start: A board whose tiles are printed. They count for lines, but are not drawn from the
            set and never move. A board that is typed may leave them out.
        deal: How likely each tile is to come next; see `Deal`.

    Attributes:
        first_board: The board before the first move, with any printed tiles and marks.
        line_rules: The parts of the scoring that are line rules.
        board_rules: Those that are board rules.
        table_rules: Those that are table rules.

    Raises:
        RulesError: If there are fewer tiles than empty cells, or a part does not fit the shape.

    >>> small = hp.Rules(hp.Shape.hexagon(1), scoring=2 * hp.Pipes())
    >>> hp.score(hp.Board.parse("978 928 / 573 523 564 / 123 164", small), small).total
    146
    """

    shape: Shape = field(default=Shape.hexagon(2))
    tiles: TileSet = field(default=STANDARD_TILES, converter=_tile_set)
    placement: Placement = field(default=Free())
    scoring: Scoring = field(default=Pipes())
    start: Board | None = field(default=None)
    deal: Deal = field(default=Deal())
    first_board: Board = field(init=False, eq=False)
    line_rules: tuple[LineRule, ...] = field(init=False, eq=False)
    board_rules: tuple[BoardRule, ...] = field(init=False, eq=False)
    table_rules: tuple[TableRule, ...] = field(init=False, eq=False)
    # The line and board rules in their order, made ready for this shape.
    _scorers: tuple[Scorer, ...] = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        instance(self.shape, Shape, "the shape")
        at_most(MAX_PARTS, instance(self.placement, Placement, "the placement").parts, "policies")
        parts = at_most(MAX_PARTS, instance(self.scoring, Scoring, "the scoring").parts, "rules")
        instance(self.deal, Deal, "the deal")
        start = self._checked_start()
        if len(self.tiles) < len(start.empty_cells):
            raise RulesError(
                f"{counted(len(self.tiles), 'tile')} cannot fill {len(start.empty_cells):,} cells",
                remedy="give the rules a larger tile set or a smaller shape",
            )
        self._sort_by_kind(parts)
        marks = [part.marked_cells(self.shape) for part in parts]
        object.__setattr__(self, "start", start if start.tiles else None)
        object.__setattr__(self, "first_board", annotated(start, _printing(start, marks)))

    def _checked_start(self) -> Board:
        start = (
            Board(self.shape) if self.start is None else instance(self.start, Board, "the start")
        )
        if start.shape != self.shape:
            raise RulesError(
                f"the start board's shape is {quoted(start.shape)}, and the rules' is "
                f"{quoted(self.shape)}",
                remedy="give the rules that shape too",
            )
        if start.is_full:
            raise RulesError("the start board has no empty cell, so there is no tile to place")
        return start

    def _sort_by_kind(self, parts: Iterable[Any]) -> None:
        by_kind: dict[type, list[Scoring]] = {LineRule: [], BoardRule: [], TableRule: []}
        scorers: list[Scorer] = []
        for part in parts:
            # This raises unless the rule fits the shape.
            region = part.region(self.shape) if isinstance(part, Adjusted) else self.shape
            if part.needs_symbols:
                scorers.append(partial(_check_symbols_on, [*map(self.shape.index, region)]))
            by_kind[kind := kind_of(part)].append(part)
            if kind is LineRule:
                scorers.append(LineScorer(part, self.shape))
            elif kind is BoardRule:
                scorers.append(partial(board_awards, part))
        object.__setattr__(self, "line_rules", tuple(by_kind[LineRule]))
        object.__setattr__(self, "board_rules", tuple(by_kind[BoardRule]))
        object.__setattr__(self, "table_rules", tuple(by_kind[TableRule]))
        object.__setattr__(self, "_scorers", tuple(scorers))

    @property
    def needs_symbols(self) -> bool:
        """Whether any part needs every tile to be a sun or a moon."""
        return any(part.needs_symbols for part in (self.placement, self.scoring, self.deal))

    @property
    def turns(self) -> int:
        """How many tiles each player places."""
        return len(self.first_board.empty_cells)

    def check(self, board: Board) -> Board:
        """Return the board with its printed tiles, and with the set's symbols and tags.

        Raises:
            RulesError: If the board has another shape, a tile that the set lacks or has too few
                of, or another tile where one is printed. Where tiles lie is not checked.
        """
        _check_shape(board, self)
        drawn, first = without_printed(board, self), self.first_board
        given = drawn.tiles
        own = take_tiles(self.tiles, given, lambda n: self.shape.name(drawn.filled_cells[n]))
        if own is given and drawn is board and printing_of(board) is printing_of(first):
            return board
        tiles, pairs = iter(own), zip(drawn.contents, first.contents, strict=True)
        whole = Board(self.shape, [next(tiles) if tile else printed for tile, printed in pairs])
        return annotated(whole, printing_of(first), was_order_assumed(board))

    def describe(self) -> str:
        """Return the whole rules in plain sentences, for someone who has never played.

        Paragraphs are parted by a blank line, and are not wrapped. A part of your own is described
        by its ``describe`` method, which by default gives the first paragraph of its docstring.

        >>> print(hp.Rules(hp.Shape.hexagon(1), scoring=2 * hp.Pipes()).describe())
        Each player has a board of 7 hexagonal cells, in 3 columns of 2, 3 and 2. ...
        2 × Pipes: A line wins if ... These points are multiplied by 2. ...
        """
        return _seam.render.rules_text(self)

    def to_printable(self, title: str | None = None) -> str:
        """Return a kit to print, cut out and play, as one HTML file. It works for any rules.

        It has the words of `describe`, a scored example, the board and every tile. Cells and tiles
        are 32 mm wide. It fits A4 and Letter, and a large board is split between whole cells.

        Args:
            title: The heading of the first page.

        Raises:
            MissingSymbolError: If the rules need suns and moons, and the tiles have none.
            RulesError: With over 1,000 cells or 2,000 tiles.

        >>> from pathlib import Path
        >>> kit = hp.Rules(hp.Shape.hexagon(1)).to_printable("Small")
        >>> _ = Path("small.html").write_text(kit, encoding="utf-8")
        """
        return _seam.render.kit_document(self, title or "A game of hexagons and pipes")

    def to_json(self) -> str:
        """Return the variant as JSON text, which `from_json`, ``--rules`` and the site all read.

        Raises:
            RulesError: If a part is your own code, or a tag is not text, a number or a tuple of
                those. `to_printable` works for any rules.

        >>> rules = hp.Rules(placement=hp.Contiguous())
        >>> hp.Rules.from_json(rules.to_json()) == rules
        True
        """
        return _seam.saved.variant_to_json(self)

    @staticmethod
    def from_json(text: str | bytes) -> "Rules":
        """Read a variant that `to_json` or a person wrote. No code is imported or run.

        Args:
            text: The file's content. A part or a setting that it leaves out is the standard one.

        Raises:
            NotationError: If it is no such file, or has a field or a rule that is not known.
            RulesError: If its parts make no game, such as with too few tiles.

        >>> hp.Rules.from_json('''{"format": "hexpipes.rules", "version": 2,
        ...     "scoring": [{"factor": 2, "of": {"rule": "Pipes"}}]}''')
        Rules(scoring=2 * Pipes(wild=0))
        """
        return _seam.saved.variant_from_json(text)

    def __repr__(self) -> str:
        names = "shape", "tiles", "placement", "scoring", "start", "deal"
        changed = [name for name in names if getattr(self, name) != getattr(STANDARD, name)]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    _repr_pretty_ = print_repr

    def __reduce__(self) -> tuple[object, ...]:
        return Rules, (self.shape, self.tiles, self.placement, self.scoring, self.start, self.deal)


def _check_symbols_on(indexes: Iterable[int], board: Board) -> Iterable[Award]:
    """A scorer that pays nothing, and raises if one of those cells has a tile without a symbol."""
    for index in indexes:
        if tile := board.contents[index]:
            symbol_of(tile)
    return ()


def _printing(start: Board, all_marks: Iterable[Mapping[Any, str]]) -> Printing | None:
    marks: dict[Cell, str] = {}
    for name, text in (
        mark for each in all_marks for mark in instance(each, Mapping, "the marked cells").items()
    ):
        cell = start.shape.cell(name)
        marks[cell] = f"{marks.get(cell, '')} {text}".strip()
    return Printing(frozenset(start.filled_cells), marks) if marks or start.tiles else None


def _check_shape(board: Board, rules: Rules) -> None:
    if not isinstance(board, Board):
        raise RulesError(
            f"this needs a Board, not {quoted(board)}", remedy="Board.parse reads text"
        )
    if board.shape is not rules.shape and board.shape != rules.shape:
        raise RulesError(
            f"the board's shape is {quoted(board.shape)} and the rules' is {quoted(rules.shape)}",
            remedy="pass the rules that the board was played under",
        )


def with_printed(board: Board, rules: Rules) -> Board:
    """The board with the rules' printed tiles and marks. Its own tiles may be any at all."""
    _check_shape(board, rules)
    if rules.start is not None:
        pairs = zip(without_printed(board, rules).contents, rules.start.contents, strict=True)
        board = Board(rules.shape, [tile or printed for tile, printed in pairs])
    return annotated(board, printing_of(rules.first_board))


def without_printed(board: Board, rules: Rules) -> Board:
    """The board with only the tiles that were drawn. It may leave out the printed ones."""
    if rules.start is None:
        return board
    for cell, printed in zip(rules.start.filled_cells, rules.start.tiles, strict=True):
        tile = board[cell]
        if tile and (tile.pipes != printed.pipes or tile.symbol not in (None, printed.symbol)):
            raise RulesError(f"{board.shape.name(cell)} has {printed} printed on it, not {tile}")
    pairs = zip(board.contents, rules.start.contents, strict=True)
    return Board(board.shape, [None if printed else tile for tile, printed in pairs])


def own_awards(board: Board, rules: Rules) -> list[Award]:
    """The awards that do not depend on other players, for a board known to fit the rules."""
    awards: list[Award] = []
    for scorer in rules._scorers:
        awards += scorer(board)
    return awards


def check_players(rules: Rules, count: int) -> None:
    """Raise unless the rules can be played by that many."""
    for rule in rules.table_rules:
        if count < rule.min_players:
            raise RulesError(
                f"{rule!r} compares the boards of at least {rule.min_players} players, and "
                f"this table has {count}",
                remedy="add players or leave the rule out",
            )


def check_symbols(rules: Rules, tiles: Iterable[Tile]) -> None:
    """Raise if the rules need symbols and one of the tiles, or a printed one, has none."""
    if rules.needs_symbols:
        for tile in (*tiles, *rules.first_board.tiles):
            symbol_of(tile)


#: The game as printed: 19 cells, 27 tiles, free placement and pipes alone.
STANDARD: Final = Rules()


def without_table_rules(rules: Rules) -> Rules:
    """The rules without those that compare boards, of which one board has no best."""
    own = [part for part in rules.scoring.parts if part not in rules.table_rules]
    return evolve(rules, scoring=summed(own or [0 * Pipes()]))

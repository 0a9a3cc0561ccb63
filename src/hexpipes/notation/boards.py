"""Boards as text: first the boards are found, then their labels, and then their layout."""

import re
from collections import Counter
from collections.abc import Iterator

from hexpipes._common.checks import instance
from hexpipes._common.wording import counted, listed, printable, quoted
from hexpipes.board import Board, Order, OrderName, annotated, printing_of
from hexpipes.errors import NotationError, RulesError
from hexpipes.geometry import Cell
from hexpipes.notation.labels import in_lettered_order, is_count, named_cells, unnumbered
from hexpipes.notation.layout import is_plain_list, placed_by_layout
from hexpipes.notation.orders import ORDER_HELP, checked_order, groups_of
from hexpipes.notation.sections import LineKinds, Section, sections
from hexpipes.notation.tiles import entries, tile_of, typed_tiles
from hexpipes.notation.words import Entry, plain_lines
from hexpipes.rules import STANDARD, Rules
from hexpipes.tiles import Tile

_SPEAKS_OF_ORDER = re.compile(
    r"\b(?:diagonals?|mirrored|right to left|bottom (?:to top|up)|[b-z] to a|reading order"
    r"|(?:rising|falling)(?=\W*+(?:$|lines?\b|rows?\b|order\b|axis\b)))\b",
    re.IGNORECASE,
)


def format_board(board: Board) -> str:
    """The columns from the left, each from the top, with a slash between them."""
    return " / ".join(
        " ".join(str(board[cell] or "...") for cell in column) for column in groups_of(board.shape)
    )


def parse_board(text: str, rules: Rules | None, order: Order | None) -> Board:
    """The one board that the text describes."""
    boards = parse_boards(text, STANDARD if rules is None else rules, order)
    if len(boards) > 1:
        raise NotationError(
            f"the text holds {len(boards)} boards, {listed(map(quoted, boards), 6)}; "
            "give one at a time"
        )
    return next(iter(boards.values()))


def parse_boards(text: str, rules: Rules, order: Order | None) -> dict[str, Board]:
    """Every board of the text, under the name before or above it."""
    checked = checked_order(order, instance(rules, Rules, "the rules").shape)
    found, boards = _sections(text, rules), {}
    # Every board has as many lines to its name; more above the first are the text's own title.
    depth = min(len(section.titles) for section in found[1:]) if found[1:] else 1
    for number, section in enumerate(found, 1):
        name = ", ".join(section.titles[-max(depth, 1) :]) or f"board {number}"
        if name in boards:
            raise NotationError(f"two boards are named {quoted(name)}; give each its own name")
        try:
            tiles, was_assumed = _read(section, rules, checked)
            board = rules.check(Board(rules.shape, map(tiles.get, rules.shape)))
        except (NotationError, RulesError) as error:
            context = f"{printable(name)}: " if len(found) > 1 else ""
            raise NotationError(f"{context}{error}") from None
        boards[name] = annotated(board, printing_of(board), was_assumed)
    return boards


def parse_moves(text: str, rules: Rules) -> dict[Cell, Tile]:
    """Each cell and its tile, in the order of play."""
    section, *others = _sections(text, rules)
    found, _ = unnumbered(section, typed_tiles(rules))
    if others or named_cells(found, section, rules.shape, typed_tiles(rules)) is None:
        raise NotationError(
            "a review needs the order of play, which a board does not show; "
            "type one player's moves as they came, as in C3=974 A1=123, or give a saved game"
        )
    return _read(section, rules, None)[0]


def is_tile_list(text: str, rules: Rules) -> bool:
    """Whether the text is tiles alone, with nothing to show that they lie on a board."""
    found = entries(plain_lines(text), rules.tiles)
    return bool(found) and all(entry.word.pipes for entry in found) and is_plain_list(found)


def _sections(text: str, rules: Rules) -> list[Section]:
    if not (found := sections(text, rules)):
        raise NotationError(
            "found no tiles; type the columns from the left, each from the top, with / between them"
        )
    if not found[0].titles and (titled := next((s for s in found if s.titles), None)):
        raise NotationError(
            f"{quoted(titled.titles[-1])} would name a board from line {titled.first_line} on, but "
            "the tiles before it have no name; name every board, or take that text out"
        )
    return found


def _read(
    section: Section, rules: Rules, order: OrderName | list[Cell] | None
) -> tuple[dict[Cell, Tile], bool]:
    """The tiles by cell, in the order of the text, and whether columns were only assumed."""
    shape, tiles = rules.shape, typed_tiles(rules)
    found, numbers = unnumbered(section, tiles)
    try:
        placed, used = named_cells(found, section, shape, tiles), None
        if placed is None:
            found, has_letters = in_lettered_order(found, section.header, shape, tiles)
            if has_letters and order not in (None, "columns", "columns-mirrored"):
                raise NotationError("the text labels its columns, so no other order can be meant")
            _check_nothing_is_dropped(section, found, numbers, order)
            placed, used = _placed(found, rules, order)
            _check_no_tile_is_forgotten(placed, rules)
    except NotationError as error:
        title = (
            f" (the line {quoted(section.titles[-1])} was read as a title)"
            if section.titles
            else ""
        )
        raise next(_stray_words(found, section, rules), NotationError(f"{error}{title}")) from None
    return {
        cell: _tile(entry, section, rules, f"at {shape.name(cell)} (line {entry.line})")
        for cell, entry in placed.items()
        if not entry.word.is_empty_cell
    }, order is None and used == "columns"


def _placed(
    found: list[Entry], rules: Rules, order: OrderName | list[Cell] | None
) -> tuple[dict[Cell, Entry], OrderName | None]:
    leaves_out_printed = rules.start is not None and len(found) == rules.turns
    cells = rules.first_board.empty_cells if leaves_out_printed else rules.shape.cells
    if not isinstance(order, list):
        return placed_by_layout(found, rules.shape, cells, order)
    order = [cell for cell in order if not (leaves_out_printed and rules.first_board[cell])]
    if len(order) != len(found):
        raise NotationError(
            f"found {counted(len(found), 'tile')}, and the order has {counted(len(order), 'cell')}"
        )
    return dict(zip(order, found, strict=True)), None


def _check_nothing_is_dropped(
    section: Section, found: list[Entry], numbers: list[int], order: object
) -> None:
    """Raise if a line's number or a title may say where the tiles go."""
    if numbers and (not is_count(numbers) or (order is None and len(numbers) == len(found))):
        raise NotationError(
            "the lines are numbered, and a number does not say which cell is meant; name the "
            "cells, as in A1=123"
        )
    for title in section.titles if order is None else ():
        if _SPEAKS_OF_ORDER.search(title):
            raise NotationError(f"the title {quoted(title)} speaks of an order; pass {ORDER_HELP}")


def _check_no_tile_is_forgotten(placed: dict[Cell, Entry], rules: Rules) -> None:
    """Raise if text that seems to leave the printed tiles out has them all, and lacks others."""
    typed = Counter(entry.word.pipes for entry in placed.values())
    printed = Counter(tile.pipes for tile in rules.first_board.tiles)
    if printed and len(placed) == rules.turns and printed <= typed:
        raise NotationError(
            f"found {counted(len(placed), 'tile')}, {listed(rules.first_board.tiles)} among them; "
            f"if that is the printed one, a tile is missing. Type all {len(rules.shape)} cells"
        )


def _stray_words(found: list[Entry], section: Section, rules: Rules) -> Iterator[NotationError]:
    """A word that is no tile is the likeliest cause of a wrong count, and the easiest to mend."""
    for entry in found[: 2 * len(rules.shape) + 2]:
        word = entry.word
        if not (word.is_empty_cell or re.fullmatch(r"[a-zA-Z](?:[a-zA-Z]?\d+)?", word.text)):
            try:
                _tile(entry, section, rules, f"on line {entry.line}")
            except NotationError as error:
                yield error


def _tile(entry: Entry, section: Section, rules: Rules, where: str) -> Tile:
    try:
        return tile_of(entry.word, typed_tiles(rules))
    except NotationError as error:
        line = section.lines[entry.line - section.first_line]
        is_note = re.search(r"[^\W\d_]{2}", entry.word.text) and LineKinds(rules, True).is_title(
            line
        )
        advice = ". If this line is a note, put # before it" if is_note else ""
        raise NotationError(f"{where}, {error}{advice}") from None

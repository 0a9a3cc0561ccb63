"""A variant as pages to print, cut out and play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from hexpipes._common.checks import at_most
from hexpipes._common.drawable import image
from hexpipes._common.theme import Theme
from hexpipes._common.wording import listed
from hexpipes.board import Board
from hexpipes.deal import dealt
from hexpipes.geometry import Cell, Shape, cells_in_words, row_of
from hexpipes.render import html
from hexpipes.render.boards import board_picture, cells_picture
from hexpipes.render.rulebook import part_name, sections
from hexpipes.render.svg import Picture, beside, element, escaped
from hexpipes.render.tiles import SIZE, tile_picture
from hexpipes.results import Score, score
from hexpipes.rules import Rules, check_symbols, without_printed, without_table_rules
from hexpipes.saved.probes import probe_boards
from hexpipes.tiles import WILD

_MOST_CELLS, _MOST_TILES = 1_000, 2_000

_TILE_MM = 32  # from corner to corner
_SCALE = _TILE_MM / 25.4 * 96 / (2 * SIZE)
# What fits at that size within 190 by 259 mm, which A4 and Letter both have inside the margins.
_TILES_ACROSS, _COLUMNS_ACROSS, _HALF_CELLS_DOWN = 5, 7, 15

# Cells are tinted, so that a hole does not look like one.
_THEME = Theme(paper="#fff", cell="#ece7da", tile="#f5f0e3")
_STYLE = (
    "@page{margin:10mm}@media print{body{padding:0!important;font-size:10.5pt}}"
    "h2{break-after:avoid;margin:.7em 0 .3em}p{margin:.4em 0;overflow-wrap:break-word}"
    "tr,img{break-inside:avoid}section{break-before:page}.example img{max-height:125mm}"
    # Cells and tiles must keep their size, whatever the printer's margins.
    ".piece{overflow-x:auto;break-inside:avoid}.piece img{display:block;max-width:none!important}"
    "@media print{.piece{overflow:visible}}"
)


def kit_document(rules: Rules, title: str) -> str:
    """The rules, a scored example, the board and the tiles, as one HTML file."""
    at_most(_MOST_CELLS, rules.shape, "cells in a kit to print")
    at_most(_MOST_TILES, rules.tiles, "tiles in a kit to print")
    check_symbols(rules, rules.tiles)
    parts = [
        element("style", _STYLE),
        _paragraph(
            "Print the pages with the board and the tiles once for each player, all at the same "
            "scale, and cut out the tiles."
        ),
    ]
    for heading, paragraphs in sections(rules).items():
        parts += [element("h2", heading), *map(_paragraph, paragraphs)]
    parts += [_example(rules), *_board_pages(rules.first_board), _tile_pages(rules)]
    return html.document(title, "".join(parts))


def _paragraph(text: str) -> str:
    return element("p", escaped(text))


def _example(rules: Rules) -> str:
    solo = without_table_rules(rules)
    result = max((score(board, solo) for board in _possible_boards(rules)), key=_what_it_shows)
    assert result.board is not None, "the score was made from a board"
    picture = board_picture(result.board, result.awards, rules=solo)
    rows = [
        (award.label, " ".join(map(rules.shape.name, award.cells)), award.points)
        for award in result.awards
    ]
    words = (
        f"This full board scores {result.total}, as the table shows. Pipes that score are drawn "
        "wide, with their points at the end of their line. Other awards are marked in purple. "
        'In the table, "3\u00a0×\u00a09" is three tiles at 9 points each.'
    )
    if rules.table_rules:
        names = listed(part_name(rule, rules.shape) for rule in rules.table_rules)
        words += f" What depends on the other players' boards is left out: {names}."
    return element(
        "section",
        element("h2", "An example of a score"),
        _paragraph(words),
        image(picture.to_svg("A scored board", _THEME)),
        html.table(("For", "Cells", "Points"), [*rows, ("Total", "", result.total)]),
        class_="example",
    )


def _possible_boards(rules: Rules) -> Iterator[Board]:
    """Full boards of the set's own tiles: one at random, and others on which many lines win."""
    board = rules.first_board
    tiles = dealt(rules.deal, rules.tiles, rules.turns, Random(0))
    for cell, tile in zip(board.empty_cells, tiles, strict=True):
        board = board.place(cell, tile)
    yield board
    stock = Counter(rules.tiles)
    for board in probe_boards(rules):
        if board.is_full and Counter(without_printed(board, rules).tiles) <= stock:
            yield board


def _what_it_shows(result: Score) -> tuple[int, ...]:
    """The best example has every rule pay, a wild pipe at work, and lines in every direction."""
    board, awards = result.board, result.awards
    assert board is not None, "the score was made from a board"
    lines = [award.line for award in awards if award.line and len(award.line) > 1]
    tiles_on_lines = ((board[cell], line.axis) for line in lines for cell in line.cells)
    return (
        len({id(award.rule) for award in awards}),
        any(tile and tile.pipes[axis] is WILD for tile, axis in tiles_on_lines),
        len({line.axis for line in lines}),
        min(len(lines), 6),
        -len(awards),
    )


def _board_pages(board: Board) -> Iterator[str]:
    pieces = _page_sized_pieces(board.shape)
    for number, cells in enumerate(pieces, 1):
        heading, words = "The board", ""
        if len(pieces) > 1:
            heading += f", part {number} of {len(pieces)}"
            words = f"Cut out the parts, and lay them as in the example. {_joint(board, cells)}"
        picture = _piece(cells_picture(board, cells), heading)
        yield element("section", element("h2", heading), _paragraph(words), picture)


def _page_sized_pieces(shape: Shape) -> list[list[Cell]]:
    """Whole cells only, so that the parts fit together like a jigsaw."""
    columns: dict[int, list[Cell]] = defaultdict(list)
    for cell in shape:
        columns[(cell.q - shape.cells[0].q) // _COLUMNS_ACROSS].append(cell)
    pieces: dict[tuple[int, int], list[Cell]] = defaultdict(list)
    for across, cells in columns.items():
        top = min(map(row_of, cells))
        for cell in cells:
            pieces[across, (row_of(cell) - top) // _HALF_CELLS_DOWN].append(cell)
    return [pieces[place] for place in sorted(pieces)]


def _joint(board: Board, cells: list[Cell]) -> str:
    shape = board.shape
    for cell in cells:
        if beyond := [other for other in shape.neighbors(cell) if other not in cells]:
            return f"{shape.name(cell)} touches {cells_in_words(shape, beyond)}."
    return "This part touches no other."


def _tile_pages(rules: Rules) -> str:
    starts = range(0, len(rules.tiles), _TILES_ACROSS)
    rows = (rules.tiles[start : start + _TILES_ACROSS] for start in starts)
    pictures = (
        _piece(beside(map(tile_picture, row), gap=2), " ".join(map(str, row))) for row in rows
    )
    return element("section", element("h2", "The tiles"), *pictures)


def _piece(picture: Picture, title: str) -> str:
    return element("div", image(picture.scaled(_SCALE).to_svg(title, _THEME)), class_="piece")

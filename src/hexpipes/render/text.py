"""Boards as pictures made of characters."""

from collections.abc import Mapping

from hexpipes._common.wording import printable
from hexpipes.board import Board, printing_of
from hexpipes.geometry import Cell, row_of
from hexpipes.tiles import Symbol, Tile
from hexpipes.view import View

_MOST_CHARACTERS = 2_000_000
_SYMBOL_WORDS = {Symbol.SUN: "sun", Symbol.MOON: "moon", None: ""}


def board_text(board: Board, notes: Mapping[Cell, str] | None = None) -> str:
    """The board in hexagons, with each empty cell's name and any note on it.

    A shape that is spread too widely to draw gives its notation instead.
    """
    cells, notes = board.shape.cells, notes or {}
    insides = [_inside(board, cell, printable(notes.get(cell, ""))) for cell in cells]
    edge = max(5, *(len(line) - 2 for inside in insides for line in inside))
    left, top = cells[0].q, min(map(row_of, cells))
    width = (cells[-1].q - left + 1) * (edge + 2) + 2
    height = 2 * (max(map(row_of, cells)) - top) + 5
    if width * height > _MOST_CHARACTERS:
        return str(board)
    canvas = [[" "] * width for _ in range(height)]
    for cell, inside in zip(cells, insides, strict=True):
        x, y = (cell.q - left) * (edge + 2), 2 * (row_of(cell) - top)
        for dy, line in enumerate(_hexagon(inside, edge)):
            for dx, char in enumerate(line):
                if char != " ":
                    canvas[y + dy][x + dx] = char
    return "\n".join("".join(row).rstrip() for row in canvas)


def view_text(view: View) -> str:
    """The board, with the legal cells marked if some are not, above the tile to place."""
    legal = view.legal_cells
    notes = {} if legal == view.board.empty_cells else dict.fromkeys(legal, "legal")
    return board_text(view.board, notes) + (f"\n{_tile_text(view.tile)}" if view.tile else "")


def _inside(board: Board, cell: Cell, note: str) -> tuple[str, str, str]:
    printing, tile = printing_of(board), board[cell]
    mark = printable(printing.marks.get(cell, ""))[:6] if printing else ""
    if tile is None:
        return mark, board.shape.name(cell), note
    top, middle, bottom = _tile_lines(tile)
    middle = f"{middle} {mark}".strip()
    return top, f"[{middle or 'print'}]" if printing and cell in printing.cells else middle, bottom


def _tile_text(tile: Tile) -> str:
    inside = _tile_lines(tile)
    edge = max(5, *(len(line) - 2 for line in inside))
    return "\n".join(line.rstrip() for line in _hexagon(inside, edge))


def _tile_lines(tile: Tile) -> tuple[str, str, str]:
    # As on the picture: vertical at the top, rising at the lower left, falling at the lower right.
    return str(tile.vertical), _SYMBOL_WORDS[tile.symbol], f"{tile.rising}   {tile.falling}"


def _hexagon(inside: tuple[str, str, str], edge: int) -> list[str]:
    top, middle, bottom = inside
    return [
        f"  {'_' * edge}",
        f" /{top:^{edge}}\\",
        f"/{middle:^{edge + 2}}\\",
        f"\\{bottom:^{edge + 2}}/",
        f" \\{'_' * edge}/",
    ]

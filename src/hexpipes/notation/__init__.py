"""Boards, tiles and scorebooks as text, and games as JSON."""

from hexpipes.notation.boards import format_board
from hexpipes.notation.books import book_of_records, parse_book, read_book, round_of
from hexpipes.notation.oddities import oddities
from hexpipes.notation.reader import parse_board
from hexpipes.notation.tables.writing import book_to_csv
from hexpipes.notation.tiles import parse_tile, parse_tile_for, parse_tiles

__all__ = [
    "book_of_records",
    "book_to_csv",
    "format_board",
    "oddities",
    "parse_board",
    "parse_book",
    "parse_tile",
    "parse_tile_for",
    "parse_tiles",
    "read_book",
    "round_of",
]

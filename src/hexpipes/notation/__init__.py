"""Boards and tiles as text, and games as JSON."""

from hexpipes.notation.boards import format_board, parse_board
from hexpipes.notation.saved_games import (
    game_from_json,
    game_to_json,
    match_from_json,
    match_to_json,
)
from hexpipes.notation.tiles import parse_tile, parse_tiles

__all__ = [
    "format_board",
    "game_from_json",
    "game_to_json",
    "match_from_json",
    "match_to_json",
    "parse_board",
    "parse_tile",
    "parse_tiles",
]

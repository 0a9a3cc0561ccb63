"""Pictures of the library's values, as SVG, HTML and text."""

from hexpipes.render.games import game_picture, match_picture, view_picture
from hexpipes.render.html import game_html, match_html, score_html, standings_html, tiles_html
from hexpipes.render.kit import kit_document
from hexpipes.render.plain_data import (
    game_data,
    match_data,
    public_game_data,
    public_match_data,
    score_data,
    standings_data,
)
from hexpipes.render.reports import score_text, standings_text
from hexpipes.render.results import lone_board_picture, lone_score_picture, standings_picture
from hexpipes.render.rulebook import rules_text
from hexpipes.render.text import board_text, view_text
from hexpipes.render.tiles import tile_picture, tiles_picture

__all__ = [
    "board_text",
    "game_data",
    "game_html",
    "game_picture",
    "kit_document",
    "lone_board_picture",
    "lone_score_picture",
    "match_data",
    "match_html",
    "match_picture",
    "public_game_data",
    "public_match_data",
    "rules_text",
    "score_data",
    "score_html",
    "score_text",
    "standings_data",
    "standings_html",
    "standings_picture",
    "standings_text",
    "tile_picture",
    "tiles_html",
    "tiles_picture",
    "view_picture",
    "view_text",
]

"""One tile or board, from and to text.

``words.py`` cuts text into words, and ``tiles.py`` finds the tile for a word. ``boards.py`` gives
each word its cell: by the text's ``labels.py``, or else by its ``layout.py``.
``runs.py`` gives the words of an editor's field, and ``loose.py`` cuts the texts of old drafts.
"""

from hexpipes.notation.boards import format_board, parse_board
from hexpipes.notation.tiles import parse_tile, parse_tiles, parse_written_tile

__all__ = ["format_board", "parse_board", "parse_tile", "parse_tiles", "parse_written_tile"]

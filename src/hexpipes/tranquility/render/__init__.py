"""Pictures of a table and of a view, as text and as SVG. Neither ever sees a whole game."""

from hexpipes.tranquility.render.svg import table_svg, view_svg
from hexpipes.tranquility.render.text import table_text, view_text

__all__ = ["table_svg", "table_text", "view_svg", "view_text"]

"""Pictures of a table and of a view, as text, SVG and plain data. None ever sees a whole game."""

from hexpipes.tranquility.render.plain_data import table_data, view_data
from hexpipes.tranquility.render.svg import table_svg, view_svg
from hexpipes.tranquility.render.text import table_text, view_text

__all__ = ["table_data", "table_svg", "table_text", "view_data", "view_svg", "view_text"]

"""What everything that has a picture shares."""

import re
from abc import ABC, abstractmethod
from base64 import b64encode
from typing import Any

from hexpipes._common.png import png_of
from hexpipes._common.theme import Theme


def print_repr(value: object, printer: Any, cycle: bool) -> None:
    """As a ``_repr_pretty_``, this stops Hypothesis from printing a value's private fields."""
    printer.text(repr(value))


class Drawable(ABC):
    """A value that draws itself in a notebook."""

    __slots__ = ()

    @abstractmethod
    def to_svg(self, theme: Theme | None = None) -> str:
        """Return the picture as an SVG document, in the colours of the theme."""

    def to_png(self, width: int | None = None, theme: Theme | None = None) -> bytes:
        """Return the picture of ``to_svg`` as the bytes of a PNG file, which suits a chat.

        It needs the ``png`` extra. Latin, Greek and Cyrillic letters are built in, and others
        come from the system's fonts.

        Args:
            width: In pixels, from 20. By default it is twice that of the SVG.
            theme: The colours, such as ``DARK_THEME``.

        Raises:
            RulesError: If that width would make over 40 million pixels.

        >>> from pathlib import Path
        >>> _ = Path("tile.png").write_bytes(hp.Tile(9, 7, 4).to_png(width=200))
        """
        return png_of(self.to_svg(theme), width)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        return image(self.to_svg())

    _repr_pretty_ = print_repr


def image(svg: str) -> str:
    """A picture as HTML that shrinks to its page. An untrusted notebook would strip bare SVG."""
    title = re.search(r'aria-label="([^"]*)"', svg)
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{title[1] if title else ""}" style="max-width:100%"/>'

"""The notebook hook of everything that has a picture."""

import re
from abc import ABC, abstractmethod
from base64 import b64encode
from typing import Any

from hexpipes._common.theme import Theme


def print_repr(value: object, printer: Any, cycle: bool) -> None:
    """As a ``_repr_pretty_``, this stops Hypothesis from printing a value's private fields."""
    printer.text(repr(value))


class Drawable(ABC):
    """A value that draws itself in a notebook."""

    __slots__ = ()

    @abstractmethod
    def to_svg(self, theme: Theme | None = None) -> str:
        """The picture, as an SVG document."""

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

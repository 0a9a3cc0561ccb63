"""Building SVG from parts.

Every picture has its own opaque background, so it reads the same on light and dark pages, and
has no ids or style blocks, which would leak between the outputs of a notebook.
"""

import itertools
from collections.abc import Iterable, Sequence
from html import escape

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes._common.theme import LIGHT_THEME, Theme
from hexpipes._common.wording import printable, text_width
from hexpipes.render.colors import INK, PAPER, painted

_MARGIN = 10
_GLYPH_WIDTH = 0.66  # of the font size: generous, since the reader's font is unknown


@frozen
class Picture:
    """Markup that fills the box from (0, 0) to (width, height)."""

    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        """The markup, moved."""
        return moved(x, y, self.markup)

    def scaled(self, factor: float) -> "Picture":
        """The same picture at another size."""
        markup = element("g", self.markup, transform=f"scale({factor:.4g})")
        return Picture(self.width * factor, self.height * factor, markup)

    def to_svg(self, title: str, theme: Theme | None = None, role: str = "img") -> str:
        """A whole SVG document; screen readers speak its title."""
        width, height = self.width + 2 * _MARGIN, self.height + 2 * _MARGIN
        document = element(
            "svg",
            element("rect", width=width, height=height, rx=8, fill=PAPER),
            self.at(_MARGIN, _MARGIN),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {number(width)} {number(height)}",
            width=width,
            height=height,
            # To a browser this is height:auto, which CairoSVG would take for no height at all.
            style="max-width:100%;block-size:auto",
            font_family="Helvetica,Arial,sans-serif",
            role=role,
            aria_label=title,
        )
        document = painted(document, instance(theme or LIGHT_THEME, Theme, "the theme"))
        # In ASCII, the file is right in whichever encoding a system writes by default.
        return document.encode("ascii", "xmlcharrefreplace").decode()


def number(value: float) -> str:
    """A coordinate, to a hundredth of a pixel."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def escaped(content: object) -> str:
    """Any value as character data for SVG or HTML."""
    return escape(printable(str(content)))


def element(name: str, /, *children: str, **attributes: object) -> str:
    """An element around markup. Attributes are escaped; ``font_size`` is ``font-size``."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}="
        f'"{number(value) if isinstance(value, float) else escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def moved(x: float, y: float, /, *children: str, **attributes: object) -> str:
    """A group with its origin at (x, y)."""
    return element("g", *children, transform=f"translate({number(x)} {number(y)})", **attributes)


def polygon(points: Iterable[tuple[float, float]], **attributes: object) -> str:
    """A closed outline."""
    path = " ".join(f"{number(x)},{number(y)}" for x, y in points)
    return element("polygon", points=path, **attributes)


def text(content: object, x: float, y: float, size: float, **attributes: object) -> str:
    """Escaped text, centred on (x, y) unless ``text_anchor`` says otherwise."""
    style = {"fill": INK, "text_anchor": "middle", **attributes}
    # dy, since not every renderer knows dominant-baseline.
    return element("text", escaped(content), x=x, y=y, dy="0.35em", font_size=size, **style)


def fitting_size(content: object, width: float, largest: float) -> float:
    """The font size, up to ``largest``, at which the text fits the width."""
    return min(largest, width / (_GLYPH_WIDTH * max(1, text_width(str(content)))))


def label(content: object, size: float = 14, **attributes: object) -> Picture:
    """One line of text as a picture."""
    width = _GLYPH_WIDTH * size * text_width(printable(str(content)))
    return Picture(width, 1.4 * size, text(content, width / 2, 0.7 * size, size, **attributes))


def beside(pictures: Iterable[Picture], gap: float = 12) -> Picture:
    """Pictures from left to right, aligned at the top."""
    x, height, parts = 0.0, 0.0, []
    for picture in pictures:
        parts.append(picture.at(x, 0))
        x, height = x + picture.width + gap, max(height, picture.height)
    return Picture(max(0, x - gap), height, "".join(parts))


def stacked(pictures: Sequence[Picture], gap: float = 4) -> Picture:
    """Pictures from top to bottom, centred."""
    width = max((picture.width for picture in pictures), default=0)
    y, parts = 0.0, []
    for picture in pictures:
        parts.append(picture.at((width - picture.width) / 2, y))
        y += picture.height + gap
    return Picture(width, max(0, y - gap), "".join(parts))


def grid(pictures: Sequence[Picture], per_row: int, gap: float = 12) -> Picture:
    """Pictures in rows."""
    starts = range(0, len(pictures), per_row)
    return stacked([beside(pictures[start : start + per_row], gap) for start in starts], gap)


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, ... that is at least that much."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))

"""Single cards and cells as SVG. Each kind differs in shape or words, not only in colour."""

from math import cos, sin, tau

from hexpipes.render.colors import ACCENT, BAD, CELL, FAINT_INK, GOOD, INK, PAPER, ink_on, pale
from hexpipes.render.svg import Picture, element, fitting_size, moved, polygon, text
from hexpipes.tranquility.cards import Card, Facing, card_name
from hexpipes.tranquility.render.words import Vacancy

SIZE = 50

_MIDDLE = SIZE / 2
_FILLS = {None: "#bfe3e0", Facing.DAY: "#ffe9a3", Facing.NIGHT: "#2b3a6b"}
_SPECIAL_FILL = "#f3d5c0"
_EMPTY_FILLS = {None: CELL, Facing.DAY: pale("#ffd23f", 14), Facing.NIGHT: pale("#5470cc", 18)}
_STORM_FILL = "#5b6270"
_BOLT = [(28, 15), (16, 32), (24, 32), (21, 45), (34, 27), (26, 27)]


def card_face(card: Card, facing: Facing | None = None, *marks: str) -> Picture:
    """A card, with any further markup on top of it."""
    name = card_name(card)
    if not isinstance(card, int):
        size = fitting_size(name, SIZE, 13)
        return _square(
            _SPECIAL_FILL,
            text(name, _MIDDLE, _MIDDLE, size, fill=ink_on(_SPECIAL_FILL)),
            stroke=INK,
        )
    ink = island_ink(facing)
    return _square(
        _FILLS[facing],
        text(name, _MIDDLE, _MIDDLE + 2, 21, fill=ink, font_weight="bold"),
        moved(SIZE - 9, 9, emblem(facing, ink)) if facing else "",
        *marks,
        stroke=INK,
    )


def island_ink(facing: Facing | None) -> str:
    """The colour that is legible on an Island."""
    return ink_on(_FILLS[facing])


def cell_name(cell: str, ink: str = FAINT_INK) -> str:
    """A cell's name, in the corner of whatever lies there."""
    return text(cell, 4, 9, 9, fill=ink, text_anchor="start")


def footnote(word: str, ink: str) -> str:
    """A word along the bottom of a card."""
    return text(word, _MIDDLE, SIZE - 8, 9, fill=ink)


def flip_mark() -> str:
    """The band on an Island that lies the wrong way up."""
    band = element("rect", x=10, y=SIZE - 13, width=SIZE - 20, height=11, rx=3, fill=BAD)
    return band + footnote("flip", ink_on(BAD))


def empty_cell(cell: str, kind: Vacancy, wanted: Facing | None) -> Picture:
    """A cell with no Island."""
    if kind is Vacancy.STORM:
        bolt = polygon(_BOLT, fill=_FILLS[Facing.DAY])
        return _square(_STORM_FILL, bolt, cell_name(cell, ink_on(_STORM_FILL)), stroke=INK)
    if kind is Vacancy.CLOSED:
        return _square(PAPER, cell_name(cell), stroke=FAINT_INK, stroke_dasharray="1 4")
    if kind is Vacancy.BORDER:
        query = text("?", _MIDDLE, _MIDDLE + 2, 18, fill=FAINT_INK)
        return _square(_EMPTY_FILLS[wanted], query, cell_name(cell), stroke=INK, stroke_width=2.5)
    return _square(_EMPTY_FILLS[wanted], cell_name(cell), stroke=FAINT_INK)


def named(cell: str, face: Picture) -> Picture:
    """A cell that a script can find."""
    return Picture(SIZE, SIZE, element("g", face.markup, data_cell=cell))


def lit(cell: str, face: Picture, price: int | None, is_chosen: bool, explores: bool) -> Picture:
    """A cell as a button. A price covers its middle, so that it can be read on a phone."""
    color = ACCENT if is_chosen else GOOD
    parts = [face.markup, _square("none", stroke=color, stroke_width=7 if is_chosen else 4).markup]
    spoken = cell
    if price is not None:
        parts.append(
            element("rect", x=4, y=14, width=SIZE - 8, height=SIZE - 18, fill=pale(color, 14))
        )
        parts.append(text(f"−{price}" if price else "0", _MIDDLE, 33, 30, fill=color))
        if explores:  # the price has covered the cell's own mark
            parts.append(text("?", SIZE - 9, 12, 19, font_weight="bold"))
        spoken = f"{cell}, pay {price}" if price else f"{cell}, free"
    button = element("g", *parts, data_cell=cell, role="button", tabindex=0, aria_label=spoken)
    return Picture(SIZE, SIZE, button)


def slot(card: Card) -> Picture:
    """The place where a Start or a Finish is yet to go."""
    name = text(card_name(card), _MIDDLE, _MIDDLE, 11, fill=FAINT_INK)
    return _square(PAPER, name, stroke=FAINT_INK, stroke_dasharray="4 3")


def row_sign(facing: Facing) -> Picture:
    """The sign beside a row that must end as day, or as night."""
    sign = moved(_MIDDLE, _MIDDLE - 6, element("g", emblem(facing, INK), transform="scale(1.5)"))
    return Picture(SIZE, SIZE, sign + text(facing, _MIDDLE, _MIDDLE + 13, 11))


def emblem(facing: Facing, ink: str) -> str:
    """A sun or a moon around the origin."""
    if facing is Facing.NIGHT:
        return element("path", d="M1-5.5A5.5 5.5 0 1 0 5 3A5 5 0 0 1 1-5.5Z", fill=ink)
    rays = (
        (radius * cos(step * tau / 16), radius * sin(step * tau / 16))
        for step, radius in enumerate([6.5, 3.6] * 8)
    )
    return polygon(rays, fill=ink)


def _square(fill: str, *content: str, **border: object) -> Picture:
    square = element("rect", width=SIZE, height=SIZE, rx=6, fill=fill, **border)
    return Picture(SIZE, SIZE, square + "".join(content))

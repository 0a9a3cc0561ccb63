"""The parts of a screen, as HTML."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from hexpipes._common.theme import Theme
from hexpipes.render.colors import painted
from hexpipes.render.svg import Picture, element, escaped
from hexpipes.render.tiles import key_picture, tile_picture
from hexpipes.tiles import Tile


def board(picture: Picture, theme: Theme, **data: object) -> str:
    """A board whose cells take clicks and the arrow keys."""
    return element(
        "div", picture.to_svg("Board", theme, role="group"), class_="hexpipes-board", **data
    )


def palette(tiles: Iterable[Tile], likely: Collection[Tile], theme: Theme) -> str:
    """A button for each kind of tile. All stay in their places, and the unlikely ones are faint."""
    buttons = (
        element(
            "button",
            tile_face(tile, theme, is_small=True),
            data_press=tile,
            data_tile=tile,
            aria_label=f"Tile {tile}",
            class_=None if tile in likely else "hexpipes-faint",
        )
        for tile in dict.fromkeys(tiles)
    )
    return element("div", *buttons, class_="hexpipes-tiles")


@lru_cache(maxsize=1024)
def tile_face(tile: Tile, theme: Theme, is_small: bool = False) -> str:
    """A tile that is as wide as what holds it. A small one has larger numbers."""
    picture = key_picture(tile) if is_small else tile_picture(tile)
    box = f"0 0 {picture.width:.0f} {picture.height:.0f}"
    return element(
        "svg", painted(picture.markup, theme), viewBox=box, width="100%", aria_hidden="true"
    )


def button(
    command: str,
    label: str,
    *,
    is_enabled: bool = True,
    is_pressed: bool | None = None,
    is_marked: bool = False,
    question: str | None = None,
) -> str:
    """One that is of no use now keeps its place, so that no other slides under a finger.

    A ``question`` is for the host to ask before it passes on the press.
    """
    return element(
        "button",
        escaped(label),
        data_press=command,
        data_ask=question,
        aria_disabled=None if is_enabled else "true",
        aria_pressed=None if is_pressed is None else str(is_pressed).lower(),
        class_="hexpipes-marked" if is_marked else None,
    )


def row(*parts: str) -> str:
    """Buttons side by side."""
    return element("div", *parts, class_="hexpipes-row")


def heading(text: str) -> str:
    """The line that says how things stand."""
    return element("p", element("strong", escaped(text)), role="status")


def message(text: str, is_problem: bool, *more: str) -> str:
    """Advice or a problem, in a box whose height never changes."""
    words = paragraph(text, "alert" if is_problem else None)
    return element("div", words, *more, class_="hexpipes-message")


def paragraph(text: str, role: str | None = None) -> str:
    """A line of text, or nothing."""
    return element("p", escaped(text), role=role) if text else ""


def sentence(text: str) -> str:
    """A message of the library's, with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def side(*parts: str) -> str:
    """What stands beside the board, or below it on a narrow page."""
    return element("div", *parts, class_="hexpipes-side")


def wide(*parts: str) -> str:
    """What takes a row of its own."""
    return element("div", *parts, class_="hexpipes-wide")


def text_to_keep(caption: str, *lines: str) -> str:
    """Lines to copy from a saved page."""
    text = element("pre", "\n".join(map(escaped, lines)), style="white-space:pre-wrap")
    return element("div", paragraph(caption), text)

"""The parts of a widget, as HTML."""

from collections import Counter
from collections.abc import Collection, Mapping

from hexpipes.geometry import Cell
from hexpipes.render.boards import board_picture
from hexpipes.render.svg import element, escaped
from hexpipes.render.tiles import tile_picture
from hexpipes.results import Score
from hexpipes.tiles import Tile


def board_markup(
    score: Score,
    cursor: Cell,
    lit_cells: Collection[Cell] = (),
    notes: Mapping[Cell, str] | None = None,
) -> str:
    """A scored board whose cells take clicks and the keyboard's focus."""
    assert score.board is not None
    picture = board_picture(
        score.board, score.awards, lit_cells=lit_cells, notes=notes, cursor=cursor
    )
    return element(
        "div", picture.to_svg("Board", role="group"), data_cursor=score.board.shape.name(cursor)
    )


def palette(tiles: Collection[Tile], left: Collection[Tile]) -> str:
    """A button for each kind of tile, greyed out when none is left."""
    counts = Counter(left)
    buttons = (
        element(
            "button",
            _bare_svg(tile),
            data_press=tile,
            data_tile=tile,
            aria_label=f"Tile {tile}",
            aria_disabled="false" if counts[tile] else "true",
        )
        for tile in dict.fromkeys(tiles)
    )
    return element("div", *buttons, class_="hexpipes-tiles")


def buttons(labels: Mapping[str, str], pressed: str | None = None) -> str:
    """A row of buttons, from each one's command to its label. One may be shown as ``pressed``."""
    row = (
        element(
            "button",
            escaped(label),
            data_press=word,
            aria_pressed=None if pressed is None else str(word == pressed).lower(),
        )
        for word, label in labels.items()
    )
    return element("div", *row, class_="hexpipes-row")


def heading(text: str) -> str:
    """The line that says how things stand."""
    return element("p", element("strong", escaped(text)), role="status")


def paragraph(text: str, role: str | None = None) -> str:
    """A line of text, or nothing."""
    return element("p", escaped(text), role=role) if text else ""


def side(*parts: str) -> str:
    """What stands beside the board."""
    return element("div", *parts, class_="hexpipes-side")


def wide(*parts: str) -> str:
    """What takes a row of its own."""
    return element("div", *parts, class_="hexpipes-wide")


def text_to_keep(caption: str, *lines: str) -> str:
    """Lines to copy from a saved notebook."""
    text = element("pre", "\n".join(map(escaped, lines)), style="white-space:pre-wrap")
    return element("div", paragraph(caption), text)


def _bare_svg(tile: Tile) -> str:
    picture = tile_picture(tile)
    box = f"0 0 {picture.width:.0f} {picture.height:.0f}"
    return element("svg", picture.markup, viewBox=box, width="100%", aria_hidden="true")

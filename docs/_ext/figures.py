"""Pictures that only the manual has."""

from itertools import chain
from types import SimpleNamespace

import hexpipes as hp
from hexpipes.notation.orders import groups_of
from hexpipes.render import svg
from hexpipes.render.boards import board_picture


def orders():
    """The standard board in each order, with its cells numbered and every other line lit."""
    pictures = []
    for order in "columns", "rising", "falling", "reading":
        groups = groups_of(hp.STANDARD.shape, order)
        notes = {cell: str(place) for place, cell in enumerate(chain(*groups), 1)}
        lit = [*chain(*groups[::2])]
        board = board_picture(hp.Board(hp.STANDARD.shape), lit_cells=lit, notes=notes)
        pictures.append(svg.stacked([svg.label(f'order="{order}"', 20), board], 0).scaled(0.7))
    return SimpleNamespace(to_svg=lambda: svg.grid(pictures, 2).to_svg("Four orders"))


def coordinates():
    """The standard board, with each cell's ``q, r``."""
    notes = {cell: f"{cell.q}, {cell.r}" for cell in hp.STANDARD.shape}
    picture = board_picture(hp.Board(hp.STANDARD.shape), notes=notes)
    return SimpleNamespace(to_svg=lambda: picture.to_svg("Coordinates"))

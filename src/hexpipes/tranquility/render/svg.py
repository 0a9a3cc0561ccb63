"""A table and a hand as SVG."""

from collections.abc import Mapping, Sequence
from itertools import starmap
from textwrap import wrap

from hexpipes._common.theme import Theme
from hexpipes.render.colors import FAINT_INK
from hexpipes.render.svg import Picture, beside, grid, label, stacked
from hexpipes.tranquility.cards import Cards, Facing, Special
from hexpipes.tranquility.display import facing_wrong
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.render import faces
from hexpipes.tranquility.render.words import notes, seat_rows, status, vacancies
from hexpipes.tranquility.view import Table, View

_Spot = tuple[float, float]

_GAP = 4
_PITCH = faces.SIZE + _GAP
_CARDS_PER_ROW = 7
_LINE_LENGTH = 50


def table_svg(table: Table, theme: Theme | None) -> str:
    """The board, what lies around it, and whose move it is."""
    return stacked(_sections(table), gap=12).to_svg(_title(table), theme)


def view_svg(view: View, theme: Theme | None) -> str:
    """The table, and under it the hand."""
    table = view.table
    hand = _card_row(f"Hand of {addressed(view.player)}", view.hand, table.facings[view.seat])
    return stacked([*_sections(table), hand], gap=12).to_svg(_title(table), theme)


def _title(table: Table) -> str:
    return f"Tranquility: {table.mode.title}. {status(table)}"


def _sections(table: Table) -> list[Picture]:
    return [board_picture(table), *card_rows(table), _seats(table), _paragraph(notes(table))]


def card_rows(table: Table) -> list[Picture]:
    """The cards that lie face up beside the board."""
    return [*starmap(_card_row, table.display.card_rows.items())]


def _paragraph(sentences: Sequence[str], **style: object) -> Picture:
    lines = [line for sentence in sentences for line in wrap(sentence, _LINE_LENGTH)]
    return stacked([label(line, 13, **style) for line in lines], gap=0)


def _card_row(caption: str, cards: Cards, facing: Facing | None = None) -> Picture:
    row = grid([faces.card_face(card, facing) for card in cards], _CARDS_PER_ROW, _GAP)
    return stacked([_paragraph([caption if cards else f"{caption}: empty"], fill=FAINT_INK), row])


def _seats(table: Table) -> Picture:
    return beside(
        stacked([label(heading, 12, fill=FAINT_INK), *(label(value, 13) for value in values)], 0)
        for heading, *values in zip(*seat_rows(table), strict=True)
    )


def board_picture(
    table: Table, prices: Mapping[str, int | None] | None = None, chosen: str | None = None
) -> Picture:
    """The board alone. The cells in ``prices`` are lit buttons, which show any price."""
    prices = prices or {}
    layout, display = table.board.layout, table.display
    positions, cells = layout.positions(), _cells(table)
    pieces: dict[_Spot, Picture] = {
        positions[cell]: faces.lit(
            cell, cells[cell], prices[cell], cell == chosen, cell in display.exploring
        )
        if cell in prices
        else faces.named(cell, cells[cell])
        for cell in layout.cells
    }
    left, right = min(x for x, _ in pieces), max(x for x, _ in pieces)
    for first, *_ in layout.rows:
        if facing := display.facings.get(first):
            pieces[right + 1, positions[first][1]] = faces.row_sign(facing)
    if Special.START in display.slots:
        pieces[left - 1, positions[layout.cells[0]][1]] = _end_card(
            Special.START, display.slots[Special.START]
        )
    if Special.FINISH in display.slots:
        x, y = positions[layout.rows[-1][-1]]
        spot = (x, y + 1) if len(layout.rows[-1]) == 1 or (x + 1, y) in pieces else (x + 1, y)
        pieces[spot] = _end_card(Special.FINISH, display.slots[Special.FINISH])
    return _arranged(pieces)


def _end_card(card: Special, is_down: bool) -> Picture:
    return faces.card_face(card) if is_down else faces.slot(card)


def _cells(table: Table) -> dict[str, Picture]:
    wanted = table.display.facings
    wrong = facing_wrong(table.board, wanted)
    cells = {
        cell: faces.empty_cell(cell, kind, wanted.get(cell))
        for cell, kind in vacancies(table).items()
    }
    for cell, island in table.board.placed.items():
        ink = faces.island_ink(island.facing)
        cells[cell] = faces.card_face(
            island.number,
            island.facing,
            faces.cell_name(cell, ink),
            faces.footnote("Wild", ink) if island.wild else "",
            faces.flip_mark() if cell in wrong else "",
        )
    return cells


def _arranged(pieces: dict[_Spot, Picture]) -> Picture:
    xs, ys = zip(*pieces, strict=True)
    left, top = min(xs), max(ys)
    markup = "".join(
        piece.at((x - left) * _PITCH, (top - y) * _PITCH) for (x, y), piece in pieces.items()
    )
    width, height = (max(xs) - left) * _PITCH, (top - min(ys)) * _PITCH
    return Picture(width + faces.SIZE, height + faces.SIZE, markup)

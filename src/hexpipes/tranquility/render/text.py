"""A table and a hand as plain text."""

from collections.abc import Iterable

from hexpipes._common import wording
from hexpipes.tranquility.board import Island
from hexpipes.tranquility.cards import Card, card_name
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.render.words import Vacancy, notes, seat_rows, vacancies, wrong_way_up
from hexpipes.tranquility.view import Table, View

_CELL_WIDTH = 6
_MARKS = {
    Vacancy.PLAIN: "{}",
    Vacancy.BORDER: "<{}>",
    Vacancy.STORM: "~{}~",
    Vacancy.CLOSED: "({})",
}
_MEANINGS = {Vacancy.BORDER: "border cell", Vacancy.STORM: "Storm", Vacancy.CLOSED: "not open yet"}


def table_text(table: Table) -> str:
    """The board, what lies around it, and whose move it is."""
    lines = [*_board_lines(table), ""]
    if key := _key(table):
        lines.append(key)
    if wrong := wrong_way_up(table):
        lines.append(f"Wrong way up: {wrong}")
    lines += [f"{caption}: {_cards(cards)}" for caption, cards in table.display.card_rows.items()]
    rows = seat_rows(table)
    lines.append(wording.aligned(rows, "<".ljust(len(rows[0]), ">")))
    return "\n".join([*lines, wording.printable(" ".join(notes(table)))])


def view_text(view: View) -> str:
    """The table, and under it the hand."""
    facing = view.table.facings[view.seat]
    side = f", {facing} side up" if facing else ""
    return f"{view.table}\nHand of {addressed(view.player)}{side}: {_cards(view.hand)}"


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(f"[{card_name(card)}]" for card in cards) or "empty"


def _island(island: Island) -> str:
    return f"[{island.number}{island.facing[0] if island.facing else ''}{'*' * island.wild}]"


def _board_lines(table: Table) -> list[str]:
    layout = table.board.layout
    labels = {cell: _MARKS[kind].format(cell) for cell, kind in vacancies(table).items()}
    labels |= {cell: _island(island) for cell, island in table.board.placed.items()}
    positions = layout.positions()
    left = min(x for x, _ in positions.values())
    lines = []
    for row in reversed(layout.rows):
        line = ""
        for cell in row:
            line = line.ljust(round((positions[cell][0] - left) * _CELL_WIDTH))
            line += labels[cell].center(_CELL_WIDTH)
        lines.append(f"{line}  {table.display.facings.get(row[0], '')}".rstrip())
    return lines


def _key(table: Table) -> str:
    kinds = set(vacancies(table).values())
    entries = [
        f"{_MARKS[kind].format(' ')} {meaning}"
        for kind, meaning in _MEANINGS.items()
        if kind in kinds
    ]
    if any(table.facings):
        entries += ["d day", "n night"]
    if any(island.wild for island in table.board.placed.values()):
        entries.append("* Wild")
    return f"Key: {', '.join(entries)}" if entries else ""

"""What both kinds of picture say."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby

from hexpipes._common.wording import counted, listed
from hexpipes.tranquility.cards import card_name
from hexpipes.tranquility.display import facing_wrong
from hexpipes.tranquility.events import Event, addressed
from hexpipes.tranquility.view import Table


class Vacancy(Enum):
    """The kinds of cell that hold no Island."""

    PLAIN = auto()
    BORDER = auto()
    STORM = auto()
    CLOSED = auto()


def vacancies(table: Table) -> dict[str, Vacancy]:
    """The kind of each empty cell."""
    board, exploring_cells = table.board, table.exploring_cells
    open_cells = {cell for gap in board.open_gaps for cell in gap.cells}

    def kind(cell: str) -> Vacancy:
        if cell in board.storms:
            return Vacancy.STORM
        if cell not in open_cells:
            return Vacancy.CLOSED
        return Vacancy.BORDER if cell in exploring_cells else Vacancy.PLAIN

    return {cell: kind(cell) for gap in board.gaps for cell in gap.cells}


def seat_rows(table: Table) -> list[list[object]]:
    """A heading and then a row for each player, without the columns that the mode lacks."""
    columns: dict[str, tuple[object, ...]] = {
        "player": table.players,
        "side": tuple(filter(None, table.facings)),
        "hand": table.hand_sizes,
        "pile": () if table.mode.box.has_one_pile else table.pile_sizes,
        "discards": table.discard_sizes,
        "score": tuple(tally.score for tally in table.tallies),
    }
    filled = [(heading, *values) for heading, values in columns.items() if values]
    return [list(row) for row in zip(*filled, strict=True)]


def notes(table: Table) -> list[str]:
    """Sentences on what lies beside the board, and last on whose move it is."""
    return [*table.display.notes, status(table)]


def status(table: Table) -> str:
    """Who must do what, or how the game ended."""
    if table.outcome:
        return str(table.outcome)
    player, owed = addressed(table.to_move), counted(table.owed, "card")
    if table.later_seats is not None:
        choice = "pay or say 'done'" if table.later_hands >= table.owed else "pay"
        return f"The team owes {owed} for the Start. To {choice}: {player}."
    if table.owed:
        return f"To discard {owed}: {player}."
    if table.declared is not None:
        return f"To play a Wild as {card_name(table.declared)}: {player}."
    return f"To move: {player}."


def wrong_way_up(table: Table) -> str:
    """The Islands that must still be flipped, with their cells."""
    board = table.board
    wrong = facing_wrong(board, table.display.facings)
    return listed(f"{board.placed[cell].number} on {cell}" for cell in wrong)


def news(events: Iterable[Event]) -> Iterator[str]:
    """A sentence for each event, and one for a run of discards."""
    for event, repeats in groupby(events):
        if event.kind == "discarded":
            yield f"{addressed(event.player)} discarded {counted(len([*repeats]), 'card')}"
        else:
            yield from map(str, repeats)

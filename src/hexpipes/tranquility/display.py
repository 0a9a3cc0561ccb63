"""What a mode adds to the pictures of its table."""

from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from hexpipes.tranquility.board import Board
from hexpipes.tranquility.cards import Cards, Facing, Special


@frozen(kw_only=True)
class Display:
    """What a mode adds to the pictures of its table, in text and in SVG.

    Each attribute is a keyword argument, and is empty by default. ``a + b`` shows both.

    Attributes:
        notes: Sentences under the table.
        card_rows: Cards that lie face up, by their caption.
        slots: Whether a Start, and a Finish, is down. One that is left out is not drawn.
        exploring: The empty cells on which an Island would draw an exploration card.
        facings: Which way up each cell's Island must lie in the end.
    """

    notes: Sequence[str] = ()
    card_rows: Mapping[str, Cards] = Factory(dict)
    slots: Mapping[Special, bool] = Factory(dict)
    exploring: frozenset[str] = frozenset()
    facings: Mapping[str, Facing] = Factory(dict)

    def __add__(self, other: "Display") -> "Display":
        return Display(
            notes=(*self.notes, *other.notes),
            card_rows={**self.card_rows, **other.card_rows},
            slots={**self.slots, **other.slots},
            exploring=self.exploring | other.exploring,
            facings={**self.facings, **other.facings},
        )


def facing_wrong(board: Board, wanted: Mapping[str, Facing]) -> list[str]:
    """The cells whose Islands must still be flipped."""
    placed = board.placed
    return [cell for cell in wanted if cell in placed and placed[cell].facing is not wanted[cell]]

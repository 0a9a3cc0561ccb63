"""What every player saw happen."""

from attrs import field, frozen

from hexpipes._common.wording import listed, printable
from hexpipes.tranquility.cards import Cards, card_name


def addressed(player: str) -> str:
    """A name as a sentence uses it: a bare number would read as an Island."""
    return f"player {player}" if player.isdecimal() else printable(player)


@frozen
class Event:
    """Something that all the players saw. ``str(event)`` tells it in words.

    :param player: Who did it, or to whom it happened.
    :param kind: One word, such as ``"placed"``.
    :param cards: The cards that everyone saw, if any.
    :param cell: Where it happened, if on the board.
    """

    player: str
    kind: str
    cards: Cards = ()
    cell: str | None = None
    _sentence: str = field(default="", eq=False, repr=False)

    def __str__(self) -> str:
        return self._sentence.format(
            player=addressed(self.player), cards=listed(map(card_name, self.cards)), cell=self.cell
        )

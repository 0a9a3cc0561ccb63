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

    ========================= ==================================================================
    Kind                      What happened
    ========================= ==================================================================
    ``placed``                An Island (``cards``) went on a ``cell``.
    ``discarded``             One card was discarded, face down.
    ``started``, ``finished`` A Start or a Finish was played.
    ``stopped``               A seat left the rest of the Start's discards to the others.
    ``explored``              An exploration card (``cards``) was shown and discarded.
    ``kept``                  An exploration card went into the hand.
    ``stormed``, ``sunk``     A Storm or a Sea Monster hit an Island (``cards``) on a ``cell``.
    ``wrecked``               Jagged Rocks took the top card of the pile.
    ``cleared``               A Storm left a ``cell``.
    ``declared``              A Wild was declared to be a card (``cards``).
    ``replaced``, ``turned``  A Compass was drawn: in an opening hand, or later.
    ``flipped``               An Island (``cards``) was flipped on a ``cell``.
    ``took``, ``showed``      The ``cards`` were taken from the market, or shown in a swap.
    ``passed``                The player passed.
    ========================= ==================================================================

    Attributes:
        player: Who did it, or to whom it happened.
        kind: One of the words above, or one that a mode of your own declares.
        cards: The cards that everyone saw, if any.
        cell: Where it happened, if on the board.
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

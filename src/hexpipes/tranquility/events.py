"""What every player saw happen."""

from attrs import frozen

from hexpipes._common.wording import listed, printable
from hexpipes.tranquility.cards import Cards, card_name

_SENTENCES = {
    "placed": "{player} placed {cards} on {cell}",
    "discarded": "{player} discarded a card",
    "started": "{player} played a Start",
    "stopped": "{player} left the remaining discards to the others",
    "finished": "{player} played a Finish",
    "explored": "{player} explored and found the {cards} card",
    "kept": "{player} explored and kept the card",
    "stormed": "a Storm blocked {cell}, and {player} took {cards} back",
    "sunk": "a Sea Monster sank {cards} on {cell}",
    "wrecked": "{player} lost the top card of their pile, unseen",
    "cleared": "{player} cleared the Storm from {cell}",
    "declared": "{player} declared a Wild to be {cards}",
    "replaced": "{player} replaced a Compass in their opening hand",
    "turned": "{player} drew a Compass, which turned every hand",
    "flipped": "{player} flipped {cards} on {cell}",
    "took": "{player} took {cards} from the market",
    "showed": "{player} showed and discarded {cards}",
    "passed": "{player} passed",
}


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

    def __str__(self) -> str:
        return _SENTENCES[self.kind].format(
            player=addressed(self.player), cards=listed(map(card_name, self.cards)), cell=self.cell
        )

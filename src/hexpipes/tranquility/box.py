"""The cards of a mode, and how they are dealt."""

from collections.abc import Callable

from attrs import field, frozen

from hexpipes.tranquility.cards import HAND_SIZE, ISLANDS, Card, Cards, Special

_USUALLY_HELD = (Special.START, Special.FINISH, Special.COMPASS, Special.WILD)


def _any_order(deck: Cards) -> bool:
    return True


@frozen(kw_only=True)
class Box:
    """What a mode deals besides the 80 Islands, and how. Each attribute is a keyword argument.

    The kinds of card are fixed: they are the Islands and the members of `Special`.

    Attributes:
        specials: The cards that are shuffled in with the Islands.
        late: The cards that are shuffled into each pile once the opening hands are drawn.
        uncounted: The kinds of card that do not count towards an opening hand of five.
        removed: How many Islands stay in the box, unseen.
        has_one_pile: Whether all players share one pile.
        exploration: The cards of a deck beside the board.
        accepts: A test of that deck's order. The deck is shuffled until it passes.
    """

    specials: Cards = ()
    late: Cards = ()
    uncounted: Cards = ()
    removed: int = 0
    has_one_pile: bool = False
    exploration: Cards = ()
    accepts: Callable[[Cards], bool] = field(default=_any_order, eq=False)

    @property
    def held(self) -> tuple[Card, ...]:
        """Every kind of card that a hand may hold, in a fixed order."""
        return tuple(dict.fromkeys([*ISLANDS, *_USUALLY_HELD, *self.specials, *self.late]))

    def pile_count(self, seats: int) -> int:
        return 1 if self.has_one_pile else seats

    def opening_draw(self, pile: Cards) -> Cards:
        """The cards at the top of a pile that a player draws before the game."""
        counted = [index for index, card in enumerate(pile) if card not in self.uncounted]
        return pile[: counted[HAND_SIZE - 1] + 1] if len(counted) >= HAND_SIZE else pile

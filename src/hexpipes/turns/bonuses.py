"""Points for what no board shows, such as the order of play."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes.errors import UnsupportedRuleError
from hexpipes.scoring import Award

if TYPE_CHECKING:
    from hexpipes.turns.game import Game


class Bonus(ABC):
    """The base of bonuses, which see the whole game and so can pay for the order of play.

    Write `awards`. This one pays for each use that was not spent:

    >>> from hexpipes import turns
    >>> class Thrift(turns.Bonus):
    ...     def awards(self, game):
    ...         left = {name: sum(game.uses(name).values()) for name in game.players}
    ...         return {name: [hp.Award("thrift", 3 * n, [])] for name, n in left.items()}
    >>> turns.Game.new(allow={turns.Discard: 2}, bonuses=[Thrift()]).scores()
    <Standings '1': 6>
    """

    __slots__ = ()

    @abstractmethod
    def awards(self, game: "Game") -> Mapping[str, Iterable[Award]]:
        """Return the awards so far, by player.

        `Game.moves` has the order of play. `Game.scores` calls this, so do not call that here.
        """


def _points(value: int) -> int:
    return whole_number(value, "the bonus", 1)


@frozen
class FirstLine(Bonus):
    """A bonus for the first player who wins a line. Those who do so in the same round share it.

    It stays paid if the line is spoilt later, and a line that the printed tiles make does not
    count. If the scoring has no line rule, `Game.new` raises `~hexpipes.UnsupportedRuleError`.

    Args:
        points: A whole number from 1 up.
    """

    points: int = field(default=10, converter=_points)

    def awards(self, game: "Game") -> dict[str, list[Award]]:
        if not (rules := game.rules.line_rules):
            raise UnsupportedRuleError(
                "FirstLine needs a line rule, and this scoring has none",
                remedy="add one such as Pipes(), or leave the bonus out",
            )
        # A line that the printed tiles make was won by nobody.
        printed = {award for rule in rules for award in rule.awards(game.rules.first_board)}
        rounds: dict[str, int] = {}
        for move in game.moves:
            if rounds and move.round not in rounds.values():
                break
            won = {award for rule in rules for award in rule.awards(move.board)} - printed
            if any(award.points > 0 for award in won):
                rounds[move.player] = move.round
        share = Fraction(self.points, max(1, len(rounds)))
        return {player: [Award("first line", share, [])] for player in rounds}

"""How a game ended."""

from attrs import frozen

from hexpipes._common.wording import listed
from hexpipes.tranquility.data import OutcomeData
from hexpipes.tranquility.events import addressed

_POINTS_PER_ISLAND = 2
_SHORTEST_SCORING_RUN = 3


@frozen
class Tally:
    """What one player has scored in a competitive game.

    Args:
        player: The player's name.
        runs: The length of each run of their Islands, single ones included.
        discarded: How many cards they have discarded.
        extra: Any points that a mode of your own adds.

    >>> tally = tq.Tally("red", runs=(3, 1), discarded=2)
    >>> tally.placed, tally.bonus, tally.score
    (4, 3, 9)
    """

    player: str
    runs: tuple[int, ...]
    discarded: int
    extra: int = 0

    @property
    def placed(self) -> int:
        """How many of their Islands are on the board."""
        return sum(self.runs)

    @property
    def bonus(self) -> int:
        """The points for their runs of three or more."""
        return sum(run for run in self.runs if run >= _SHORTEST_SCORING_RUN)

    @property
    def score(self) -> int:
        """Two points for each Island placed, plus the bonus and ``extra``, less the discards."""
        return _POINTS_PER_ISLAND * self.placed + self.bonus - self.discarded + self.extra

    @property
    def rank(self) -> tuple[int, ...]:
        """The score, then each tie-break; the higher is the better."""
        return self.score, self.placed, -self.discarded, max(self.runs, default=0)


@frozen
class Outcome:
    """The end of a game. ``str(outcome)`` tells it in words.

    Args:
        reason: Why the game ended.
        winners: The whole team or nobody; in a competitive game one player, or both in a draw.
        tallies: A `Tally` for each player of a competitive game. The game fills this in.

    >>> print(tq.Outcome("the tide came in"))
    The team loses: the tide came in.
    """

    reason: str
    winners: tuple[str, ...] = ()
    tallies: tuple[Tally, ...] = ()

    @property
    def won(self) -> bool | None:
        """Whether the team won; ``None`` in a competitive game, which has no team."""
        return None if self.tallies else bool(self.winners)

    @property
    def scores(self) -> dict[str, int]:
        """Each player's points in a competitive game. It is empty for a team."""
        return {tally.player: tally.score for tally in self.tallies}

    def to_dict(self) -> OutcomeData:
        """Return the outcome as plain JSON data."""
        return {
            "reason": self.reason,
            "winners": [*self.winners],
            "won": self.won,
            "scores": self.scores,
            "text": str(self),
        }

    def __str__(self) -> str:
        if not self.tallies:
            return f"The team {'wins' if self.won else 'loses'}: {self.reason}."
        if len(self.winners) > 1:
            return f"A draw: {self.reason}."
        on_tie_break = " on a tie-break" if len(set(self.scores.values())) == 1 else ""
        return f"A win for {listed(map(addressed, self.winners))}{on_tie_break}: {self.reason}."


def decided(reason: str, tallies: tuple[Tally, ...]) -> Outcome:
    """The outcome of a competitive game that ended with those tallies."""
    best = max(tally.rank for tally in tallies)
    return Outcome(reason, tuple(tally.player for tally in tallies if tally.rank == best), tallies)

"""What the cooperative modes share, and the two that need nothing more."""

from collections.abc import Iterable

from attrs import field, frozen

from hexpipes._common.checks import at_most, whole_number
from hexpipes.errors import RulesError
from hexpipes.tranquility.actions import Discard, Place, PlayFinish, PlayStart, StopDiscarding
from hexpipes.tranquility.cards import ISLANDS, Special
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.layout import Layout, Route
from hexpipes.tranquility.modes.mode import MAX_SEATS, Mode, as_layout
from hexpipes.tranquility.outcome import Outcome
from hexpipes.tranquility.view import View

FINISHES = (Special.FINISH,) * 5


def _as_removed(value: int) -> int:
    return whole_number(value, "removed", 0)


def _as_draws(values: Iterable[int]) -> tuple[int, ...]:
    counts = at_most(MAX_SEATS, values, "start_draws")
    return tuple(whole_number(count, "each of start_draws", 0, len(ISLANDS)) for count in counts)


@frozen
class Cooperative(Mode):
    """A mode that the team wins with a Finish, and loses when the player to move cannot."""

    removed: int = field(default=0, converter=_as_removed, kw_only=True)

    def __attrs_post_init__(self) -> None:
        cells = len(self.layout.cells)
        if self.removed > len(ISLANDS) - cells:
            raise RulesError(
                f"removing {self.removed} Islands leaves too few for {cells} cells; "
                f"remove at most {len(ISLANDS) - cells}"
            )

    @property
    def islands_removed(self) -> int:
        return self.removed

    def ending(self, view: View) -> Outcome | None:
        # A discard is nearly always legal, and is the quickest action to check.
        if any(view.legal(Discard, *self.actions)):
            return None
        return Outcome(f"{addressed(view.player)} has no legal action")


@frozen
class WithStart(Cooperative):
    """A cooperative mode in which the team must play a Start and pay for it."""

    start_draws: tuple[int, ...] = field(default=(8, 2), converter=_as_draws, kw_only=True)

    def extra_draws(self, seats: int) -> int:
        return self.start_draws[seats - 1] if seats <= len(self.start_draws) else 0


@frozen
class Base(WithStart):
    """The base game, on a 6×6 grid.

    :param removed: How many random Islands stay in the box, unseen. The Galateia game has 4.
    :param start_draws: The extra cards that each player draws before paying for the Start: in a
        solo game, with two players, and so on. Larger teams than it lists draw none.
    """

    name = "base"
    title = "the base game"
    actions = (Place, Discard, PlayStart, StopDiscarding, PlayFinish)
    specials = FINISHES


def _block(columns: str, rows: str) -> list[str]:
    return [column + row for row in rows for column in columns]


_ARCH = Layout(
    [
        Route(_block("AB", "123"), free=True),
        Route(_block("FG", "123"), free=True),
        Route(_block("ABCDEFG", "4567"), stage=1),
    ]
)


@frozen
class Arch(Cooperative):
    """The Arch: two free pillars of 6 cells, then 4 rows of 7 on top of them. There is no Start.

    :param removed: As in :class:`Base`.
    """

    name = "arch"
    title = "the Arch"
    actions = (Place, Discard, PlayFinish)
    specials = FINISHES

    layout: Layout = field(default=_ARCH, converter=as_layout)

"""What the cooperative modes share: the Finish, and a harder deal."""

from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes._common.wording import counted
from hexpipes.errors import RulesError
from hexpipes.tranquility.action import Action
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.cards import ISLANDS, Card, Special
from hexpipes.tranquility.display import Display
from hexpipes.tranquility.mode import Mode
from hexpipes.tranquility.outcome import Outcome
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, Table, View

FINISHES = (Special.FINISH,) * 5


@frozen
class PlayFinish(Action):
    """Play a Finish on the completed board, which wins a cooperative game: ``finish``."""

    verb = "finish"

    @property
    def plays(self) -> Card:
        return Special.FINISH

    def own_objection(self, view: View) -> Objection | None:
        table = view.table
        if not table.board.is_full:
            empty = table.board.islands.count(None)
            return Objection(
                f"a Finish needs a full board, and this one has {counted(empty, 'empty cell')}"
            )
        return None

    def apply(self, state: State) -> None:
        state.play_card(Special.FINISH)
        state.announce("finished")
        state.outcome = Outcome("the board is full and a Finish is down", winners=state.players)


def _as_removed(value: int) -> int:
    return whole_number(value, "removed", 0)


@frozen
class Cooperative(Mode):
    """The base class of a mode that a team wins with a Finish on a full board. It has no Start.

    The team loses when the player to move has no legal action.

    Args:
        layout: The cells to fill. By default, a 6×6 grid.
        first_seat: Who begins, counted from 0.
        removed: How many random Islands stay in the box, unseen.

    Raises:
        RulesError: If a setting is invalid, or fewer Islands than cells would be left.
    """

    actions = (*Mode.actions, PlayFinish)
    events = Mode.events | {"finished": "{player} played a Finish"}

    removed: int = field(default=0, converter=_as_removed, kw_only=True)

    def __attrs_post_init__(self) -> None:
        cells = len(self.layout.cells)
        if self.removed > len(ISLANDS) - cells:
            raise RulesError(
                f"removing {self.removed} Islands leaves too few for {cells} cells",
                remedy=f"remove at most {len(ISLANDS) - cells}",
            )

    @property
    def box(self) -> Box:
        return Box(specials=FINISHES, removed=self.removed)

    def display(self, table: Table) -> Display:
        return Display(slots={Special.FINISH: bool(table.outcome and table.outcome.won)})

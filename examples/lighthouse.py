"""A house rule for Tranquility, made up for the manual. It is not the designer's.

Once in a game, each player may take an Island from the board into their hand, for one card.

    hexpipes tranquility --rules examples/lighthouse.py:Lighthouse
"""

import attrs

from hexpipes import tranquility as tq


def rescuers(table):
    return [event.player for event in table.events if event.kind == "rescued"]


@attrs.frozen
class Rescue(tq.Action):
    verb = "rescue"
    cell: str = attrs.field(converter=tq.as_cell)

    def own_objection(self, view):
        if view.player in rescuers(view.table):
            return "you have made your one rescue"
        if self.cell not in view.table.board.placed:
            return f"there is no Island on {self.cell}"
        return None if view.hand else "a rescue costs a card, and you hold none"

    def apply(self, state):
        number = state.board[self.cell].number
        state.board = state.board.holding(self.cell, None)
        state.hands[state.seat] += (number,)
        state.announce("rescued", number, cell=self.cell)
        state.charge(1)


class Lighthouse(tq.Base):
    name = "lighthouse"
    title = "the Lighthouse"
    actions = (*tq.Base.actions, Rescue)
    events = tq.Base.events | {"rescued": "{player} rescued {cards} from {cell}"}

    def display(self, table):
        left = len(table.players) - len(rescuers(table))
        return super().display(table) + tq.Display(notes=[f"Rescues left: {left}."])

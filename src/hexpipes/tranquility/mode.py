"""What the engine asks of a mode."""

from typing import ClassVar

from attrs import field, frozen

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.wording import quoted
from hexpipes.errors import RulesError
from hexpipes.tranquility.action import Action
from hexpipes.tranquility.board import Board
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.common_actions import Discard, Place
from hexpipes.tranquility.display import Display
from hexpipes.tranquility.events import Event
from hexpipes.tranquility.layout import Layout
from hexpipes.tranquility.outcome import Outcome, Tally
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, Table, View

MAX_SEATS = 5


def as_layout(value: Layout) -> Layout:
    """The value, if it is a layout."""
    return instance(value, Layout, "the layout")


def _as_seat(value: int) -> int:
    return whole_number(value, "first_seat", 0, MAX_SEATS - 1)


@frozen
class Mode:
    """The rules of one game. A subclass that overrides a method should call ``super()``.

    :param layout: The cells to fill.
    :param first_seat: Who begins, counted from 0.
    """

    #: What saved games and the command call the mode.
    name: ClassVar[str]
    #: What a sentence calls it.
    title: ClassVar[str]
    #: The kinds of action that it has.
    actions: ClassVar[tuple[type[Action], ...]] = (Place, Discard)
    #: The sentence for each kind of event. It may use ``{player}``, ``{cards}`` and ``{cell}``.
    events: ClassVar[dict[str, str]] = {
        "placed": "{player} placed {cards} on {cell}",
        "discarded": "{player} discarded a card",
    }
    #: How many can play.
    player_counts: ClassVar[range] = range(1, MAX_SEATS + 1)
    #: Whether the players are rivals, with `tallies`, and not a team.
    is_competitive: ClassVar[bool] = False

    layout: Layout = field(default=Layout.grid(6, 6), converter=as_layout)
    first_seat: int = field(default=0, converter=_as_seat, kw_only=True)

    @property
    def box(self) -> Box:
        """The cards, and how they are dealt."""
        return Box()

    def set_up(self, state: State) -> None:
        """Finish setting the table, once the opening hands are drawn."""
        return

    def objection(self, action: Action, view: View) -> Objection | str | None:
        """Why the mode forbids an action that might otherwise be legal."""
        return None

    def draw(self, state: State, seat: int, count: int) -> None:
        """Bring that many cards into a hand, or as many as there are."""
        state.hands[seat] += state.take_from_pile(seat % len(state.piles), count)

    def cost(self, board: Board, island: int, cell: str) -> int:
        """How many cards it costs to put an Island on a cell where it keeps the order."""
        return board.gap_at(cell).cost(island, cell)

    def after_placing(self, state: State, cell: str, cost: int) -> int:
        """Do what follows an Island's arrival on a cell, and say how many cards are then owed."""
        return cost

    def display(self, table: Table) -> Display:
        """What pictures show of this mode."""
        return Display()

    def tallies(self, table: Table) -> tuple[Tally, ...]:
        """The scores so far in a competitive mode."""
        return ()

    def ending(self, view: View) -> Outcome | None:
        """How the game ends before the player with this view can move, if it does.

        It also ends when that player has no legal action: a team loses, and rivals count up.
        """
        return None


def check_mode(mode: Mode, seats: int) -> None:
    """Refuse a number of players that cannot play the mode, and actions that no tool could use."""
    _check_declarations(type(mode))
    fewest, most = mode.player_counts[0], mode.player_counts[-1]
    if seats not in mode.player_counts:
        allowed = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
        raise RulesError(f"{mode.title} is for {allowed} players, not {seats}")
    if mode.first_seat >= seats:
        raise RulesError(f"first_seat is {mode.first_seat}, but the last seat is {seats - 1}")
    verbs = [getattr(kind, "verb", "") for kind in mode.actions]
    for kind, verb in zip(mode.actions, verbs, strict=True):
        if not (isinstance(kind, type) and issubclass(kind, Action)):
            raise RulesError(f"a mode's actions are subclasses of Action, unlike {quoted(kind)}")
        if verbs.count(verb) > 1 or not (verb.isidentifier() and verb.islower()):
            raise RulesError(f"{kind.__name__} needs a verb of its own: one word in lower case")
        if "__attrs_attrs__" not in vars(kind):
            raise RulesError(f"{kind.__name__} needs the decorator @attrs.frozen")
        kind.every(mode)


def _check_declarations(kind: type[Mode]) -> None:
    if not (hasattr(kind, "name") and hasattr(kind, "title")):
        raise RulesError(f"{kind.__name__} needs a name and a title")
    if any(isinstance(getattr(kind, name, None), type(field())) for name in vars(kind)):
        raise RulesError(f"{kind.__name__} has settings, so it needs the decorator @attrs.frozen")
    for event, sentence in kind.events.items():
        try:
            str(Event("", event, sentence=sentence))
        except (LookupError, ValueError):
            raise RulesError(
                f"the sentence for {event!r} may use only {{player}}, {{cards}} and {{cell}}"
            ) from None

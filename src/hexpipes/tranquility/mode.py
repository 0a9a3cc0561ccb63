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
    """The rules of one game, and the base class of a mode of your own.

    Subclass this, `Cooperative` or one of the five modes. An override should call ``super()``.
    For settings of your own, make the class ``@attrs.frozen`` and add fields.

    A mode has no memory but the table. To remember something, call `State.announce` and look for
    the event in ``table.events``. The environment's observation counts each seat's events of your
    own kinds.

    Args:
        layout: The cells to fill.
        first_seat: Who begins, counted from 0.

    Attributes:
        name: What saved games and the command call the mode.
        title: What a sentence calls it.
        actions: The subclasses of `Action` that it has.
        events: The sentence for each kind of event. It may use ``{player}``, ``{cards}`` and
            ``{cell}``.
        player_counts: The range of how many can play: by default, one to five.
        is_competitive: Whether the players are rivals, with `tallies`, and not a team.

    >>> class Toll(tq.Base):
    ...     name, title = "toll", "the Toll"
    ...
    ...     def cost(self, board, island, cell):
    ...         return super().cost(board, island, cell) + 1
    >>> tq.Game.new(Toll(), piles=[range(1, 10)]).play("place 1 A1").table.owed
    1
    """

    name: ClassVar[str]
    title: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]] = (Place, Discard)
    events: ClassVar[dict[str, str]] = {
        "placed": "{player} placed {cards} on {cell}",
        "discarded": "{player} discarded a card",
    }
    player_counts: ClassVar[range] = range(1, MAX_SEATS + 1)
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
        """Return why the mode forbids an action that might otherwise be legal, or ``None``."""
        return None

    def draw(self, state: State, seat: int, count: int) -> None:
        """Bring ``count`` cards into a seat's hand, or as many as there are, from its pile."""
        state.hands[seat] += state.take_from_pile(seat % len(state.piles), count)

    def cost(self, board: Board, island: int, cell: str) -> int:
        """Return how many cards it costs to put an Island on a cell where it keeps the order."""
        return board.gap_at(cell).cost(island, cell)

    def after_placing(self, state: State, cell: str, cost: int) -> int:
        """Do what follows an Island's arrival on a cell, and return how many cards are owed.

        Args:
            state: The game, with the Island on the board and nothing paid.
            cell: Where the Island went.
            cost: What `cost` gave, which by default is what is owed.
        """
        return cost

    def display(self, table: Table) -> Display:
        """Return the sentences and rows of cards that this mode adds to pictures."""
        return Display()

    def tallies(self, table: Table) -> tuple[Tally, ...]:
        """Return the scores so far: a `Tally` for each player if ``is_competitive``, else none.

        For points of your own, give ``Tally(name, (), 0, extra=points)``.
        """
        return ()

    def ending(self, view: View) -> Outcome | None:
        """Return the outcome if the game ends before this view's player can act, or ``None``.

        It is asked after every action, in mid-turn too. The game also ends when that player has
        no legal action: a team then loses, and rivals compare their `tallies`.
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

"""What the screen says: what an action costs, what the marks mean, and why a game ended."""

from collections.abc import Iterator
from itertools import chain

from attrs import evolve

from hexpipes import tranquility as tq
from hexpipes._common.wording import counted, listed
from hexpipes.screens.markup import sentence
from hexpipes.screens.tranquility.choices import why_unplayable
from hexpipes.screens.tranquility.plan import Plan
from hexpipes.tranquility.cards import card_name, in_order
from hexpipes.tranquility.display import facing_wrong
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.game import hidden_state
from hexpipes.tranquility.modes.base import START_DISCARDS
from hexpipes.tranquility.render.words import Vacancy, vacancies

#: For the buttons of the built-in actions. Any other has its own words.
LABELS = {
    "start": "Play the Start",
    "finish": "Play the Finish",
    "clear": "Clear a Storm",
    "wild": "Play the Wild",
    "flip": "Flip an Island",
    "swap": "Swap my hand",
    "done": "Leave the rest to the others",
}
_MARKS = {
    Vacancy.BORDER: "An Island on a cell with ? and a heavy rim draws an exploration card.",
    Vacancy.STORM: "Lightning is a Storm, which blocks its cell until a Compass clears it.",
    Vacancy.CLOSED: "Dotted cells open once the others are full.",
}


def prompt(plan: Plan, game: tq.Game, click: str) -> str:
    """What Confirm would do, or else what to click next."""
    view, card, click = plan.view_ahead, plan.card, click.capitalize()
    if plan.to_discard:
        cards = listed(card_name(view.hand[place]) for place in plan.to_discard)
        if not plan.actions:
            return f"Discarding takes two cards. Choose one more to go with {cards}."
        left = plan.most_to_discard - len(plan.to_discard)
        points = ", losing a point each" if game.mode.is_competitive else ""
        return f"Discard {cards}{points}." + (f" That leaves {left} still owed." if left else "")
    if plan.actions:
        as_wild = f"With the Wild as {card_name(plan.wild.card)}: " if plan.wild else ""
        return f"{as_wild}{_description(plan.actions[-1], game, view)} Confirm?"
    if plan.lit_cells:
        return f"{click} a lit cell."
    if plan.words:
        return "Choose from the buttons under the board, or beside it."
    if card is not None and all(text[0] == "discard" for text in plan.offers):
        return sentence(why_unplayable(card, view))
    if view.table.owed:
        return debt(view)
    return f"{click} a card." if card is None else "Choose what to do with that card."


def cost_of(action: tq.Action, game: tq.Game) -> int:
    """How many cards the player will owe, as far as they can know."""
    if isinstance(action, tq.Place):
        return game.mode.cost(game.table.board, action.island, action.cell)
    return _tried(action, game).owed


def _tried(action: tq.Action, game: tq.Game) -> tq.State:
    """Trying an action works for a user's too. Sorted piles keep their order secret."""
    state = hidden_state(game)
    state.piles, state.exploration = [*map(in_order, state.piles)], in_order(state.exploration)
    action.apply(state)
    return state


def _description(action: tq.Action, game: tq.Game, view: tq.View) -> str:
    """What the action does, and what it costs."""
    table = view.table
    match action:
        case tq.PlayStart() if outcome := _tried(action, game).outcome:
            return f"Play the Start, as you must. {outcome}"
        case tq.PlayStart() if len(table.players) > 1:
            return (
                f"Play the Start. The team then discards {START_DISCARDS} cards in all: each of "
                "you in turn chooses how many."
            )
        case tq.PlayFinish():
            return "Play the Finish, and win."
        case tq.ClearStorm(cell=cell):
            return f"Clear the Storm from {cell}. It costs this card, and you draw none."
        case tq.StopDiscarding():
            return f"Leave {counted(table.owed, 'card')} for the others to discard."
        case tq.SwapHand():
            return (
                f"Show and discard your {counted(len(view.hand), 'card')}, losing a point each, "
                "and take the whole market."
            )
        case tq.Place(island=island, cell=cell):
            explores = " It draws an exploration card." if cell in table.exploring_cells else ""
            return f"Place {island} on {cell}{_price(cost_of(action, game))}{explores}"
    verb, *rest = str(action).split()
    what = "Play the Start" if verb == "start" else " ".join([verb.capitalize(), *rest])
    return what + _price(cost_of(action, game))


def _price(cards: int) -> str:
    return f", and then discard {counted(cards, 'card')}." if cards else ", for free."


def debt(view: tq.View) -> str:
    """What to do while cards are owed."""
    table = view.table
    owed = counted(table.owed, "card")
    if table.later_seats is None or len(table.players) == 1:
        return f"Choose {owed} to discard."
    least = table.owed - table.later_hands
    share = f"at least {least}" if least > 0 else "any number"
    return f"The team shares the Start, and still owes {owed}. Choose {share} of yours."


def legend(table: tq.Table) -> Iterator[str]:
    """The order of the cells, and each mark that is on the board."""
    layout = table.board.layout
    for route in layout.routes:
        cells = route.cells
        is_by_rows = [cell for cell in chain(*layout.rows) if cell in cells] == [*cells]
        way = (
            "along each row from the left, the lowest row first"
            if is_by_rows
            else listed(cells, 80)
        )
        yield f"Islands must rise from {cells[0]} to {cells[-1]}: {way}."
    if len(table.players) > 1:
        yield "An orange rim marks what the others did since your last move."
    if not all(route.free for route in layout.routes):
        yield (
            "Next to another Island, you discard the difference between them. A lit cell shows "
            "how many cards that is."
        )
    yield from (_MARKS[kind] for kind in _MARKS if kind in vacancies(table).values())
    if table.display.facings:
        yield "Each row must end as its sign shows, day or night."
    if facing_wrong(table.board, table.display.facings):
        yield "An Island marked “flip” is the wrong way up."


def ending(game: tq.Game) -> Iterator[str]:
    """Why the game was won or lost, beyond the outcome's own words."""
    outcome, table = game.outcome, game.table
    if outcome is None:
        return
    for tally in outcome.tallies:
        extra = f", {tally.extra:+} by this mode" if tally.extra else ""
        yield sentence(
            f"{addressed(tally.player)} has {tally.score}: 2 each for "
            f"{counted(tally.placed, 'Island')}, {tally.bonus} for runs of three or more, less "
            f"{tally.discarded} for discards{extra}"
        )
    if len(set(outcome.scores.values())) == 1:
        yield "A tie goes to more Islands, then to fewer discards, then to the longest run."
    if outcome.won is False:
        view = evolve(game.view(game.to_move), table=evolve(table, outcome=None))
        empty = table.board.islands.count(None)
        yield f"To win, you must fill every cell and play a Finish. Left empty: {empty}."
        if not view.legal_actions():
            yield _why_stuck(view)


def _why_stuck(view: tq.View) -> str:
    who = addressed(view.player)
    if not view.hand:
        return sentence(f"{who} had no card left to play or discard")
    card = view.hand[0]
    held = f"{who} held only {listed(map(card_name, view.hand))}, and discarding takes two cards"
    return f"{sentence(held)} {sentence(why_unplayable(card, view))}"

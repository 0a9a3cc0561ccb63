"""A computer player for any supply and any actions."""

from collections.abc import Iterator
from heapq import nlargest
from operator import itemgetter

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes.bots import Heuristic
from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.turns.action import Action
from hexpipes.turns.actions import Place
from hexpipes.turns.view import View

# So many of the best actions are weighed again, with the next tile in hand.
_SHORTLIST = 8
_NEXT_TILE_WEIGHT = 0.7
# On an empty board, a last use must gain this share of the board's worth.
_RELUCTANCE = 0.1
_WAITING = 0.0
# Worths are rounded, so that float noise, which varies with the version of Python, breaks no tie.
_DECIMALS = 9


@frozen
class Planner:
    """Picks the action that leaves the board worth most to `~hexpipes.bots.Heuristic`.

    It tries each action on its own view, so it plays yours too. With a hand, it also weighs the
    best next tile. A limited action must gain more the earlier it is, and the fewer uses are left.
    Bonuses, table rules and what the others need do not count.
    """

    def choose(self, view: View) -> Action:
        """Return one of the view's legal actions.

        Raises:
            IllegalMoveError: If this player is not to move.
        """
        if instance(view, View, "what a Planner sees").to_move != view.player:
            reason = Reason.OUT_OF_TURN if view.to_move else Reason.GAME_OVER
            raise IllegalMoveError("this player is not to move", reason)
        plans = [(worth, (place,)) for worth, place in _placements(view)]
        stake = abs(max(worth for worth, _ in plans))
        share_left = (len(view.board.empty_cells) - 1) / view.rules.turns
        options: list[tuple[float, tuple[Action, ...]]] = [*plans]
        for kind, uses in view.uses.items():
            price = _RELUCTANCE * stake * share_left / max(1, uses)
            options += [_plan(action, view, price) for action in kind.legal(view)]
        shortlist = nlargest(_SHORTLIST, options, key=_rounded_worth)
        if not view.sharers:  # otherwise the next tile may be gone by then
            shortlist = [(worth + _follow_up(plan, view), plan) for worth, plan in shortlist]
        return max(shortlist, key=_rounded_worth)[1][0]


def _plan(action: Action, view: View, price: float) -> tuple[float, tuple[Action, ...]]:
    """A whole turn that begins with the action, and its worth."""
    after = action.apply(view)
    if not action.ends_turn and (best := max(_placements(after), key=itemgetter(0), default=None)):
        return best[0] - price, (action, best[1])
    kept = len(after.board.empty_cells) - len(view.board.empty_cells) + 1
    return _worth(after) * (1 + _WAITING * kept) - price, (action,)


def _follow_up(plan: tuple[Action, ...], view: View) -> float:
    """What the best tile that is then still in hand adds."""
    for action in plan:
        view = action.apply(view)
    worths = [worth for worth, _ in _placements(view)]
    return _NEXT_TILE_WEIGHT * (max(worths) - _worth(view)) if worths else 0


def _placements(view: View) -> Iterator[tuple[float, Place]]:
    for tile, legal in view.legal_cells.items():
        remaining = view.unseen + view.without(tile).tiles
        for cell, worth in Heuristic().values(view.board, tile, view.rules, remaining).items():
            if cell in legal:
                yield worth, Place(tile, view.board.shape.name(cell))


def _worth(view: View) -> float:
    return Heuristic().value(view.board, view.rules, view.unseen + view.tiles)


def _rounded_worth(option: tuple[float, object]) -> float:
    return round(option[0], _DECIMALS)

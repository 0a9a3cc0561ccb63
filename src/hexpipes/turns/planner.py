"""A computer player for any supply and any actions."""

from collections.abc import Iterator
from heapq import nlargest
from math import ceil
from statistics import fmean

from attrs import evolve, frozen

from hexpipes._common.checks import instance
from hexpipes.bots import Heuristic
from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.tiles import Tile
from hexpipes.turns.action import Action
from hexpipes.turns.actions import Place
from hexpipes.turns.view import View

# So many of the best actions are weighed again, with the tiles kept and a sample of the next draw.
_SHORTLIST = 5
_DRAWS_TRIED = 7
# The chance that a tile suits its crossing lines is then 0.7, 0.8 or 0.85, with 1, 2 or 3 in reach.
_MISFIT = 0.6
# On an empty board, a last use must gain this share of the board's worth.
_RELUCTANCE = 0.2
# Worths are rounded, so that float noise, which varies with the version of Python, breaks no tie.
_DECIMALS = 9

#: What a turn leaves the board worth, and its actions.
_Option = tuple[float, tuple[Action, ...]]


@frozen
class Planner:
    """A computer player for any supply and any actions, your own too.

    It picks the action that leaves the board worth most to `~hexpipes.bots.Heuristic`. With a hand,
    it also weighs the next placement. A limited action must gain more the earlier it is, and the
    fewer uses are left. Bonuses, table rules and what the others need do not count.

    >>> from hexpipes import turns
    >>> game = turns.Game.new(seed=1, supply=turns.Hand(2))
    >>> turns.Planner().choose(game.view()) in game.legal_actions()
    True
    """

    def choose(self, view: View) -> Action:
        """Return one of the view's legal actions.

        Args:
            view: The `Game.view` of the player to move.

        Raises:
            IllegalMoveError: If this player is not to move.
        """
        if instance(view, View, "what a Planner sees").to_move != view.player:
            reason = Reason.OUT_OF_TURN if view.to_move else Reason.GAME_OVER
            raise IllegalMoveError("this player is not to move", reason)
        weigher = _Weigher(fit=1 - _MISFIT / (len(view.tiles) + 1))
        options: list[_Option] = [(worth, (place,)) for worth, place in weigher.placements(view)]
        stake = abs(max(worth for worth, _ in options))
        share_left = (len(view.board.empty_cells) - 1) / view.rules.turns
        for kind, uses in view.uses.items():
            price = _RELUCTANCE * stake * share_left / max(1, uses)
            for action in kind.legal(view):
                worth, plan = weigher.turn(action, view)
                options.append((worth - price, plan))
        best = nlargest(_SHORTLIST, options, key=_rounded_worth)
        if len(view.tiles) > 1 and not view.sharers:  # in a market the others may take the rest
            best = [(worth + weigher.follow_up(plan, view), plan) for worth, plan in best]
        _, plan = max(best, key=_rounded_worth)
        return plan[0]


@frozen
class _Weigher:
    """What positions are worth to a player with one amount of choice."""

    fit: float

    def worth(self, view: View) -> float:
        return Heuristic().value(view.board, view.rules, view.unseen + view.tiles, fit=self.fit)

    def placements(self, view: View) -> Iterator[tuple[float, Place]]:
        for tile, legal in view.legal_cells.items():
            remaining = view.unseen + view.without(tile).tiles
            worths = Heuristic().values(view.board, tile, view.rules, remaining, fit=self.fit)
            for cell, worth in worths.items():
                if cell in legal:
                    yield worth, Place(tile, view.board.shape.name(cell))

    def turn(self, action: Action, view: View) -> _Option:
        """A whole turn that begins with a limited action."""
        after = action.apply(view)
        if not action.ends_turn and after.legal_cells:
            worth, place = max(self.placements(after), key=_rounded_worth)
            return worth, (action, place)
        return self.worth(after), (action,)

    def follow_up(self, plan: tuple[Action, ...], view: View) -> float:
        """What the next placement adds: the best of the tiles kept, or of the one that comes."""
        for action in plan:
            view = action.apply(view)
        if not view.legal_cells:
            return 0
        kept = self._best(view)
        sample = view.unseen[:: ceil(len(view.unseen) / _DRAWS_TRIED) or 1]
        bests = [max(kept, self._best(_with_only(tile, view))) for tile in sample]
        return fmean(bests or [kept]) - self.worth(view)

    def _best(self, view: View) -> float:
        return max(worth for worth, _ in self.placements(view))


def _with_only(tile: Tile, view: View) -> View:
    """The view with one unseen tile in reach, and the tiles in hand still to come."""
    unseen = [*view.unseen, *view.tiles]
    unseen.remove(tile)
    return evolve(view, tiles=(tile,), unseen=tuple(unseen))


def _rounded_worth(option: tuple[float, object]) -> float:
    return round(option[0], _DECIMALS)

"""The expert: from a player's view to the search, and back."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from attrs import field, frozen

from hexpipes._common.checks import instance, positive_number, whole_number
from hexpipes._common.dealing import player_names, random_source
from hexpipes._common.rule import ByIdentity
from hexpipes._common.wording import counted, listed, quoted
from hexpipes.board import Board
from hexpipes.bots.base import Bot, choices
from hexpipes.bots.expert import shipped
from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.hints import Hints
from hexpipes.bots.expert.learned.evaluation import LearnedEvaluation
from hexpipes.bots.expert.learned.files import read_learned, write_learned
from hexpipes.bots.expert.learned.limits import check_learnable
from hexpipes.bots.expert.learned.result import Learned
from hexpipes.bots.expert.model import Model
from hexpipes.bots.expert.playouts import played_out_total
from hexpipes.bots.expert.search import DEFAULT_DEPTH, MAX_DEPTH, cell_values, expected_total
from hexpipes.bots.expert.standard.evaluation import StandardEvaluation
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.bots.expert.standard.weights import read_weights
from hexpipes.bots.expert.symmetry import check_symmetric
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.geometry import Cell
from hexpipes.rules import STANDARD, Rules
from hexpipes.saved.rules import describe_rules, differing_part
from hexpipes.tiles import Tile
from hexpipes.view import View

# Random.random gives this many bits, and is the one method whose output Python promises to keep.
_RANDOM_BITS = 53
_TABLES_CHECKED_EACH_TIME = 3


def _depth(value: int) -> int:
    return whole_number(value, "the depth", 0, MAX_DEPTH)


def _path(value: str | os.PathLike[str] | None) -> str | None:
    if not isinstance(value, str | os.PathLike | None):
        raise RulesError(f"the weights must be the name of a file, not {quoted(value)}")
    return None if value is None else os.path.abspath(value)


@frozen(repr=False)
class Expert(Bot):
    """A neural network with search. It gives the same view the same answer.

    ``Expert()`` knows the standard game, alone or with just one of `~hexpipes.Contiguous`,
    `~hexpipes.SunMoonContiguous` and `~hexpipes.Rays`. The last two need `~hexpipes.PARITY_TILES`.
    For any other rules, see `learn`.
    """

    #: How many placements it looks ahead, from 0 to 4. Each step takes several times as long.
    #: Only the standard game has a depth 0 of its own; elsewhere it is the same as 1.
    depth: int = field(default=DEFAULT_DEPTH, converter=_depth)
    #: A file from the training script, in place of the shipped weights for the standard game.
    weights: str | None = field(default=None, converter=_path, kw_only=True)
    _learned: Learned | None = field(default=None, kw_only=True)
    _from_weights: Evaluation | None = field(init=False, eq=False)

    @_from_weights.default
    def _read_weights(self) -> Evaluation | None:
        if self.weights is None:
            return None
        return StandardEvaluation(NumpyNetwork(read_weights(self.weights)))

    @staticmethod
    def learn(
        rules: Rules,
        *,
        players: int | None = None,
        seed: int | str = 0,
        effort: float = 1,
        progress: bool | Callable[[float], object] = True,
    ) -> "Expert":
        """An expert for those rules, which it learns by playing. It needs the ``learn`` extra.

        Its time and its strength grow with ``effort``. ``players`` is the size of
        the table, which only a table rule needs. ``seed`` fixes the games that it plays.
        ``progress`` turns the bar off, or is a function that is told the share done.
        """
        if players is None and instance(rules, Rules, "the rules").table_rules:
            raise RulesError(
                f"{rules.table_rules[0]!r} compares the players' boards, so say how many play: "
                "pass players=N, or --players N"
            )
        players = check_learnable(rules, 1 if players is None else players)
        effort = positive_number(effort, "the effort")
        from hexpipes.bots.expert.learned.learning import learn

        numpy_seed = int(random_source(seed).random() * 2**_RANDOM_BITS)  # never negative
        return Expert(learned=learn(rules, players, numpy_seed, effort, progress))

    @staticmethod
    def load(path: str | os.PathLike[str], rules: Rules) -> "Expert":
        """The expert that `save` wrote, if it was learned for those rules. It runs no code."""
        return Expert(learned=read_learned(path, instance(rules, Rules, "the rules")))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a learned expert to a file of plain arrays. It replaces only another expert."""
        if self._learned is None:
            raise RulesError(
                "only an expert from Expert.learn needs saving", remedy="Expert() is built in"
            )
        write_learned(self._learned, path)

    def knows(self, rules: Rules, players: int | None = None) -> bool:
        """Whether it gives hints under those rules, and at a table of that size."""
        try:
            evaluation = evaluation_for(self, instance(rules, Rules, "the rules"), players)
        except UnsupportedRuleError:
            return False
        return self._learned is None or self._learned.scores_alike(evaluation.model)

    def choose(self, view: View) -> Cell:
        """The legal cell with the highest hint."""
        cells = choices(view)
        evaluation = evaluation_for(self, view.rules, view.table_size)
        return cells[0] if len(cells) == 1 else self._hints(evaluation, view, cells).best

    def hints(self, view: View) -> Hints:
        """For each legal cell, the final total to expect if the tile goes there."""
        cells = choices(view)
        return self._hints(evaluation_for(self, view.rules, view.table_size), view, cells)

    def expected(
        self,
        board: Board,
        rules: Rules | None = None,
        previous: Tile | str | None = None,
        *,
        remaining: Iterable[Tile | str] | str | None = None,
    ) -> float:
        """The final total to expect from a board, before the next draw.

        ``rules`` are by default those that it was learned for, or else the standard game's.
        ``previous`` is the tile placed last, for a placement policy that asks for it.
        ``remaining`` is the tiles that can still be drawn, if some that are not on the board are
        gone. See :ref:`gone` for how exact that is.
        """
        rules = self._own_rules() if rules is None else rules
        view = View(board, None, rules, previous)
        evaluation = evaluation_for(self, rules)
        position = evaluation.model.position_of(view.board, view.previous)
        bag = None if remaining is None else _checked_bag(remaining, view)
        if bag is None or len(bag) == len(view.remaining):
            return expected_total(evaluation, position, self.depth)
        evaluation = evaluation.with_model(evaluation.model.with_bag(position, bag))
        return played_out_total(evaluation, position, self.depth)

    def __repr__(self) -> str:
        if self._learned:
            return f"<Expert learned for its own rules, depth {self.depth}>"
        return f"Expert(depth={self.depth}, weights={self.weights!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.depth, self.weights, self._learned)

    def _hints(self, evaluation: Evaluation, view: View, cells: tuple[Cell, ...]) -> Hints:
        assert view.tile is not None, "a view with legal cells has a tile"
        model, indexes = evaluation.model, np.array([*map(view.board.shape.index, cells)])
        position = model.position_of(view.board, view.previous)
        totals = cell_values(evaluation, position, model.kind_of(view.tile), indexes, self.depth)
        return Hints(view, tuple(zip(cells, totals.tolist(), strict=True)))

    def _own_rules(self) -> Rules:
        if self._learned is None:
            return STANDARD
        if self._learned.rules is None:
            raise RulesError(
                "this expert's rules could not be pickled with it", remedy="pass them as rules"
            )
        return self._learned.rules


def evaluation_for(
    expert: Expert, rules: Rules, players: int | Sequence[str] | None = None
) -> Evaluation:
    """The expert's evaluation for just those rules. It never answers for a different game."""
    if learned := expert._learned:
        return _learned_evaluation(learned, rules, learned.players if players is None else players)
    name = shipped.name_for(rules)
    if name == "standard" and expert._from_weights:
        return expert._from_weights
    if name and not expert._from_weights:
        return shipped.evaluation_named(name)
    check_symmetric(rules, players or 1)  # or else learning would be no remedy
    problem = (
        "Expert() knows only the standard game, alone or with just one of Contiguous, "
        "SunMoonContiguous and Rays (the last two on PARITY_TILES)"
    )
    if expert._from_weights:
        problem = "a file of weights is for the standard game alone"
    raise _must_learn(problem, rules, len(player_names(players)) if players else None)


def _learned_evaluation(learned: Learned, rules: Rules, players: int | Sequence[str]) -> Evaluation:
    check_symmetric(rules, players)
    seats = len(player_names(players))
    if rules.table_rules and seats != learned.players:
        problem = f"this expert was learned for {counted(learned.players, 'player')}"
        raise _must_learn(problem, rules, seats)
    evaluation = _recognized(ByIdentity(id(learned), learned), ByIdentity(id(rules), rules))
    # That answer is remembered, and a constant that a rule reads may have changed since.
    if not learned.scores_alike(evaluation.model, _TABLES_CHECKED_EACH_TIME):
        raise _must_learn("these rules score otherwise than when this expert learned", rules, seats)
    return evaluation


@lru_cache(maxsize=16)
def _recognized(same_learned: ByIdentity[Learned], same_rules: ByIdentity[Rules]) -> Evaluation:
    learned, rules = same_learned.value, same_rules.value
    part = differing_part(learned.description, describe_rules(rules))
    if part is None and learned.scores_alike(model := Model(rules)):
        return LearnedEvaluation(learned, model)
    problem = f"this expert was learned for rules with another {part or 'scoring'}"
    raise _must_learn(problem, rules, None)


def _must_learn(problem: str, rules: Rules, seats: int | None) -> UnsupportedRuleError:
    table = f", players={seats or 'N'}" if rules.table_rules else ""
    return UnsupportedRuleError(
        f"{problem}",
        remedy=f"Expert.learn(rules{table}) gives one for these, "
        "as does the command hexpipes learn. A review takes it as expert=, or --expert-file",
    )


def _checked_bag(remaining: Iterable[Tile | str] | str, view: View) -> tuple[Tile, ...]:
    if isinstance(remaining, Mapping):  # its counts would be lost
        raise RulesError("list each remaining tile, as Counter.elements() does")
    tiles = view.rules.tiles
    bag = tiles.take(remaining)
    # The set's own version of each tile, since a typed one may have a symbol that the set lacks.
    in_set = tiles.without(tiles.without(bag))
    if placed := Counter(in_set) - Counter(view.remaining):
        raise RulesError(
            f"the remaining tiles cannot include {listed(placed)}, which the board has"
        )
    if len(bag) < (empty := len(view.board.empty_cells)):
        raise RulesError(
            f"{counted(len(bag), 'remaining tile')} cannot fill {counted(empty, 'empty cell')}"
        )
    return bag


def _rebuilt(depth: int, weights: str | None, learned: Learned | None) -> Expert:
    return Expert(depth, weights=weights, learned=learned)

"""The expert: from a player's view to the search, and back."""

import math
import os
from collections.abc import Callable
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np
from attrs import field, frozen

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.dealing import MAX_PLAYERS, random_source
from hexpipes._common.extras import require
from hexpipes._common.rule import ByIdentity
from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.bots.base import Bot, choices
from hexpipes.bots.expert import shipped
from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.hints import Hints
from hexpipes.bots.expert.learned.evaluation import LearnedEvaluation
from hexpipes.bots.expert.learned.files import Learned, read_learned, write_learned
from hexpipes.bots.expert.model import Model
from hexpipes.bots.expert.search import DEFAULT_DEPTH, MAX_DEPTH, cell_values, expected_total
from hexpipes.bots.expert.standard.evaluation import StandardEvaluation
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.bots.expert.standard.weights import read_weights
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.geometry import Cell
from hexpipes.notation.saved_rules import differing_part
from hexpipes.rules import STANDARD, Rules, check_players, check_symbols
from hexpipes.tiles import Tile
from hexpipes.view import View

_LIMITS = {"cells": 100, "tiles": 512, "lines": 500, "players": 16}


def _depth(value: int) -> int:
    return whole_number(value, "the depth", 0, MAX_DEPTH)


def _path(value: str | os.PathLike[str] | None) -> str | None:
    if not isinstance(value, str | os.PathLike | None):
        raise RulesError(f"the weights must be the name of a file, not {quoted(value)}")
    return None if value is None else os.path.abspath(value)


@frozen(repr=False)
class Expert(Bot):
    """A neural network with search. It gives the same view the same answer.

    ``Expert()`` knows the standard game and the rulebook's variants; for others, see `learn`.
    """

    #: How many placements it looks ahead, from 0 to 4. Each step takes several times as long.
    depth: int = field(default=DEFAULT_DEPTH, converter=_depth)
    #: A file from the training script, in place of the shipped weights for the standard game.
    weights: str | None = field(default=None, converter=_path, kw_only=True)
    _learned: Learned | None = field(default=None, kw_only=True)
    _from_weights: Evaluation | None = field(init=False, eq=False)

    @_from_weights.default
    def _read_weights(self) -> Evaluation | None:
        return (
            StandardEvaluation(NumpyNetwork(read_weights(self.weights))) if self.weights else None
        )

    @staticmethod
    def learn(
        rules: Rules,
        *,
        players: int = 1,
        seed: int = 0,
        effort: float = 1,
        progress: bool | Callable[[float], object] = True,
    ) -> "Expert":
        """An expert for those rules, which it learns by playing. It needs the ``learn`` extra.

        Its time grows with ``effort``, and is under two minutes at 1. ``players`` is the size of
        the table, which matters only to a table rule. One ``seed`` gives one expert.
        ``progress`` turns the bar off, or is a function that is told the share done.
        """
        players = check_learnable(rules, players)
        if not (isinstance(effort, Real) and 0 < float(effort) < math.inf):
            raise RulesError(f"the effort must be a number above 0, not {quoted(effort)}")
        from hexpipes.bots.expert.learned.training import learn

        stream = int(random_source(seed).random() * 2**53)
        return Expert(learned=learn(rules, players, stream, float(effort), progress))

    @staticmethod
    def load(path: str | os.PathLike[str], rules: Rules) -> "Expert":
        """The expert that `save` wrote, if it was learned for those rules. It runs no code."""
        learned = read_learned(path)
        if part := differing_part(learned.rules, instance(rules, Rules, "the rules")):
            raise RulesError(
                f"these rules differ in their {part} from those that {quoted(str(path), 200)} was "
                "learned for; pass those, or learn these with Expert.learn"
            )
        expert = Expert(learned=learned)
        evaluation_for(expert, rules)
        return expert

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a learned expert to a file of plain arrays."""
        if self._learned is None:
            raise RulesError("only an expert from Expert.learn needs saving; Expert() is built in")
        write_learned(self._learned, path)

    def knows(self, rules: Rules, players: int | None = None) -> bool:
        """Whether it gives hints under those rules, and at a table of that size."""
        learned = self._learned
        if (
            instance(rules, Rules, "the rules").table_rules
            and learned
            and players not in (None, learned.players)
        ):
            return False
        return self._evaluation(rules) is not None

    def choose(self, view: View) -> Cell:
        """The legal cell with the highest hint.

        Under a policy that ``Expert()`` does not know, it plays as if later moves were free.
        """
        cells, rules = choices(view), view.rules
        is_near = not (self._learned or self.knows(rules)) and shipped.differs_only_in_placement(
            rules, STANDARD
        )
        evaluation = evaluation_for(self, STANDARD if is_near else rules)
        return cells[0] if len(cells) == 1 else self._hints(evaluation, view, cells).best

    def hints(self, view: View) -> Hints:
        """For each legal cell, the final total to expect if the tile goes there."""
        cells = choices(view)
        return self._hints(evaluation_for(self, view.rules), view, cells)

    def expected(
        self, board: Board, rules: Rules = STANDARD, previous: Tile | str | None = None
    ) -> float:
        """The final total to expect from a board, before the next draw.

        ``previous`` is the tile placed last, for a placement policy that asks for it.
        """
        view, evaluation = View(board, None, rules, previous), evaluation_for(self, rules)
        return expected_total(
            evaluation, evaluation.model.position_of(view.board, view.previous), self.depth
        )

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

    def _evaluation(self, rules: Rules) -> Evaluation | None:
        if self._learned:
            pair = self._learned, rules
            return _bound(ByIdentity((id(self._learned), id(rules)), pair))
        name = _shipped_name(ByIdentity(id(rules), rules))
        if self._from_weights:
            return self._from_weights if name == "standard" else None
        return shipped.evaluation_named(name) if name else None


def check_learnable(rules: Rules, players: int) -> int:
    """Raise unless learning can begin. It gives the number of players that matter."""
    players = whole_number(players, "the number of players", 1, MAX_PLAYERS)
    check_players(instance(rules, Rules, "the rules"), players)
    check_symbols(rules, rules.tiles)
    players = players if rules.table_rules else 1
    lines = sum(len(rule.scored_lines(rules.shape)) for rule in rules.line_rules)
    sizes = {
        "cells": len(rules.shape),
        "tiles": len(rules.tiles),
        "lines": lines,
        "players": players,
    }
    for what, size in sizes.items():
        if size > _LIMITS[what]:
            raise UnsupportedRuleError(
                f"an expert can learn a game of up to {_LIMITS[what]} {what}, not {size:,}; "
                "hexpipes.bots.Heuristic plays any size"
            )
    require("learn", "numba", "tqdm")
    return players


def evaluation_for(expert: Expert, rules: Rules, players: int | None = None) -> Evaluation:
    """The expert's evaluation for just those rules. It never answers for a different game."""
    if expert.knows(rules, players) and (evaluation := expert._evaluation(rules)):
        return evaluation
    problem = "Expert() knows only the standard game and the rulebook's variants"
    if expert._learned:
        part = differing_part(expert._learned.rules, rules)
        problem = (
            f"this expert was learned for rules with another {part}"
            if part
            else f"this expert was learned for {expert._learned.players} players"
        )
    table = f", players={players or 'N'}" if rules.table_rules else ""
    raise UnsupportedRuleError(
        f"{problem}; Expert.learn(rules{table}) gives one for these in a minute or two, "
        "as does the command hexpipes learn"
    )


@lru_cache(maxsize=16)
def _bound(same: ByIdentity[tuple[Learned, Rules]]) -> Evaluation | None:
    learned, rules = same.value
    return (
        None if differing_part(learned.rules, rules) else LearnedEvaluation(learned, Model(rules))
    )


@lru_cache(maxsize=16)
def _shipped_name(rules: ByIdentity[Rules]) -> str | None:
    return shipped.name_for(rules.value)


def _rebuilt(depth: int, weights: str | None, learned: Learned | None = None) -> Expert:
    return Expert(depth, weights=weights, learned=learned)

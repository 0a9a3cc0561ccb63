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
    """The strongest bot: a neural network with expectimax search and an exact endgame.

    ``Expert()`` knows the standard game, alone or with just one of `~hexpipes.Contiguous`,
    `~hexpipes.SunMoonContiguous` and `~hexpipes.Rays`. The last two need `~hexpipes.PARITY_TILES`.
    It recognises these games however their rules are written. Under any other rules it raises
    `~hexpipes.UnsupportedRuleError`, and `learn` gives an expert for them.

    It plays for the highest mean total, never sees the other boards, and gives the same view the
    same answer. It needs the ``bots`` extra. It takes two arguments, and keeps them:

    Attributes:
        depth: How far it looks, from 0 to 4, and 3 by default. Depth 1 values the board after each
            legal move. Each further step looks one more draw ahead, on the cells that may be best,
            and takes longer. In the standard game, depth 0 reads the board as it is, and depths 3
            and 4 look one draw less far for the first four moves. Elsewhere, 0 is the same as 1.
        weights: A file from ``tools/train_expert.py``, in place of the shipped weights. The expert
            then knows only the standard game. Reading the file runs no code.

    >>> from hexpipes.bots import Expert
    >>> game = hp.Game.new(seed=1)
    >>> game = game.place(Expert().choose(game.view()))
    >>> round(Expert().expected(hp.STANDARD.first_board))
    168
    """

    depth: int = field(default=DEFAULT_DEPTH, converter=_depth)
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
        """Return an expert for any variant, which it learns by playing.

        It needs the ``learn`` extra. Ctrl-C stops it. Keep the result with `save`::

            rules = hp.Rules(hp.Shape.hexagon(1))
            Expert.learn(rules).save("small.npz")

        Args:
            rules: The variant, with up to 100 cells, 512 tiles and 500 lines.
            players: The size of the table, up to 16. Only a table rule needs it, and the expert
                then plays only at that size.
            seed: Fixes the games that it learns from.
            effort: More takes longer, and plays better. At 1, a game near the standard size takes
                up to two minutes on two cores.
            progress: Whether to show a bar, or a function that is told the share done.

        Raises:
            RulesError: If a table rule is given without ``players``.
            UnsupportedRuleError: If the variant is too large, or a table rule treats the players
                differently.
            MissingExtraError: Without the ``learn`` extra.

        **Method.** It learns by TD(λ) on the board after each move. A small network reads each
        line's state and the tiles that could finish it, each empty cell with its lines, and the
        draws left. Your scoring is called once in each training game, at its end, so a board rule
        in Python costs little. Hints are then corrected by how far the network's values fell short
        of its results. They still tend to be a little low.

        **Rare awards.** The network knows only the awards that it often met. So if a move wins
        anything by your rules, the board is finished at random 12 times, and the hint gains what
        the network misses on all of them. The expert thus takes a rare award that is within one
        move, but does not plan for it.

        **Table rules.** Hints assume rivals who play as the expert does. In the last two moves it
        scores the rule against final boards that it kept from learning. Those had other draws, so
        hints are a little high where real rivals, who share your tiles, contest the same bonus.
        It knows neither its seat nor its name, so a rule is refused if its points change when
        sample boards change seats or names, including any name in the rule's code. A rule that
        pays nothing at any sample table is refused too, since it may pay only one name.

        **Repeating a run.** The same seed gives the same expert, with the same versions on the same
        kind of machine, however busy. But a slow rule gets fewer games, and so a weaker expert:
        each rule is timed first, and sorted into a band of speed. The fastest band ends at about
        50 µs for a placement policy, 110 µs for a deal and 125 µs for scoring a board, and later on
        a larger game. Each further band is four times as slow. A rule near a band's edge, or a run
        under a debugger, may thus give another expert. To repeat results exactly, save the expert.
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
        """Return the expert that `save` wrote. This runs no code, and needs no ``learn`` extra.

        Args:
            path: The file.
            rules: The rules that it was learned for. See `knows` for how they are recognised.

        Raises:
            RulesError: If it was learned for other rules.
            NotationError: If the file is not a saved expert, or is damaged.
            OSError: If the file cannot be opened.
        """
        return Expert(learned=read_learned(path, instance(rules, Rules, "the rules")))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a learned expert to a NumPy ``.npz`` file of plain arrays, for `load`.

        Args:
            path: The file's exact name. An earlier expert there is replaced.

        Raises:
            FileExistsError: If the file holds anything but an expert.
            RulesError: If this expert is the built-in one.
        """
        if self._learned is None:
            raise RulesError(
                "only an expert from Expert.learn needs saving", remedy="Expert() is built in"
            )
        write_learned(self._learned, path)

    def knows(self, rules: Rules, players: int | None = None) -> bool:
        """Return whether this expert plays and gives hints under those rules.

        A learned expert recognises rules by what they do, as a saved game does, and also scores up
        to 400 of its own final boards again. A change that shows in neither check goes unnoticed.
        The full check runs once for each `~hexpipes.Rules` object, and after that each hint scores
        only three of the boards. So when you change a rule, build the ``Rules`` again.

        Args:
            rules: The variant.
            players: The size of the table, which matters only under a table rule. By default,
                the size that it was learned for.

        >>> from hexpipes.bots import Expert
        >>> Expert().knows(hp.STANDARD), Expert().knows(hp.Rules(hp.Shape.hexagon(1)))
        (True, False)
        """
        try:
            evaluation = evaluation_for(self, instance(rules, Rules, "the rules"), players)
        except UnsupportedRuleError:
            return False
        return self._learned is None or self._learned.scores_alike(evaluation.model)

    def choose(self, view: View) -> Cell:
        """Return the legal cell with the highest hint. It raises what `hints` does."""
        cells = choices(view)
        evaluation = evaluation_for(self, view.rules, view.table_size)
        return cells[0] if len(cells) == 1 else self._hints(evaluation, view, cells).best

    def hints(self, view: View) -> Hints:
        """Return, for each legal cell, the final total to expect if the tile goes there.

        The totals assume that the expert plays on. In the standard game they are exact with up to
        five empty cells, or four at depth 0. Before that they are estimates, so a gap of a few
        tenths of a point says little.

        Args:
            view: A position with a tile to place, from `Game.view <hexpipes.Game.view>` or built as
                a `~hexpipes.View`.

        Raises:
            IllegalMoveError: If the player has no tile to place.
            UnsupportedRuleError: If this expert does not know the view's rules.

        >>> from hexpipes.bots import Expert
        >>> board = hp.Board.parse("C2=164 E2=974 D2=124 B1=564 D1=163 B2=563 E1=924")
        >>> Expert().hints(hp.View(board, "568", hp.STANDARD))
        <Hints: 568 is best on C1, for 160.9>
        """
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
        """Return the final total to expect from a board, before the next draw.

        With ``remaining``, the answer is exact for up to six empty cells, or about four under a
        placement policy or a board rule. With more, it comes from playing the board out 8 to 16
        times, and tends to be low when many tiles are gone. The same arguments always give the
        same answer.

        Args:
            board: The board so far.
            rules: By default, those that it was learned for, or else the standard game's.
            previous: The tile placed last, for a placement policy that asks for it.
            remaining: The tiles that can still be drawn, if some are gone to hands or discards. By
                default, all that are not on the board. A `~hexpipes.Deal` of your own finds all the
                other tiles in its ``drawn``.

        Raises:
            UnsupportedRuleError: If this expert does not know the rules.
            RulesError: If ``remaining`` has a tile that is on the board, or too few to fill it.

        >>> from hexpipes.bots import Expert
        >>> board = hp.Board.parse(
        ...     "578 528 564 / 978 928 968 ... / 573 523 ... 524 574 / "
        ...     "923 963 128 974 / 164 ... 178"
        ... )
        >>> round(Expert().expected(board), 1)
        148.1
        >>> round(Expert().expected(board, remaining="924 568 123 124"), 1)
        181.2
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

"""The table's best sunray and best moonbeam."""

from collections.abc import Mapping
from fractions import Fraction

from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes.board import Board
from hexpipes.scoring.award import Award, Points
from hexpipes.scoring.kinds import TableRule
from hexpipes.scoring.pipes import Pipes, wild_line_words
from hexpipes.scoring.rays import RAY_NAMES
from hexpipes.tiles import Symbol, symbol_of


def _bonus(value: int) -> int:
    return whole_number(value, "the best ray's bonus")


def _wild_number(value: int) -> int:
    return Pipes(value).wild


@frozen(init=False, eq=False, repr=False)
class BestRay(TableRule):
    """A bonus for the table's best winning line of suns, and another for that of moons.

    The longer line wins, then the higher number. Players who are still tied share the bonus, as an
    exact ``Fraction`` if need be. It needs two players, so use `score_table` or a game.

    Args:
        bonus: The points for each of the two.
        wild: The number of a line whose pipes are all wild, as in `Pipes`.

    >>> rules = hp.Rules(scoring=hp.BestRay())
    >>> boards = {"Ann": "A1=974s A2=928s A3=963s", "Bo": "A1=974s B2=928s C3=963s"}
    >>> hp.score_table({name: hp.Board.parse(text) for name, text in boards.items()}, rules)
    <Standings 'Ann': 60, 'Bo': 0>
    """

    # Keyword-only here, so that the fields of a user's subclass take the positional arguments.
    bonus: int = field(default=60, converter=_bonus, kw_only=True)
    wild: int = field(default=0, converter=_wild_number, kw_only=True, metadata={"quiet": True})

    def __init__(self, bonus: int = 60, *, wild: int = 0) -> None:
        self.__attrs_init__(bonus=bonus, wild=wild)

    @property
    def needs_symbols(self) -> bool:
        return True

    @property
    def min_players(self) -> int:
        return 2

    def awards(self, boards: Mapping[str, Board]) -> dict[str, list[Award]]:
        entries = {name: self._best_rays(board) for name, board in boards.items()}
        awards: dict[str, list[Award]] = {name: [] for name in boards}
        for symbol in Symbol:
            rays = {name: best[symbol] for name, best in entries.items() if symbol in best}
            top = max(map(_rank, rays.values()), default=None)
            winners = {name: ray for name, ray in rays.items() if _rank(ray) == top}
            shared = f", shared by {len(winners)}" if len(winners) > 1 else ""
            for name, ray in winners.items():
                label = f"best {RAY_NAMES[symbol]}{shared}"
                share = Fraction(self.bonus, len(winners))
                awards[name].append(Award(label, share, ray.cells, ray.line, symbol))
        return awards

    def _in_words(self) -> str:
        return (
            f"The player with the best line of suns gets {self.bonus} points, and so does the one "
            "with the best line of moons. A line counts only if it is full, all its tiles show "
            "that symbol, and its pipes all have the same number. The longer line is better, and "
            "then the higher number. Players who are still tied share the points equally."
            f"{wild_line_words(self.wild)}"
        )

    def _best_rays(self, board: Board) -> dict[Symbol, Award]:
        symbols = dict(zip(board.filled_cells, map(symbol_of, board.tiles), strict=True))
        best: dict[Symbol, Award] = {}
        for winning_line in sorted(Pipes(self.wild).awards(board), key=_rank, reverse=True):
            first, *others = {symbols[cell] for cell in winning_line.cells}
            if not others:
                best.setdefault(first, winning_line)
        return best


def _rank(winning_line: Award) -> tuple[int, Points]:
    # At equal length, more points means a higher number.
    return len(winning_line.cells), winning_line.points

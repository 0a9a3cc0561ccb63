"""The best total that each game's tiles allowed, and how near each player came."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from hexpipes._common.progress import progress_bar
from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board
from hexpipes.errors import UnsupportedRuleError
from hexpipes.results import draw_of, score
from hexpipes.rules import Rules, without_table_rules
from hexpipes.scoring.award import Points
from hexpipes.season.book import Scorebook
from hexpipes.season.pictures.reports import Potential

if TYPE_CHECKING:
    from hexpipes.analysis import Solution


def rules_to_solve(rules: Rules) -> Rules:
    """Those that one board has by itself, if there are any."""
    if not (rules.line_rules or rules.board_rules):
        raise UnsupportedRuleError(f"{rules.scoring!r} has no best total for one board")
    return without_table_rules(rules)


class _Solver:
    """Solves each draw once."""

    def __init__(self, solve: "Callable[..., Solution]") -> None:
        self._solve = solve
        self._solo_rules: dict[Rules, Rules] = {}
        self._totals: dict[tuple[Rules, tuple[str, ...]], int | None] = {}
        self.notes: dict[str, None] = {}

    def solo_rules(self, rules: Rules) -> Rules:
        """`rules_to_solve`, with a note of those."""
        if rules not in self._solo_rules:
            self._solo_rules[rules] = rules_to_solve(rules)
            for rule in rules.table_rules:
                self.notes[f"The best totals and the shares leave out {rule!r}."] = None
        return self._solo_rules[rules]

    def best_total(self, board: Board, rules: Rules) -> int | None:
        """The most that the board's tiles can score, if that is proven in time."""
        key = rules, draw_of(board, with_symbols=rules.needs_symbols)
        if key not in self._totals:
            best = self._solve(board, rules=rules)
            self._totals[key] = best.total if best.proven else None
            self.notes |= dict.fromkeys(best.notes if best.proven else ())
        return self._totals[key]


def potential_of(book: Scorebook, time_limit: float) -> Potential:
    """The best totals of the games that have a full board."""
    from hexpipes import analysis

    solver = _Solver(partial(analysis.best_board, time_limit=time_limit, progress=False))
    best_totals: dict[str, Points] = {}
    shares: defaultdict[str, dict[str, float]] = defaultdict(dict)
    unproven: dict[str, None] = {}
    with progress_bar(len(book), "game", True, leave=False) as advance:
        for label, standings in book.items():
            bests: Counter[int] = Counter()
            for name, result in standings.items():
                if not (result.board and result.board.is_full):
                    continue
                rules = solver.solo_rules(result.rules)
                if (best := solver.best_total(result.board, rules)) is None:
                    unproven[label] = None
                    continue
                bests[best] += 1
                if best > 0:
                    shares[label][name] = float(score(result.board, rules).total / best)
            if bests:
                best_totals[label] = bests.most_common(1)[0][0]
            advance(1)
    notes = [*solver.notes]
    if unproven:
        notes.append(
            f"No best total could be proven in time for {listed(map(quoted, unproven), 6)}."
        )
    return Potential(best_totals, dict(shares), _means(shares), tuple(notes))


def _means(shares: dict[str, dict[str, float]]) -> dict[str, float]:
    by_player: defaultdict[str, list[float]] = defaultdict(list)
    for game in shares.values():
        for name, share in game.items():
            by_player[name].append(share)
    return {name: fmean(own) for name, own in by_player.items()}

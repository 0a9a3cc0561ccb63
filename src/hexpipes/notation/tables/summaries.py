"""Rows that sum up others, which their words or their arithmetic give away."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from attrs import Factory, define

from hexpipes._common.wording import quoted
from hexpipes.notation.headings import is_game_label
from hexpipes.notation.tables.roles import Roles, words_of
from hexpipes.notation.tables.table import Row
from hexpipes.scoresheet import Sheet, folded
from hexpipes.scoring.award import Points

SUMS, MEANS = ("total", "totals", "sum"), ("mean", "average", "avg")
# Beside other words, these may be part of any name or label.
_ONLY_ALONE = "grand total", "median", "best", "max", "min", "wins", "count"


def is_summary(text: str) -> bool:
    """Whether the whole text is a word for a sum or the like."""
    return folded(text).strip("*:.") in (*SUMS, *MEANS, *_ONLY_ALONE)


def labels_a_summary(label: str) -> bool:
    """Whether a game's label is such as ``Best`` or ``Season total``."""
    has_the_word = any(word in SUMS or word in MEANS for word in words_of(label))
    return is_summary(label) or (has_the_word and not is_game_label(label))


def has_a_summarys_label(row: Row, label: str, roles: Roles) -> bool:
    """Whether the row's own label is a summary's, or the one that it repeats from above."""
    own = [text for text in map(row.text, roles.game) if text]
    return any(map(labels_a_summary, own or label.split(", ")))


def leave_out_summary(row: Row, sheet: Sheet) -> None:
    """Tell that the row is not counted."""
    start = quoted(next(iter(row.fields.values())))
    sheet.remarks.append(f"{row.where.capitalize()} ({start}) sums up others, and was left out.")


@define
class Tally:
    """Some totals, to check a figure that may sum them up."""

    count: int = 0
    total: Points = 0
    best: Points = 0
    worst: Points = 0
    wins: int = 0

    def add(self, total: Points, is_win: bool = False) -> None:
        """Take one more total."""
        self.best = max(self.best, total) if self.count else total
        self.worst = min(self.worst, total) if self.count else total
        self.count, self.total, self.wins = self.count + 1, self.total + total, self.wins + is_win

    def has_mean(self, figure: Points) -> bool:
        """Whether the figure is the mean, perhaps rounded."""
        return self.count > 0 and abs(figure - Fraction(self.total, self.count)) <= Fraction(1, 2)


@define
class ColumnTallies:
    """A tally for each column of some rows, by its index or its player."""

    rows: int = 0
    _columns: defaultdict[object, Tally] = Factory(lambda: defaultdict(Tally))

    def add(self, figures: Mapping[Any, Points]) -> None:
        """Take one more row."""
        self.rows += 1
        highest = max(figures.values(), default=0)
        for column, figure in figures.items():
            self._columns[column].add(figure, figure == highest)

    def have_sums(self, figures: Mapping[Any, Points]) -> bool:
        """Whether a row has each column's sum."""
        pairs = self._pairs(figures)
        return bool(pairs) and all(figure == tally.total for figure, tally in pairs)

    def have_statistics(self, figures: Mapping[Any, Points]) -> bool:
        """Whether a row has each column's mean, best, worst, wins or games; one may by chance."""
        pairs = self._pairs(figures)
        return len(pairs) > 1 and (
            all(tally.has_mean(figure) for figure, tally in pairs)
            or all(figure == tally.best for figure, tally in pairs)
            or all(figure == tally.worst for figure, tally in pairs)
            or all(figure == tally.wins for figure, tally in pairs)
            or all(figure == tally.count for figure, tally in pairs)
        )

    def _pairs(self, figures: Mapping[Any, Points]) -> list[tuple[Points, Tally]]:
        if self.rows < 2 or not any(figures.values()):
            return []
        return [(figure, self._columns[column]) for column, figure in figures.items()]

"""A season of games."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeAlias
from unicodedata import is_normalized

from attrs import Factory, define, evolve, frozen

from hexpipes import _seam
from hexpipes._common.checks import instance
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import counted, quoted
from hexpipes.board import Order
from hexpipes.data import RecordData, ScorebookData
from hexpipes.errors import RulesError
from hexpipes.results import Standings
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoresheet import Round, check_size, folded, scored, unfinished_notes
from hexpipes.scoring.award import Points, exact_points

#: For each role, the header of its column. Several columns may label a game together.
ColumnNames: TypeAlias = Mapping[str, str | Sequence[str]]


@frozen
class PlayerSeason:
    """One player's figures over a scorebook's games."""

    #: How many games they played.
    games: int
    #: A shared win counts for everyone who shares it.
    wins: int
    #: The sum of the player's totals.
    total: Points
    #: Their highest total.
    best: Points

    @property
    def mean(self) -> float:
        """The mean total."""
        return float(self.total / self.games)


@define
class _Pages:
    """A scorebook's contents. They are written to only before the scorebook is made."""

    games: dict[str, Standings] = Factory(dict)
    #: By label and player, each written total that its board does not give.
    written: dict[tuple[str, str], Points] = Factory(dict)
    #: For each folded name, its first spelling in the usual Unicode form, or else its first.
    spellings: dict[str, str] = Factory(dict)
    #: For each folded label, the last number that was put after it.
    label_numbers: dict[str, int] = Factory(dict)
    remarks: tuple[str, ...] = ()
    size: int = 0

    def extended(self, rounds: Sequence[Round], remarks: Iterable[str]) -> "_Pages":
        """A copy, with those games after these."""
        size = self.size + sum(len(each.results) for each in rounds)
        check_size(size)
        pages = _Pages(
            self.games.copy(),
            self.written.copy(),
            self.spellings.copy(),
            self.label_numbers.copy(),
            (*self.remarks, *remarks),
            size,
        )
        written_labels = {folded(each.label) for each in rounds}
        names = [result.player for each in rounds for result in each.results]
        for name in sorted(names, key=lambda name: not is_normalized("NFKC", name)):
            pages.spellings.setdefault(folded(name), name)
        for each in rounds:
            pages._write(pages._new_label(each.label, written_labels), each)
        return pages

    def _new_label(self, label: str, reserved: set[str]) -> str:
        """The label if no game has it yet, or else it with a number that no other game needs."""
        key, free = folded(label), label
        if not label or key in self.label_numbers:
            number = self.label_numbers[key] if label else len(self.games)
            while folded(free) in self.label_numbers or folded(free) in reserved:
                number += 1
                free = f"{label} ({number})" if label else f"game {number}"
            self.label_numbers[key] = number
        self.label_numbers[folded(free)] = 1
        return free

    def _write(self, label: str, game: Round) -> None:
        results = [
            evolve(result, player=self.spellings[folded(result.player)]) for result in game.results
        ]
        standings = scored(results)
        self.games[label] = evolve(standings, notes=(*standings.notes, *unfinished_notes(results)))
        for result in results:
            if result.written is not None and result.written != standings[result.player].total:
                self.written[label, result.player] = result.written


@frozen(init=False, repr=False, eq=False)
class Scorebook(Drawable, Mapping[str, Standings]):
    """Each game's `Standings` by its label, in the order of the source; see :doc:`/scorebook`.

    ``Scorebook(rules)`` is an empty one.
    """

    #: What its boards are scored under. A saved game keeps its own rules.
    rules: Rules
    _pages: _Pages

    def __init__(self, rules: Rules = STANDARD) -> None:
        self.__attrs_init__(instance(rules, Rules, "the rules"), _Pages())

    @staticmethod
    def parse(
        text: str,
        rules: Rules = STANDARD,
        *,
        order: Order | None = None,
        columns: ColumnNames | None = None,
    ) -> "Scorebook":
        """Read a table, boards under their players' names, or a saved game or match.

        ``order`` is as for `Board.parse`. ``columns`` maps a role (``"game"``, ``"player"``,
        ``"board"``, ``"total"``, ``"cell"`` or ``"tile"``) to a header of your own.
        """
        return _seam.notation.parse_book(text, rules, order, columns)

    @staticmethod
    def read(
        path: str | os.PathLike[str],
        rules: Rules = STANDARD,
        *,
        order: Order | None = None,
        columns: ColumnNames | None = None,
        encoding: str | None = None,
    ) -> "Scorebook":
        """`parse` a file, or all those in a folder. By default they are UTF-8 or UTF-16."""
        return _seam.notation.read_book([path], rules, order, columns, encoding)

    @staticmethod
    def from_records(
        rows: Iterable[Mapping[Any, Any]],
        rules: Rules = STANDARD,
        *,
        order: Order | None = None,
        columns: ColumnNames | None = None,
    ) -> "Scorebook":
        """Read a table that has a dict for each row, such as ``frame.to_dict("records")``."""
        return _seam.notation.book_of_records(rows, rules, order, columns)

    def add(self, label: object, boards: Mapping[str, Any]) -> "Scorebook":
        """The scorebook with one more game. A label that is taken gains a number.

        ``boards`` gives each player's `Board`, board text or total. A game's `Standings` do too.
        """
        if not isinstance(boards, Mapping) or not boards:
            raise RulesError(f"a game needs a dict of names to boards, not {quoted(boards)}")
        game, remarks = _seam.notation.round_of(label, boards, self.rules), []
        is_taken = folded(game.label) in self._pages.label_numbers
        if is_taken and self._repeats_a_result(game):
            remarks.append(
                f"{quoted(game.label)} was added again with a result that it already had, and now "
                "counts twice, since add never changes an earlier game."
            )
        elif is_taken and len(game.results) == 1 and len(self._pages.spellings) > 1:
            remarks.append(
                f"A second result under {quoted(game.label)} was counted as a game won alone, "
                "since add never changes an earlier game."
            )
        return extended(self, [game], remarks)

    def _repeats_a_result(self, game: Round) -> bool:
        """Whether a player has the same total in the first game of that label."""
        if not game.label:  # such games are numbered, and share no label
            return False
        earlier = next(self[label] for label in self if folded(label) == folded(game.label))
        totals = {folded(name): score.total for name, score in earlier.items()}
        added = scored(game.results)
        return any(totals.get(folded(name)) == added[name].total for name in added)

    @cached_property
    def players(self) -> Mapping[str, PlayerSeason]:
        """Each player's figures, in the order in which they first played."""
        totals: defaultdict[str, list[Points]] = defaultdict(list)
        wins: Counter[str] = Counter()
        for standings in self.values():
            wins.update(standings.winners)
            for name, score in standings.items():
                totals[name].append(score.total)
        return MappingProxyType(
            {
                name: PlayerSeason(len(own), wins[name], exact_points(sum(own)), max(own))
                for name, own in totals.items()
            }
        )

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """A sentence on each thing that was left out in reading, and on each sign of a slip."""
        doubts = _seam.notation.oddities(self)
        return (*self._pages.remarks, *doubts, *_seam.render.season_slips(self))

    def records(self) -> list[RecordData]:
        """A dict for each player in each game, which suits ``pandas.DataFrame``."""
        return _seam.render.season_records(self)

    def to_csv(self) -> str:
        """The scorebook as a table that `parse` reads back, and a spreadsheet opens safely."""
        return _seam.notation.book_to_csv(self)

    def to_dict(self) -> ScorebookData:
        """The scorebook as plain JSON data."""
        return _seam.render.season_data(self)

    def to_svg(self, theme: Theme | None = None) -> str:
        """The season's table, above each player's totals over time."""
        return _seam.render.season_picture(self).to_svg("Season", theme)

    def __getitem__(self, label: str) -> Standings:
        return self._pages.games[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pages.games)

    def __len__(self) -> int:
        return len(self._pages.games)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __str__(self) -> str:
        return _seam.render.season_text(self)

    def __repr__(self) -> str:
        players = counted(len(self._pages.spellings), "player")
        return f"<Scorebook of {counted(len(self), 'game')} and {players}>"

    def _repr_html_(self) -> str:
        return _seam.render.season_html(self)


def extended(book: Scorebook, rounds: Sequence[Round], remarks: Iterable[str] = ()) -> Scorebook:
    """The scorebook with those games after its own."""
    longer = object.__new__(Scorebook)
    longer.__attrs_init__(book.rules, book._pages.extended(rounds, remarks))
    return longer


def differing_total(book: Scorebook, label: str, player: str) -> Points | None:
    """The total that was written for a player's board, if the board gives another."""
    return book._pages.written.get((label, player))

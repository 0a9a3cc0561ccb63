"""A season of games."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias
from unicodedata import is_normalized

from attrs import Factory, define, evolve, frozen

from hexpipes._common.checks import instance
from hexpipes._common.drawable import Drawable
from hexpipes._common.names import folded
from hexpipes._common.theme import Theme
from hexpipes._common.wording import counted, quoted
from hexpipes.board import Order
from hexpipes.data import RecordData, ScorebookData
from hexpipes.errors import RulesError
from hexpipes.results import Standings
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring.award import Points, exact_points
from hexpipes.season import _seam
from hexpipes.season.results import (
    Result,
    Round,
    check_size,
    notes_on_totals,
    scored,
    unfinished_notes,
)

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
        names = dict.fromkeys(result.player for each in rounds for result in each.results)
        spellings = {
            name: pages.spellings.setdefault(folded(name), name)
            for name in sorted(names, key=lambda name: not is_normalized("NFKC", name))
        }
        for label, results in rounds:
            respelled = [result._replace(player=spellings[result.player]) for result in results]
            pages._write(pages._new_label(label, written_labels), respelled)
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

    def _write(self, label: str, results: Sequence[Result]) -> None:
        standings = scored(results)
        notes = tuple(unfinished_notes(results))
        self.games[label] = evolve(standings, notes=standings.notes + notes) if notes else standings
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
        players: Sequence[str] | None = None,
    ) -> "Scorebook":
        """Read a table, boards under their players' names, or a saved game or match.

        Args:
            text: What one file holds, in any form of :doc:`/scorebook-files`.
            rules: What the boards are scored under, unless the text has rules of its own.
            order: As for `Board.parse`.
            columns: Your own header for a role, as in ``{"player": "Pelaaja"}``. The roles are
                ``game``, ``player``, ``board``, ``total``, ``cell`` and ``tile``.
            players: Whose results to read, whatever their names look like.

        Raises:
            NotationError: If the text has a fault, or could mean two things.
            RulesError: If it was played under rules of your own, and ``rules`` are not those.
        """
        options = _seam.reading.Options(rules, order, columns, players)
        return book_of(*_seam.reading.season_of_text(text, options))

    @staticmethod
    def read(
        path: str | os.PathLike[str],
        rules: Rules = STANDARD,
        *,
        order: Order | None = None,
        columns: ColumnNames | None = None,
        players: Sequence[str] | None = None,
        encoding: str | None = None,
    ) -> "Scorebook":
        """Read a text file or an ``.xlsx`` workbook, or all those in a folder.

        The arguments and errors are those of `parse`. A text file is UTF-8 or UTF-16 unless
        ``encoding`` says otherwise, and a workbook needs the extra ``excel``.
        """
        options = _seam.reading.Options(rules, order, columns, players, encoding)
        return book_of(*_seam.reading.season_of_files([path], options))

    @staticmethod
    def from_records(
        rows: Iterable[Mapping[Any, Any]],
        rules: Rules = STANDARD,
        *,
        order: Order | None = None,
        columns: ColumnNames | None = None,
        players: Sequence[str] | None = None,
    ) -> "Scorebook":
        """Read a table that has a dict for each row, such as ``frame.to_dict("records")``.

        The other arguments and the errors are those of `parse`.
        """
        options = _seam.reading.Options(rules, order, columns, players)
        return book_of(*_seam.reading.season_of_records(rows, options))

    def add(self, label: object, boards: Mapping[str, Any]) -> "Scorebook":
        """The scorebook with one more game. A label that is taken gains a number.

        ``boards`` gives each player's `Board`, board text or total. A game's `Standings` do too.
        """
        if not isinstance(boards, Mapping) or not boards:
            raise RulesError(f"a game needs a dict of names to boards, not {quoted(boards)}")
        game = _seam.reading.round_of(label, boards, self.rules)
        remarks = [*notes_on_totals(game)]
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

    @property
    def players(self) -> Mapping[str, PlayerSeason]:
        """Each player's figures, in the order in which they first played."""
        return self._players.copy()

    @cached_property
    def _players(self) -> dict[str, PlayerSeason]:
        totals: defaultdict[str, list[Points]] = defaultdict(list)
        wins: Counter[str] = Counter()
        for standings in self.values():
            wins.update(standings.winners)
            for name, score in standings.items():
                totals[name].append(score.total)
        return {
            name: PlayerSeason(len(own), wins[name], exact_points(sum(own)), max(own))
            for name, own in totals.items()
        }

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """A sentence on each thing that was left out in reading, and on each sign of a slip."""
        return (*self._pages.remarks, *_seam.pictures.season_slips(self))

    def records(self) -> list[RecordData]:
        """A dict for each player in each game, which suits ``pandas.DataFrame``."""
        return _seam.pictures.season_records(self)

    def to_csv(self) -> str:
        """The scorebook as a table that `parse` reads back, and a spreadsheet opens safely."""
        return _seam.own_csv.book_to_csv(self)

    def to_dict(self) -> ScorebookData:
        """The scorebook as plain JSON data."""
        return _seam.pictures.season_data(self)

    def to_svg(self, theme: Theme | None = None) -> str:
        """The season's table, above each player's totals over time."""
        return _seam.pictures.season_picture(self).to_svg("Season", theme)

    def __getitem__(self, label: str) -> Standings:
        return self._pages.games[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pages.games)

    def __len__(self) -> int:
        return len(self._pages.games)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __str__(self) -> str:
        return _seam.pictures.season_text(self)

    def __repr__(self) -> str:
        players = counted(len(self._pages.spellings), "player")
        return f"<Scorebook of {counted(len(self), 'game')} and {players}>"

    def _repr_html_(self) -> str:
        return _seam.pictures.season_html(self)


def extended(book: Scorebook, rounds: Sequence[Round], remarks: Iterable[str] = ()) -> Scorebook:
    """The scorebook with those games after its own."""
    longer = object.__new__(Scorebook)
    longer.__attrs_init__(book.rules, book._pages.extended(rounds, remarks))
    return longer


def book_of(rules: Rules, rounds: Sequence[Round], notes: Iterable[str] = ()) -> Scorebook:
    """The scorebook of those games."""
    return extended(Scorebook(rules), rounds, notes)


def notes_for_players(book: Scorebook) -> list[str]:
    """The scorebook's notes, without the remedy for a slip, which is an argument or an option."""
    return [*book._pages.remarks, *_seam.pictures.season_slips(book, with_remedies=False)]


def differing_total(book: Scorebook, label: str, player: str) -> Points | None:
    """The total that was written for a player's board, if the board gives another."""
    return book._pages.written.get((label, player))

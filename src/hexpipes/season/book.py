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
    """One player's figures over a scorebook's games, as in ``book.players["Ann"]``.

    Attributes:
        games: How many games they played.
        wins: How often they had a game's highest total, shared or not, even when playing alone.
        total: The sum of their totals.
        best: Their highest total.
    """

    games: int
    wins: int
    total: Points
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
    """A season, as each game's `Standings` by its label, in the order of the source.

    Get one from `read`, `parse` or `from_records`, or `add` to an empty ``Scorebook(rules)``. It is
    a read-only mapping, and ``print`` gives the games, the `players` and the `notes`.

    A label is text: dates are never parsed or sorted. Names and labels that differ only in case,
    outer spaces or Unicode form are read as one. Look each up as it was first written.

    Attributes:
        rules: What its boards are scored under. A saved game keeps its own rules.
        notes: A sentence on each row or column of numbers that was left out, each total that is
            impossible or not its board's, each unfinished board, and tiles that differ between
            players. A board's own score counts, and not the total beside it.

    >>> book = hp.Scorebook().add("Jan 5", {"Ann": 160, "Bob": 171})
    >>> book["Jan 5"].winners, book.players["Ann"].best
    (('Bob',), 160)
    """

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
        r"""Read a table, boards under their players' names, or a saved game or match.

        A table is CSV with commas, semicolons or tabs, Markdown or JSON. Its header says what it
        is, as in ``date,Ann,Bob`` or ``date,player,board,total``. The manual's page
        :doc:`/scorebook` lists all the layouts, and what is refused.

        - Headers are known in English, German, Hungarian and French. ``year``, ``date``, ``week``,
          ``game``, ``round`` and ``table`` label a game, joined in that order.
        - Asides (notes, winner, place, margin, duration, counts, records, the best possible total,
          running totals) and summaries (total, mean, wins) are left out, as rows and as columns.
          So is a column of only words. Where each player has a column, any other is a player's.
        - A total is such as ``160``, ``-3``, ``82,5`` or ``60/7``. A blank, ``-`` or ``n/a`` was
          not played, nor was a game of only zeros. A blank label repeats the one above it.
        - A label is several games (``Jan 5``, ``Jan 5 (2)``) if all its players repeat evenly, in
          turn or sorted by name. Boards without names are one player's games. Under a rule that
          compares boards, a game needs everyone's board or nobody's.
        - The header may come again. A date or a round above it labels the games below, and other
          headings give what a table lacks, which is a label or a player. A row that begins with
          ``#`` and a space is a comment.
        - JSON may be records (nested, or one on each line), rows under a header, a dict of
          columns, pandas' ``orient="split"``, or names under labels: ``{"Jan 5": {"Ann": 160}}``.

        In plain text, each line is a heading, a name, tiles, a total or a comment. A name stands
        before its board or above it, and two names for one board are refused. A date or a round is
        a heading, and so are words above a player who already has a board in that game. After
        ``#``, other words are a comment, unless the board below has no other name. In a chat, the
        sender is the name, the date is the heading, and messages without tiles are passed over.

        Args:
            text: What one file holds. For a file's name, use `read`.
            rules: What the boards are scored under, unless the text has rules of its own.
            order: How each board's text runs through the cells, as for `Board.parse`.
            columns: Your own headers for the roles ``game``, ``player``, ``board``, ``total``,
                ``cell`` and ``tile``, as in ``{"player": "Pelaaja", "game": ["Päivä", "Erä"]}``.
                ``[]`` means that no column has the role. Several ``total`` columns are a game each.
            players: Whose results to read, whatever their names look like. Others are left out.

        Raises:
            NotationError: If the text has a fault or could mean two things. The message names
                the line, or the option that settles it.
            RulesError: If it was played under rules of your own, and ``rules`` are not those.

        >>> book = hp.Scorebook.parse("date,Ann,Bob\nJan 5,160,171\nJan 12,142,139")
        >>> list(book), book.players["Bob"].mean
        (['Jan 5', 'Jan 12'], 155.0)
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
        r"""Read a text file, an ``.xlsx`` workbook, or a folder of them, as `parse` reads text.

        In a workbook, a date becomes a label such as ``2026-01-05``, and a formula counts by its
        saved value. A sheet's name is a heading above its table, or a comment if it begins with
        ``#``.

        A folder is its files' games, with those of the folders below, and ``week 2`` comes before
        ``week 10``. Hidden files, pictures, pages and code are passed over.

        - A file's name labels its games if they have no label.
        - A file that names nobody, or only the player it is called after, is that player's, as in
          ``ann.txt``. Such files in one folder share their games, and so do one-player tables with
          labels. A file called after a date or a round is a game of its own.
        - For a folder of each player's, as in ``ann/week 1.txt``, pass ``players``.
        - A file beside its own copy, such as ``club.csv`` and ``club.xlsx``, is refused. A game in
          a file that `to_csv` wrote counts once if another file has it too.

        Args:
            path: The file or the folder.
            rules: What the boards are scored under, unless a file has rules of its own.
            order: As for `Board.parse`.
            columns: Your own headers, as for `parse`.
            players: Whose results to read, as for `parse`.
            encoding: For text that is not UTF-8 or UTF-16. Windows has ``"cp1252"`` in western
                Europe and ``"cp1250"`` in central Europe.

        Raises:
            NotationError: If a file has a fault or could mean two things, or nothing is found.
            RulesError: If it was played under rules of your own, and ``rules`` are not those.
            MissingExtraError: If there is a workbook, and the extra ``excel`` is not installed.
            OSError: If the path cannot be read.

        >>> from pathlib import Path
        >>> _ = Path("club.csv").write_text("date,Ann,Bob\nJan 5,160,171")
        >>> hp.Scorebook.read("club.csv")
        <Scorebook of 1 game and 2 players>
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
        """Read a table that has a dict for each row, such as pandas' ``frame.to_dict("records")``.

        The keys are the header. The other arguments and the errors are those of `parse`.

        >>> hp.Scorebook.from_records([{"date": "Jan 5", "Ann": 160, "Bob": 171}])["Jan 5"]
        <Standings 'Ann': 160, 'Bob': 171>
        """
        options = _seam.reading.Options(rules, order, columns, players)
        return book_of(*_seam.reading.season_of_records(rows, options))

    def add(self, label: object, boards: Mapping[str, Any]) -> "Scorebook":
        """Return the scorebook with one more game. It never changes an earlier game.

        Args:
            label: Text, a number or a date. One that is taken gains a number, as in ``Jan 5 (2)``,
                and a note tells you if the game repeats a result.
            boards: By name, each player's `Board`, board text or total, or ``None`` if they missed
                the game. A game's `Standings` will do too.

        Raises:
            NotationError: If some text is neither a board nor a total.
            RulesError: If nobody has a result, two names count as one, or a board or a `Score`
                does not fit the scorebook's rules.

        >>> hp.Scorebook().add("Jan 5", {"Ann": 160, "Bob": 171, "Cy": None})["Jan 5"]
        <Standings 'Ann': 160, 'Bob': 171>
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
        """Each player's `PlayerSeason` by name, in the order in which they first played."""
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
        """Return a dict for each player in each game, which suits ``pandas.DataFrame``.

        Returns:
            A list of `~hexpipes.data.RecordData`. A ``place`` of 1 is a win, ``board`` is text, and
            ``written_total`` is ``None`` unless the board gives another total.

        >>> hp.Scorebook().add("Jan 5", {"Ann": 160}).records()
        [{'game': 'Jan 5', 'player': 'Ann', 'total': 160, 'place': 1, 'board': None,
          'written_total': None}]
        """
        return _seam.pictures.season_records(self)

    def to_csv(self) -> str:
        """Return the scorebook as CSV, which this and every later release reads back exactly.

        It has none of your own file's other columns, such as remarks, so never write it over that
        file. There is a row for each player in each game:

        ================= =================================================================
        ``game``          The label, which no other game has
        ``player``        The name
        ``total``         The total that counts: whole, or a fraction such as ``'60/7``
        ``board``         ``str(board)``; blank for a total alone
        ``written_total`` A written total that the board does not give
        ``saved_rules``   Only if a game has other rules than the scorebook: those, as JSON
        ``rules``         Only for other rules than the standard: JSON, from the first row down
        ================= =================================================================

        Built-in rules come back by themselves, and rules with code of yours must be passed. A file
        without ``rules`` is read under the rules that you pass.

        So that no spreadsheet runs a field, an apostrophe goes before text that begins with ``=``,
        ``+``, ``-``, ``@``, ``#`` or ``'``, and a field with a comma, a semicolon or a tab is
        quoted. For Excel, write it as ``"utf-8-sig"``, as ``hexpipes season --csv`` does.

        >>> print(hp.Scorebook().add("Jan 5", {"Ann": 160}).to_csv())
        game,player,total,board,written_total
        Jan 5,Ann,160,,
        """
        return _seam.own_csv.book_to_csv(self)

    def to_dict(self) -> ScorebookData:
        """Return the scorebook as plain JSON data.

        Returns:
            A `~hexpipes.data.ScorebookData`. ``players`` has the fields of each `PlayerSeason`,
            ``games`` has each game's `Standings.to_dict` by label, and ``notes`` is `notes`.
        """
        return _seam.pictures.season_data(self)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return the season's table, above each player's totals over time, as SVG text.

        Past 60 games, each point is the mean of a stretch of games. It draws the first 40 players.
        """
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

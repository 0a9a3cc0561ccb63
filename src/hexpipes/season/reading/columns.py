"""Which of a table's columns hold results, and refusing a header that leaves a doubt of it.

The values are looked at only to tell words from figures, to refuse, and to word a remedy.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError
from hexpipes.notation.margins import is_count
from hexpipes.saved.games import RULES_FORMAT
from hexpipes.season.own_csv import HEADER
from hexpipes.season.reading.fields import is_blank, is_total, is_words
from hexpipes.season.reading.header import Table
from hexpipes.season.reading.sheet import Options, naming_players
from hexpipes.season.reading.vocabulary import has_date, words_in

# Only the first rows are looked at for a remedy, since the last may sum up the others.
_ROWS_TO_ADVISE_BY = 2
_UNKNOWN = None, "unsure", "index", "occasion"


class Columns:
    """Hands out one table's columns, and knows which are left over."""

    def __init__(self, table: Table, options: Options) -> None:
        self._table, self._header, self._options = table, table.header, options
        self._unread = set(range(len(table.header.texts))) - set(table.header.labels)

    def take(self, columns: list[int]) -> list[int]:
        """Those columns, which now count as read."""
        self._unread.difference_update(columns)
        return columns

    def only(self, role: str, columns: list[int]) -> list[int]:
        """The columns for a role, if there is at most one."""
        if len(texts := self._texts(columns)) > 1:
            choices = " or ".join(self._options.naming(**{role: text}) for text in texts[:3])
            remedy = f"pass {choices}" if len(set(texts)) == len(texts) else "head each differently"
            raise self._table.refusal(f"{_cited(texts)} could each hold the {role}", remedy)
        return self.take(columns)

    def check_is_one_table(self) -> None:
        """Raise if, after a blank header, labels or names begin a second table."""
        header = self._header
        filled = [column for column, text in enumerate(header.texts) if text]
        gap = next((a for a, b in pairwise(filled) if b > a + 1), len(header.texts))
        has_labels = any(
            a <= gap < b and header.keys[a] == header.keys[b]
            for a, b in combinations(header.labels, 2)
        )
        people = self._texts(self._with_figures([n for n in header.people if n <= gap]))
        has_names = people and header.names and header.names[0] > gap and not self._options.players
        if has_labels or has_names:
            named = "" if has_labels else f", or pass {naming_players(people)} for the left one"
            raise self._table.refusal(
                "two tables stand side by side", f"put one below the other{named}"
            )

    def people(self) -> list[int]:
        """The players' columns. One of only words is no player's."""
        header = self._header
        if header.having("person"):
            people = self.take(header.people)
            for column in (
                self._unread if not (header.labels or "game" in self._options.columns) else ()
            ):
                if header.texts[column] in self._looks()["dates"]:
                    raise self._may_label(header.texts[column])
            return people
        people = self._with_figures(header.people)
        words = [
            column for column in header.people if column not in people and self._fields(column)
        ]
        if words and (len(people) < 2 or (words[0] < people[0] and self._has_repeated_labels())):
            # The words may be the names, in a table that has a row for each player.
            raise self.no_layout()
        texts = self._texts(people)
        names = {tuple(words_in(text)) for text in texts if not re.search(r"\d", text)}
        unsure = set(self._texts(header.having("unsure")))
        if {("min",), ("max",)} <= names:
            unsure |= {text for text in texts if text.lower() in ("min", "max")}
        if doubts := [text for text in texts if text in unsure or _holds_a_name(text, names)]:
            others = [text for text in texts if text not in doubts]
            choices = " or ".join(naming_players(own) for own in (texts, others) if own)
            raise self._table.refusal(f"{_cited(doubts)} may be a player or not", f"pass {choices}")
        for column in self._with_figures(header.having("index")):
            if people and column > people[0] and not header.texts[column]:
                problem = f"column {column + 1} has numbers, but no header"
                raise self._table.refusal(problem, f"head it, or pass {naming_players(texts)}")
        return self.take(people)

    def games(self) -> list[int]:
        """The games' columns, in a table that has a row for each player."""
        games = self.take(self._header.games)
        unknown = self._with_figures(self._header.having(None, "unsure"))
        if unknown and "total" not in self._options.columns:
            every, known = self._texts(sorted(games + unknown)), self._texts(games)
            raise self._table.refusal(
                f"{_cited(self._texts(unknown))} is no date or round, and may be no game",
                f"if it is one, pass {self._options.naming(total=every)}; if not, pass "
                f"{self._options.naming(total=known)}",
            )
        return games

    def seats(self) -> list[tuple[int, int]]:
        """The columns of each seat's name and result."""
        header = self._header
        kinds = header.boards, header.having("total"), header.totals
        results = next(own for own in kinds if len(own) == len(header.names))

        def seat_of(column: int) -> list[str]:
            return re.findall(r"\d+|\b\w$", header.keys[column])

        names, results = (sorted(self.take(own), key=seat_of) for own in (header.names, results))
        if [*map(seat_of, names)] != [*map(seat_of, results)]:
            problem = "the seats' names and results are not numbered alike"
            raise self._table.refusal(problem, "head them Player 1, Score 1 and so on")
        return sorted(zip(names, results, strict=True))

    def board_parts(self) -> list[int]:
        """The columns for a board's cells, or for its columns."""
        header, parts = self._header, self._header.board_parts
        if len({header.keys[column] for column in parts}) < len(parts):
            raise self._table.refusal("the header names a cell twice")
        for text in self._texts(header.having(None)) if parts and header.having("cells") else ():
            if len(parts) < self._options.rules.turns or re.fullmatch(r"[A-Za-z]{1,2}\d+", text):
                raise self._table.refusal(f"{quoted(text)} is not a cell of this board")
        return self.take(parts)

    def check_the_rest(self) -> None:
        """Raise if a column that is not read may be the one that tells players or games apart."""
        header, options = self._header, self._options
        asides, occasions = header.having("aside"), header.having("occasion")
        may_label = not (header.labels or "game" in options.columns)
        for column in self._unread.intersection(header.having(*_UNKNOWN, "aside")):
            fields, text = self._fields(column), header.texts[column]
            if not fields or self._is_index(column):
                continue
            if not (header.names or "player" in options.columns):
                if column not in asides or all(map(is_words, fields)):
                    raise self.no_layout()
            elif column in occasions and "total" not in options.columns:
                ways = (
                    options.naming(total=self._texts(own)) for own in (occasions, header.totals)
                )
                remedy = "if it is, pass {}; if not, pass {}".format(*ways)
                raise self._table.refusal(f"{quoted(text)} may be a game of its own", remedy)
            elif may_label and column not in asides and _may_label_games(fields):
                raise self._may_label(text)

    def note_on_the_rest(self) -> str:
        """A sentence on the columns with numbers that were not read, if there are any."""
        options, names = self._options, []
        is_chosen = options.players or options.columns.keys() & {"board", "total"}
        for column in sorted(self._unread):
            fields, text = self._fields(column), self._header.texts[column]
            name = quoted(text) if text else f"column {column + 1}"
            if any(RULES_FORMAT in field for field in fields):
                problem = f"{name} holds a season's rules, but the header is not as it was written"
                raise self._table.refusal(problem, f"begin it with {','.join(HEADER)}")
            has_boards = any(map(options.boards.is_whole_board, fields))
            if has_boards and not is_chosen:
                remedy = "head it board, or with a player's name, a date or a round"
                raise self._table.refusal(f"a board stands under {name}", remedy)
            if has_boards or (any(map(is_total, fields)) and not self._is_index(column)):
                names.append(name)
        return f"The numbers under {listed(names)} were left out." if names else ""

    def no_layout(self) -> NotationError:
        """The error for a header that lacks a needed role, with the options that suit the table."""
        self.check_is_one_table()
        header, naming, looks = self._header, self._options.naming, self._looks()
        words, results = looks["words"], looks["boards"] + looks["numbers"]
        label = {"game": self._texts(header.labels) + looks["dates"]} if looks["dates"] else {}
        name = {} if header.names else {"player": words[:1]}
        has_results, ways = header.totals or header.boards or header.board_parts, []
        # An option is named only where one column alone suits its role.
        if header.names or len(words) == 1:
            role = "tile" if looks["cells"] else "board" if looks["boards"] else "total"
            result = (
                {} if has_results else {role: looks["boards"] or results, "cell": looks["cells"]}
            )
            roles = {role: own for role, own in (label | name | result).items() if own}
            if has_results or len(result[role]) == 1:
                ways.append(f"if a row is one player's, pass {naming(**roles)}")
            elif results and not (label or header.labels):
                ways.append(f"if each column is a game, pass {naming(**name, total=results)}")
        if results and not header.names:
            label = label or ({} if header.labels or len(words) != 1 else {"game": words})
            named = f"{naming(**label)} and " * bool(label) + naming_players(results)
            ways.append(f"if the players are {_cited(results)}, pass {named}")
        problem = (
            f"the headers {_cited(filter(None, header.texts))} do not say whose result is where"
        )
        return self._table.refusal(
            problem,
            "; or ".join(
                [*ways, "head the columns date, player and total, or date and each player's name"]
            ),
        )

    def _may_label(self, text: str) -> NotationError:
        ways = (self._options.naming(game=own) for own in ([text], []))
        remedy = "if it does, pass {}; if not, pass {}".format(*ways)
        return self._table.refusal(f"{quoted(text)} may label the games", remedy)

    def _has_repeated_labels(self) -> bool:
        labels = [[row[column] for column in self._header.labels] for _, row in self._table.rows]
        return any(above == own or not any(own) for above, own in pairwise(labels))

    def _looks(self) -> defaultdict[str, list[str]]:
        """The headers that have no role, by what their columns look like."""
        tests = {
            "cells": self._options.rules.shape.__contains__,
            "boards": self._options.boards.is_whole_board,
            "dates": lambda field: has_date(field) and ("/" in field or not is_total(field)),
            "numbers": is_total,
            "words": is_words,
        }
        looks: defaultdict[str, list[str]] = defaultdict(list)
        for column in self._header.having(*_UNKNOWN):
            fields = self._fields(column)[:_ROWS_TO_ADVISE_BY]
            look = next(
                (look for look, fits in tests.items() if fields and all(map(fits, fields))), ""
            )
            if look == "numbers" and all(len(field) == 1 for field in fields):
                look = "dates" if column == 0 else ""  # Such numbers count games or places.
            looks[look].append(self._header.texts[column])
        return looks

    def _texts(self, columns: Sequence[int]) -> list[str]:
        return [self._header.texts[column] for column in columns]

    def _fields(self, column: int) -> list[str]:
        return [row[column] for _, row in self._table.rows if not is_blank(row[column])]

    def _with_figures(self, columns: Sequence[int]) -> list[int]:
        unread = (column for column in columns if column in self._unread)
        return [column for column in unread if not all(map(is_words, self._fields(column)))]

    def _is_index(self, column: int) -> bool:
        fields = self._fields(column)
        return column in self._header.having("index") and (is_count(fields) or fields == ["0"])


def _cited(texts: Iterable[str]) -> str:
    return listed(map(quoted, texts), 30)


def _may_label_games(fields: list[str]) -> bool:
    return all(map(has_date, fields)) or 1 < len(set(fields)) < len(fields)


def _holds_a_name(header: str, names: set[tuple[str, ...]]) -> bool:
    """Whether the header begins or ends with one of those names, and has more words than that."""
    words = tuple(words_in(header))
    return any(words[:cut] in names or words[cut:] in names for cut in range(1, len(words)))

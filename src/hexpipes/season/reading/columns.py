"""Which of a table's columns hold results, and refusing a header that leaves a doubt of it.

The values are looked at only to tell words from figures, and to refuse.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError
from hexpipes.notation.margins import is_count
from hexpipes.saved.variants import RULES_FORMAT
from hexpipes.season.own_csv import HEADER
from hexpipes.season.reading import advice
from hexpipes.season.reading.advice import UNKNOWN, cited
from hexpipes.season.reading.fields import is_total, is_words
from hexpipes.season.reading.header import HeadedTable
from hexpipes.season.reading.sheet import Options, naming_players
from hexpipes.season.reading.vocabulary import has_date, words_in


class Columns:
    """Hands out one table's columns, and knows which are left over."""

    def __init__(self, table: HeadedTable, options: Options) -> None:
        self._table, self._header, self._options = table, table.header, options
        self._unread = set(range(len(table.header.texts))) - set(table.header.labels)

    def take(self, columns: list[int]) -> list[int]:
        """Those columns, which now count as read."""
        self._unread.difference_update(columns)
        return columns

    def only(self, role: str, columns: list[int]) -> list[int]:
        """The columns for a role, if there is at most one."""
        if len(texts := self._header.of(columns)) > 1:
            choices = " or ".join(self._options.naming(**{role: text}) for text in texts[:3])
            remedy = f"pass {choices}" if len(set(texts)) == len(texts) else "head each differently"
            raise self._table.refusal(f"{cited(texts)} could each hold the {role}", remedy)
        return self.take(columns)

    def people(self) -> list[int]:
        """The players' columns. One of only words is no player's."""
        header, table = self._header, self._table
        if header.having("person"):
            return self._named_people()
        figures = self._with_figures(header.people)
        words = [n for n in header.people if n not in figures and table.column(n)]
        if words and (len(figures) < 2 or (words[0] < figures[0] and self._has_repeated_labels())):
            # The words may be the names, in a table that has a row for each player.
            raise advice.no_layout(table, self._options)
        names = {tuple(words_in(text)) for text in header.of(figures) if not re.search(r"\d", text)}
        unsure = set(header.having("unsure"))
        longer = {column for column in figures if _holds_a_name(header.texts[column], names)}
        people = [column for column in figures if column not in unsure & longer]
        if {("min",), ("max",)} <= names:
            unsure |= {column for column in people if header.keys[column] in ("min", "max")}
        if doubts := [column for column in people if column in unsure | longer]:
            others = [column for column in people if column not in doubts]
            choices = " or ".join(naming_players(header.of(own)) for own in (people, others) if own)
            raise table.refusal(
                f"{cited(header.of(doubts))} may be a player or not", f"pass {choices}"
            )
        for column in self._with_figures(header.having("index")):
            if people and column > people[0] and not header.texts[column]:
                remedy = f"head it, or pass {naming_players(header.of(people))}"
                raise table.refusal(f"column {column + 1} has numbers, but no header", remedy)
        return self.take(people)

    def _named_people(self) -> list[int]:
        if not (self._header.labels or "game" in self._options.columns):
            for text in advice.looks(self._table, self._options)["dates"]:
                raise self._may_label(text)
        return self.take(self._header.people)

    def games(self) -> list[int]:
        """The games' columns, in a table that has a row for each player."""
        games = self.take(self._header.games)
        unknown = self._with_figures(self._header.having(None, "unsure"))
        if unknown and "total" not in self._options.columns:
            every, known = self._header.of(sorted(games + unknown)), self._header.of(games)
            raise self._table.refusal(
                f"{cited(self._header.of(unknown))} is no date or round, and may be no game",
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
        if not any(map(seat_of, results)):
            names.sort()  # Each result then stands beside its name.
        elif [*map(seat_of, names)] != [*map(seat_of, results)]:
            problem = "the seats' names and results are not numbered alike"
            raise self._table.refusal(problem, "head them Player 1, Score 1 and so on")
        return sorted(zip(names, results, strict=True))

    def board_parts(self) -> list[int]:
        """The columns for a board's cells, or for its columns."""
        header, parts = self._header, self._header.board_parts
        if len({header.keys[column] for column in parts}) < len(parts):
            raise self._table.refusal("the header names a cell twice")
        for text in (
            self._header.of(header.having(None)) if parts and header.having("cells") else ()
        ):
            if len(parts) < self._options.rules.turns or re.fullmatch(r"[A-Za-z]{1,2}\d+", text):
                raise self._table.refusal(f"{quoted(text)} is not a cell of this board")
        return self.take(parts)

    def check_the_rest(self) -> None:
        """Raise if a column that is not read may be the one that tells players or games apart."""
        header, options = self._header, self._options
        asides, occasions = header.having("aside"), header.having("occasion")
        may_label = not (header.labels or "game" in options.columns)
        for column in self._unread.intersection(header.having(*UNKNOWN, "aside")):
            fields, text = self._table.column(column), header.texts[column]
            if not fields or self._is_index(column):
                continue
            if not (header.names or "player" in options.columns):
                if column not in asides or all(map(is_words, fields)):
                    raise advice.no_layout(self._table, options)
            elif column in occasions and "total" not in options.columns:
                ways = (
                    options.naming(total=self._header.of(own)) for own in (occasions, header.totals)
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
            fields, text = self._table.column(column), self._header.texts[column]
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

    def _may_label(self, text: str) -> NotationError:
        ways = (self._options.naming(game=own) for own in ([text], []))
        remedy = "if it does, pass {}; if not, pass {}".format(*ways)
        return self._table.refusal(f"{quoted(text)} may label the games", remedy)

    def _has_repeated_labels(self) -> bool:
        labels = [[row[column] for column in self._header.labels] for _, row in self._table.rows]
        return any(above == own or not any(own) for above, own in pairwise(labels))

    def _with_figures(self, columns: Sequence[int]) -> list[int]:
        unread = (column for column in columns if column in self._unread)
        return [column for column in unread if not all(map(is_words, self._table.column(column)))]

    def _is_index(self, column: int) -> bool:
        fields = self._table.column(column)
        return column in self._header.having("index") and (is_count(fields) or fields == ["0"])


def _may_label_games(fields: list[str]) -> bool:
    return all(map(has_date, fields)) or 1 < len(set(fields)) < len(fields)


def _holds_a_name(header: str, names: set[tuple[str, ...]]) -> bool:
    """Whether the header begins or ends with one of those names, and has more words than that."""
    words = tuple(words_in(header))
    return any(words[:cut] in names or words[cut:] in names for cut in range(1, len(words)))

"""What a row's own words say: which game it belongs to, or that it sums up others."""

import re
from collections.abc import Iterator
from operator import itemgetter

from hexpipes._common.names import folded
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.season.reading.header import HeadedTable, TableLayout
from hexpipes.season.reading.sheet import Options, Sheet, joined
from hexpipes.season.reading.vocabulary import (
    has_date,
    has_number,
    is_number,
    is_round,
    is_summary,
    mentions_a_sum,
)

_DITTO_MARKS = {"''", '""', '-"-', "-||-", "ditto", "dito", *'"\u3003\u201c\u201d\u201e'}
_TIME_OF_DAY = re.compile(r"\d:\d\d")


#: A row's number, its label, whether that stands on the row itself, and its fields.
LabelledRow = tuple[int, str, bool, list[str]]


class RowLabels:
    """Labels the rows of one source's tables."""

    def __init__(self, options: Options, sheet: Sheet) -> None:
        self._options, self._sheet = options, sheet
        #: For each part of a label, the table and the row where it first stood.
        self._parts: dict[str, tuple[HeadedTable, int]] = {}
        self._above: list[str] = []

    def rows(self, table: HeadedTable) -> Iterator[LabelledRow]:
        """The rows that are no summaries. A blank label repeats the one above it."""
        header, columns = table.header, table.header.labels
        has_names = header.names or header.layout in (TableLayout.GAME, TableLayout.CELL)
        heading = table.label or (table.title if has_names and not columns else "")
        if table.label or table.title or len(self._above) != len(columns):
            self._above = [""] * len(columns)
        has_one_name = len(header.names) == 1 and header.layout is not TableLayout.GAME
        name = header.names[0] if has_one_name else None
        labels_of = itemgetter(*columns) if columns else None
        last, label, own, sums_up = object(), "", [""], False
        unlabelled = 0
        for number, row in table.rows:
            if (typed := labels_of and labels_of(row)) != last:
                last, label = typed, ""
                own = ["" if row[column] in _DITTO_MARKS else row[column] for column in columns]
                first = next((place for place, text in enumerate(own) if text), len(own))
                self._above[first:] = own[first:]
                sums_up = any(is_summary(t) or t.lower() in ("max", "min") for t in self._above)
            player = "" if name is None else row[name]
            is_no_player = is_summary(player) and folded(player) not in self._options.players
            if "" in row and not any(text for n, text in enumerate(row) if n not in columns):
                # It only labels the rows below.
                if has_number(text := joined(*own)) and not is_number(text):
                    self._sheet.leave_out(f"{table.unit} {number}", text)
            elif (sums_up or is_no_player) and not any(
                map(self._options.boards.is_whole_board, row)
            ):
                text = player if is_no_player else joined(*self._above)
                self._sheet.leave_out(f"{table.unit} {number}", text)
            else:
                if not label:
                    if unlabelled and any(self._above):
                        problem = f"{table.unit} {unlabelled}: the row has no label above it"
                        raise NotationError(problem, remedy="label the first row of each game")
                    unlabelled = unlabelled or (0 if any(self._above) else number)
                    label = joined(heading, *self._above)
                    for part in heading, *self._above:
                        self._parts.setdefault(part, (table, number))
                yield number, label, any(own) if columns else bool(player or heading), row

    def check(self) -> None:
        """Raise if a label may be no game's. The user's own choice of columns is trusted."""
        if "game" in self._options.columns:
            return
        # Tables may be called A and B.
        words = [
            text
            for text in self._parts
            if not re.fullmatch("[A-Za-z]?", text) and not (is_number(text) or is_round(text))
        ]
        has_dates = any(map(has_date, self._parts)) if words else False
        for text in words:
            if mentions_a_sum(text) or (has_dates and not has_date(text)):
                table, number = self._parts[text]
                where, headers = (
                    f"{table.unit} {number}",
                    [table.header.texts[n] for n in table.header.labels],
                )
                named = f"if it is one, pass {self._options.naming(game=headers)}; if not, "
                raise NotationError(
                    f"{where}: {quoted(text)} is no date or round, and may be no game",
                    remedy=f"{named if headers else ''}take its rows out",
                )
        entries = self._sheet.entries
        is_timed = sum(bool(_TIME_OF_DAY.search(text)) for text in self._parts) == len(entries)
        if is_timed and len({folded(entry.player) for entry in entries}) > 1:
            raise NotationError(
                "each result has a time of its own, so each would be a game won alone",
                remedy="give a column with the dates alone",
            )

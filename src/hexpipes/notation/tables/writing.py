"""A scorebook as CSV. Files in this form are kept, so every later release must read them."""

import csv
import io
from collections.abc import Sequence

from hexpipes.notation.fields import guarded
from hexpipes.notation.tables.roles import SAVED_RULES, WRITTEN_TOTAL
from hexpipes.saved.games import rules_to_json
from hexpipes.scorebook import Scorebook, differing_total
from hexpipes.scoring.award import Points

HEADER = "game", "player", "total", "board", WRITTEN_TOTAL


def book_to_csv(book: Scorebook) -> str:
    """A row for each player in each game."""
    header = [*HEADER]
    rows = []
    for label, standings in book.items():
        for player, score in standings.items():
            board = "" if score.board is None else str(score.board)
            written = differing_total(book, label, player)
            has_own_rules = score.rules is not book.rules and score.rules != book.rules
            rules = rules_to_json(score.rules) if has_own_rules else ""
            rows.append(
                [
                    guarded(label),
                    guarded(player),
                    _total(score.total),
                    board,
                    _total(written),
                    rules,
                ]
            )
    if any(row[-1] for row in rows):
        header.append(SAVED_RULES)
    return "".join(_line(row[: len(header)]) for row in [header, *rows])


def _total(total: Points | None) -> str:
    if total is None:
        return ""
    return str(total) if isinstance(total, int) else guarded(str(total))


def _line(fields: Sequence[str]) -> str:
    # The writer quotes only those line breaks that are in its own line ending, so it needs both.
    line = io.StringIO(newline="")
    csv.writer(line, lineterminator="\r\n").writerow(fields)
    return line.getvalue().removesuffix("\r\n") + "\n"

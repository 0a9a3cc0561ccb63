"""A scorebook as CSV. Files in this form are kept, so every later release must read them."""

import re
from itertools import chain, repeat

from hexpipes.rules import STANDARD
from hexpipes.saved.variants import rules_to_line
from hexpipes.scoring.award import Points
from hexpipes.season.book import Scorebook, differing_total

HEADER = "game", "player", "total", "board", "written_total"
#: The columns for the rules of a game that has its own, and for those of the scorebook.
GAME_RULES, BOOK_RULES = "saved_rules", "rules"

# A spreadsheet's cell holds 32,767 characters, so longer rules go on in the next row.
_LONGEST_FIELD = 30_000
# The start of a formula, a guard or a comment; or a fraction, which would be taken for a date.
_NEEDS_GUARD = re.compile(r"[-=+@\uff0d\uff1d\uff0b\uff20'#]|\d++/\d++\Z")
# LibreOffice also splits at semicolons and tabs, and the csv module cannot be told to quote those.
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')


def book_to_csv(book: Scorebook) -> str:
    """A row for each player in each game."""
    rows, game_rules = [], []
    for label, standings in book.items():
        for player, score in standings.items():
            total, written = _total(score.total), _total(differing_total(book, label, player))
            rows.append([guarded(label), guarded(player), total, str(score.board or ""), written])
            has_own_rules = score.rules is not book.rules and score.rules != book.rules
            game_rules.append(rules_to_line(score.rules) if has_own_rules else "")
    more_columns = [[GAME_RULES, *game_rules]] if any(game_rules) else []
    if book.rules != STANDARD:
        text = rules_to_line(book.rules)
        starts = range(0, len(text), _LONGEST_FIELD)
        more_columns.append([BOOK_RULES, *(guarded(text[n : n + _LONGEST_FIELD]) for n in starts)])
    height = max([len(rows) + 1, *map(len, more_columns)])
    table = [[*HEADER], *rows, *([""] * len(HEADER) for _ in range(height - len(rows) - 1))]
    for column in more_columns:
        for row, field in zip(table, chain(column, repeat("")), strict=False):
            row.append(field)
    return "".join(",".join(map(_quoted, row)) + "\n" for row in table)


def _total(total: Points | None) -> str:
    if total is None:
        return ""
    return str(total) if isinstance(total, int) else guarded(str(total))


def _quoted(field: str) -> str:
    return '"' + field.replace('"', '""') + '"' if _NEEDS_QUOTES.search(field) else field


def guarded(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would run it or it would not read back."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(field: str) -> str:
    """The text that `guarded` was given. Any other apostrophe is part of a name."""
    return field[1:] if field.startswith("'") and _NEEDS_GUARD.match(field, 1) else field

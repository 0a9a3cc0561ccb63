"""Refusing a header that gives no layout, with the options that suit what its columns hold."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, pairwise

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError
from hexpipes.season.reading.fields import is_total, is_words
from hexpipes.season.reading.header import HeadedTable
from hexpipes.season.reading.sheet import Options, naming_players
from hexpipes.season.reading.vocabulary import has_date

#: The roles that do not say what a column holds.
UNKNOWN = None, "unsure", "index", "occasion"
# Only the first rows are looked at, since the last may sum up the others.
_ROWS_TO_ADVISE_BY = 2


def cited(texts: Iterable[str]) -> str:
    """Headers, as a message lists them."""
    return listed(map(quoted, texts), 30)


def check_is_one_table(table: HeadedTable, options: Options) -> None:
    """Raise if, after a blank header, labels or names begin a second table."""
    header, problem = table.header, "two tables stand side by side"
    filled = [column for column, text in enumerate(header.texts) if text]
    gap = next((left for left, right in pairwise(filled) if right > left + 1), None)
    if gap is None:
        return
    for left, right in combinations(header.labels[:10], 2):
        if left <= gap < right and header.keys[left] == header.keys[right]:
            raise table.refusal(problem, "put one below the other")
    people = [n for n in header.people if n <= gap and not all(map(is_words, table.column(n)))]
    if people and header.names and header.names[0] > gap and not options.players:
        named = naming_players(header.of(people))
        raise table.refusal(problem, f"put one below the other, or pass {named} for the left one")


def no_layout(table: HeadedTable, options: Options) -> NotationError:
    """The error for a header that lacks a role which its table needs."""
    check_is_one_table(table, options)
    header, naming, kinds = table.header, options.naming, looks(table, options)
    words, results = kinds["words"], kinds["boards"] + kinds["numbers"]
    label = {"game": header.of(header.labels) + kinds["dates"]} if kinds["dates"] else {}
    name = {} if header.names else {"player": words}
    ways = []
    # An option is named only where one column alone suits its role.
    if header.names or len(words) == 1:
        has_results = bool(header.totals or header.boards or header.board_parts)
        role = "tile" if kinds["cells"] else "board" if kinds["boards"] else "total"
        result = {role: kinds["boards"] or results, "cell": kinds["cells"]}
        roles = {role: own for role, own in (label | name | result).items() if own}
        if has_results + len(result[role]) == 1:
            ways.append(f"if a row is one player's, pass {naming(**roles)}")
        elif results and not (label or header.labels or has_results):
            ways.append(f"if each column is a game, pass {naming(**name, total=results)}")
    if results and not header.names and not header.having("occasion"):
        if len(words) == 1 and not (label or header.labels):
            label = {"game": words}
        named = f"{naming(**label)} and " if label else ""
        ways.append(f"if the players are {cited(results)}, pass {named}{naming_players(results)}")
    ways.append("head the columns date, player and total, or date and each player's name")
    problem = f"the headers {cited(filter(None, header.texts))} do not say whose result is where"
    return table.refusal(problem, "; or ".join(ways))


def looks(table: HeadedTable, options: Options) -> defaultdict[str, list[str]]:
    """The headers that have no role, by what their columns look like."""
    tests = {
        "cells": options.rules.shape.__contains__,
        "boards": options.boards.is_whole_board,
        "dates": lambda field: has_date(field) and ("/" in field or not is_total(field)),
        "numbers": is_total,
        "words": is_words,
    }
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for column in table.header.having(*UNKNOWN):
        fields = table.column(column)[:_ROWS_TO_ADVISE_BY]
        kind = next((kind for kind, fits in tests.items() if fields and all(map(fits, fields))), "")
        if kind == "numbers" and all(len(field) == 1 for field in fields):
            kind = "dates" if column == 0 else ""  # Such numbers count games or places.
        kinds[kind].append(table.header.texts[column])
    return kinds

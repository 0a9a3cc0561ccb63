"""Refusing a table whose games seem to be labelled by a column that is ignored."""

from collections import Counter
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from attrs import evolve

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.headings import is_game_label, without_time
from hexpipes.notation.tables.roles import GAME_WORDS, Roles, in_doubt, words_of
from hexpipes.notation.tables.table import Row
from hexpipes.scoresheet import Result, folded, sorted_into_rounds


def check_no_hidden_games(roles: Roles, rows: Sequence[Row], results: Sequence[Result]) -> None:
    """Raise if an ignored column makes other games of the rows' results than their labels do."""
    if roles.is_game_named or roles.player is None:
        return
    seats = {(result.label, folded(result.player)) for result in results}
    someone_repeats = len(seats) < len(results)
    for column, header in roles.others.items():
        if not all(column in row.fields for row in rows):
            continue
        texts = [without_time(row.text(column)) for row in rows]
        is_like_a_label = set(words_of(header)) & set(GAME_WORDS) or all(map(is_game_label, texts))
        if not (someone_repeats or is_like_a_label):
            continue
        relabelled = [
            evolve(result, label=f"{result.label}, {text}")
            for result, text in zip(results, texts, strict=True)
        ]
        if _could_be_games(relabelled) and _games(relabelled) != _games(results):
            if texts[0] != rows[0].text(column):
                raise NotationError(
                    f"the dates under {quoted(header)} may tell the games apart, but their times "
                    "differ for each player; add a column headed 'date', with the dates alone"
                )
            problem = f"{quoted(header)} may tell the games apart, but is not known to label them"
            raise in_doubt(roles.header, "game", problem)


def _could_be_games(results: Sequence[Result]) -> bool:
    """Whether most results share their label, and all players pass the labels in one order.

    Times and remarks fail the first test, and places, seats and colours the second.
    """
    sizes = Counter(result.label for result in results)
    if 2 * sum(size for size in sizes.values() if size > 1) <= len(results):
        return False
    order: TopologicalSorter[str] = TopologicalSorter()
    latest: dict[str, str] = {}
    for result in results:
        if (player := folded(result.player)) in latest:
            order.add(result.label, latest[player])
        latest[player] = result.label
    try:
        order.prepare()
    except CycleError:
        return False
    return True


def _games(results: Sequence[Result]) -> list[list[tuple[str, str]]]:
    rounds = sorted_into_rounds(results, [])
    return [[(result.where, result.player) for result in each.results] for each in rounds]

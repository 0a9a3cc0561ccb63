"""Notes on what a scorebook counts, and is unlike its neighbours, however it was read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board
from hexpipes.geometry import Axis
from hexpipes.notation.headings import is_game_label, without_time
from hexpipes.notation.tables.summaries import ColumnTallies, labels_a_summary
from hexpipes.results import Standings, draw_of
from hexpipes.rules import Rules
from hexpipes.scorebook import Scorebook, differing_total
from hexpipes.scoresheet import folded
from hexpipes.scoring.award import Points
from hexpipes.scoring.payouts import payouts

_FEWEST_TO_COMPARE, _ROUNDING = 6, 0.5
# Initials, and names with numbers, differ by one character on purpose.
_PLAIN_NAME = re.compile(r"\D{2,30}[^\W\d]{2}|[^\W\d]{3}")
# What gets typed after a name: a total, a remark in brackets, or a stray mark.
_AFTER_A_NAME = re.compile(r"(?:\W{1,3}\d{2,3}| ?\(\D{1,30}\)|\W{1,3})\Z")


def oddities(book: Scorebook) -> Iterator[str]:
    """A sentence on each kind of game, total or player that is in doubt."""
    for found, sentence in (
        (_odd_games(book), "Counted as games, though they may sum up others"),
        (_split_games(book), "Counted apart, though they may be one game with two labels"),
        (_odd_totals(book), "Counted, though too high to be likely"),
        (_odd_names(book), "Counted as players, though named like a game or a sum"),
        (_copied_players(book), "Counted apart, though one may be a copy of the other"),
        (_near_names(book), "Counted apart, though they never meet and may be one player"),
    ):
        if items := [*found]:
            yield f"{sentence}: {listed(items, 10)}."
    yield from _derived_players(book)
    if _has_many_wrong_totals(book):
        yield (
            "Many totals are not what their boards give. These games may have been played under "
            "other rules than they were read with."
        )


def _has_many_wrong_totals(book: Scorebook) -> bool:
    """Whether several boards, and at least a third of them, have another total beside them."""
    seats = [(label, name) for label in book for name in book[label] if book[label][name].board]
    wrong = sum(differing_total(book, *seat) is not None for seat in seats)
    return wrong >= max(2, len(seats) / 3)


def _derived_players(book: Scorebook) -> Iterator[str]:
    """A sentence on each player without boards whose totals always follow from the others'."""
    games: Counter[str] = Counter()
    signs: Counter[tuple[str, str]] = Counter()
    for game in book.values():
        totals = {name: score.total for name, score in game.items() if score.board is None}
        if len(totals) >= 3:
            games.update(totals.keys())
            signs.update(_signs(totals))
    for (name, sign), count in signs.items():
        if count == games[name] > 1:
            yield f"{quoted(name)} always has {sign}, and so may be no player."


def _signs(totals: dict[str, Points]) -> Iterator[tuple[str, str]]:
    """Each player whose total in one game could be worked out from the others', and how."""
    low, next_low, *_ = ordered = sorted(totals.values())
    *_, next_high, high = ordered
    whole, earlier = sum(ordered), set()
    for name, total in totals.items():
        if 2 * total == whole:
            yield name, "the others' sum"
        if abs(float(len(totals) * total - whole)) < _ROUNDING and low < high:
            yield name, "the others' mean"
        if total in earlier and total in (low, high):
            yield name, "the others' best or worst"
        if 2 * total != whole and (2 * total > 3 * next_high or 2 * total == 2 * low < next_low):
            yield name, "a total far from the others'"
        earlier.add(total)


def _odd_games(book: Scorebook) -> Iterator[str]:
    """The games without boards that have both an unusual label and unusual totals."""
    if len(book) < 3:
        return
    forms = {label: _form(label) for label in book}
    counts = Counter(forms.values())
    every = [score.total for game in book.values() for score in game.values()]
    usual = median_low(every)
    is_whole = 2 * sum(isinstance(total, int) for total in every) > len(every)
    above = ColumnTallies()
    for label, game in book.items():
        totals = {name: score.total for name, score in game.items()}
        is_unusual = 2 * counts[forms[label]] <= len(book)
        if (is_unusual and not _boards(game)) and (
            above.have_sums(totals)
            or above.have_statistics(totals)
            or (is_whole and not all(isinstance(total, int) for total in totals.values()))
            or (len(totals) > 1 and not usual <= 2 * median_low(totals.values()) <= 3 * usual)
        ):
            yield quoted(label)
        else:
            above.add(totals)


def _form(label: str) -> tuple[bool, ...]:
    """Whether the label is a date or a round, has a digit, and is that of a second game."""
    return is_game_label(label), any(map(str.isdecimal, label)), label.endswith(")")


def _split_games(book: Scorebook) -> Iterator[str]:
    """Each game played alone, and another game that it may be a part of."""
    for first, second in dict.fromkeys([*_alike_games(book), *_halves_of_a_table(book)]):
        yield f"{quoted(first)} with {quoted(second)}"


def _alike_games(book: Scorebook) -> Iterator[tuple[str, str]]:
    """Those that have different boards of the same tiles, or all but the same label."""
    firsts: dict[object, str] = {}
    for label, game in book.items():
        boards = _boards(game)
        draws = {draw_of(board) for board in boards}
        bare_label = "".join(folded(without_time(label)).split())
        for sign in bare_label, *draws:
            first = firsts.setdefault(sign, label)
            is_alone = 1 in (len(game), len(book[first]))
            if first != label and is_alone and boards.isdisjoint(_boards(book[first])):
                yield first, label


def _halves_of_a_table(book: Scorebook) -> Iterator[tuple[str, str]]:
    """Neighbours that together have another game's players, unless their tiles part them."""
    tables = {frozenset(game) for game in book.values()}
    for (label, game), (next_label, next_game) in pairwise(book.items()):
        are_halves = game.keys().isdisjoint(next_game) and frozenset([*game, *next_game]) in tables
        have_tiles = _boards(game) and _boards(next_game)
        if are_halves and 1 in (len(game), len(next_game)) and not have_tiles:
            yield label, next_label


def _boards(game: Standings) -> set[Board]:
    return {score.board for score in game.values() if score.board}


def _odd_totals(book: Scorebook) -> Iterator[str]:
    """The totals without boards that the rules cannot pay, or that are twice any other."""
    scores = [(label, *pair) for label, game in book.items() for pair in game.items()]
    written = [(label, name, score.total) for label, name, score in scores if score.board is None]
    if not written:
        return
    limits: list[Points] = [*_most_payable(book.rules)]
    totals = sorted(score.total for *_, score in scores)
    if len(totals) >= _FEWEST_TO_COMPARE and totals[-2] > 0:
        limits.append(2 * totals[-2])
    for label, name, total in written:
        if any(total > limit for limit in limits):
            yield f"{name}'s {total} in {quoted(label)}"


def _most_payable(rules: Rules) -> Iterator[int]:
    """The total if every line paid its most, unless other rules may pay more."""
    if not (rules.board_rules or rules.table_rules):
        start, tiles = rules.first_board, rules.tiles
        paid = [payouts(rule, axis, start, tiles) for rule in rules.line_rules for axis in Axis]
        most = sum(max(0, *line.points.values()) for each in paid for line in each.lines)
        yield most + sum(each.printed_points for each in paid)


def _odd_names(book: Scorebook) -> Iterator[str]:
    for name in book.players:
        if is_game_label(name) or (" " in name and labels_a_summary(name)):
            yield quoted(name)


def _copied_players(book: Scorebook) -> Iterator[str]:
    """Such as ``ann`` and ``ann - Copy``, with the very same board in one game."""
    for game in book.values():
        firsts: dict[Board, str] = {}
        for name in sorted(game, key=len):
            board = game[name].board
            if board and (first := firsts.setdefault(board, name)) != name and first in name:
                yield f"{quoted(first)} with {quoted(name)}"


def _near_names(book: Scorebook) -> Iterator[str]:
    """The pairs of players who share no game, and whose names are one slip of the hand apart."""
    games: defaultdict[str, set[str]] = defaultdict(set)
    for label, game in book.items():
        for name in game:
            if _PLAIN_NAME.fullmatch(_AFTER_A_NAME.sub("", name)):
                games[name].add(label)
    by_pattern: dict[str, str] = {}
    for name, own in games.items():
        for other in dict.fromkeys(by_pattern.setdefault(key, name) for key in _patterns(name)):
            if own.isdisjoint(games[other]):
                yield f"{quoted(other)} with {quoted(name)}"


def _patterns(name: str) -> Iterator[str]:
    """Two names share one of these if a letter is added, changed, or swapped with the next."""
    text = folded(_AFTER_A_NAME.sub("", name))
    for n in range(len(text) + 1):
        yield f"{text[:n]}?{text[n:]}"
        yield f"{text[:n]}?{text[n + 1 :]}"
        yield f"{text[:n]}{sorted(text[n : n + 2])}{text[n + 2 :]}"

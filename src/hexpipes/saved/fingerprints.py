"""Knowing a user's rule again by what it does, whatever its name or its code."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import define, evolve

from hexpipes._common.rule import ByIdentity
from hexpipes.board import Board
from hexpipes.deal import Deal, next_chances
from hexpipes.geometry import Axis
from hexpipes.placement import Placement, allowed_cells
from hexpipes.rules import Rules
from hexpipes.saved.probes import probe_boards, probe_draws, probe_moves
from hexpipes.saved.reach import Reach, reach_of
from hexpipes.scoring import BoardRule, LineRule, Scoring, TableRule
from hexpipes.scoring.kinds import board_awards, kind_of, table_awards
from hexpipes.scoring.lines import LineQuestions, before_lines
from hexpipes.scoring.payouts import payouts
from hexpipes.tiles import Symbol, Tile


def fingerprint(rule: Any, rules: Rules) -> str | None:
    """A digest of the rule's answers, or ``None`` if they show nothing of it.

    Asking is slow, so it is done again only if something that the rule can read has changed.
    """
    memory = _memory(ByIdentity((id(rule), id(rules)), (rule, rules)))
    before = reach_of(memory.roots)
    if before and (last := memory.last) and last.reach.facts <= before.facts:
        return last.digest
    digest = _digest(rule, rules)
    after = before and reach_of(memory.roots)
    if before and after and after.facts != before.facts:
        # A table that is filled on first use may yet be edited, so watch it as it is from now on.
        before, digest, after = after, _digest(rule, rules), reach_of(memory.roots)
    if before and after:
        # What changes each time that the rule is asked, such as a counter, is no setting.
        memory.last = _Asked(digest, Reach(before.facts & after.facts, before.objects))
    return digest


class _Asked(NamedTuple):
    digest: str | None
    reach: Reach


@define
class _Memory:
    #: The rule, and the tiles' tags, which may be objects of the user's too.
    roots: tuple[object, ...]
    last: _Asked | None = None


@lru_cache(maxsize=256)
def _memory(same: ByIdentity[tuple[object, Rules]]) -> _Memory:
    rule, rules = same.value
    return _Memory((rule, *{tile.tag for tile in (*rules.tiles, *rules.first_board.tiles)}))


def _digest(rule: Any, rules: Rules) -> str | None:
    kind = (
        kind_of(rule)
        if isinstance(rule, Scoring)
        else Deal
        if isinstance(rule, Deal)
        else Placement
    )
    token = before_lines.set(_ask_about_a_plain_tile)
    try:
        answers = _QUESTIONS[kind](rule, rules)
    finally:
        before_lines.reset(token)
    return hashlib.sha256(repr(answers).encode()).hexdigest()[:16] if any(answers) else None


def _ask_about_a_plain_tile(rule: LineQuestions, board: Board) -> None:
    """Make a line rule that fails without a symbol fail wherever such a tile lies.

    A user's rule may build on that one, and saved digests hold the boards on which it then failed.
    """
    shape = board.shape
    scored = {shape.index(cell) for line in rule.scored_lines(shape) for cell in line.cells}
    for tile in (board.contents[index] for index in sorted(scored)):
        if tile is not None and tile.symbol is None:
            rule.key(tile, Axis.VERTICAL)
            return


def _answer(question: Callable[..., object], *arguments: object) -> object:
    # A rule need not cope with a board that no game reaches; failing there is its answer.
    with suppress(Exception):
        return question(*arguments)
    return None


def _of_line_rule(rule: LineRule, rules: Rules) -> list[object]:
    def table(axis: Axis, tiles: list[Tile]) -> object:
        found = payouts(rule, axis, rules.first_board, tiles)
        lines = sorted((line.cells, sorted(line.points.items())) for line in found.lines)
        return (lines or found.printed_points) and (found.keys, lines, found.printed_points)

    # A tile that has no symbol in the set may be typed with either.
    typed = [t if t.symbol else evolve(t, symbol=symbol) for symbol in Symbol for t in rules.tiles]
    sets = [list(rules.tiles), *([] if all(t.symbol for t in rules.tiles) else [typed])]
    return [_answer(table, axis, tiles) for tiles in sets for axis in Axis]


def _of_board_rule(rule: BoardRule, rules: Rules) -> list[object]:
    def total(board: Board) -> str:
        return str(sum(award.points for award in board_awards(rule, board)) or "")

    return [_answer(total, board) for board in probe_boards(rules)]


def _of_table_rule(rule: TableRule, rules: Rules) -> list[object]:
    def totals(table: list[Board]) -> object:
        won = table_awards(rule, {str(seat): board for seat, board in enumerate(table, 1)})
        points = [sum(award.points for award in awards) for awards in won.values()]
        return any(points) and [*map(str, points)]

    boards = list(probe_boards(rules))
    # Every other board has symbols, so seats go in steps of two; a step of none makes a tie.
    tables = (
        [boards[(n + seat * (2 if n % 5 else 0)) % len(boards)] for seat in range(players)]
        for n in range(len(boards))
        for players in [rule.min_players + n % 3]
    )
    return [_answer(totals, table) for table in tables]


def _of_placement(policy: Placement, rules: Rules) -> list[object]:
    def forbidden(board: Board, tile: Tile, previous: Tile | None) -> list[int]:
        cells = set(board.empty_cells).difference(allowed_cells(policy, board, tile, previous))
        return sorted(map(board.shape.index, cells))

    return [_answer(forbidden, *move) for move in probe_moves(rules)]


def _of_deal(deal: Deal, rules: Rules) -> list[object]:
    def chances(drawn: tuple[Tile, ...]) -> object:
        found = next_chances(deal, rules.tiles, drawn)
        return [f"{tile} {chance:.6g}" for tile, chance in found.items()]

    return [_answer(chances, drawn) for drawn in probe_draws(rules)]


_QUESTIONS: dict[type, Callable[[Any, Rules], list[object]]] = {
    LineRule: _of_line_rule,
    BoardRule: _of_board_rule,
    TableRule: _of_table_rule,
    Placement: _of_placement,
    Deal: _of_deal,
}

"""Each player's part in a game, and scoring a game of boards and written totals."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from hexpipes._common.blame import blamed
from hexpipes._common.rule import ByIdentity
from hexpipes._common.wording import listed, printable
from hexpipes.board import Board
from hexpipes.errors import NotationError, RulesError
from hexpipes.geometry import Axis
from hexpipes.results import Score, Standings, standings_of, tile_differences
from hexpipes.rules import STANDARD, Rules, check_players, check_symbols
from hexpipes.scoring import Award
from hexpipes.scoring.award import Points
from hexpipes.scoring.payouts import payouts
from hexpipes.tiles import Symbol

MAX_RESULTS = 100_000
# The tests prove this by exhaustion. Other rules get a looser bound, which needs no search.
_BEST_STANDARD_TOTAL = 307


class Result(NamedTuple):
    """One player's part in one game: a board, a written total, or both."""

    #: Its place in the source, such as ``line 3``.
    where: str
    player: str
    rules: Rules
    board: Board | None = None
    written: Points | None = None
    #: The places in ``shape.cells`` in the order of the source, if it names the cells.
    named: tuple[int, ...] | None = None


class Round(NamedTuple):
    """The results of one game, before they are scored."""

    label: str
    results: list[Result]


def check_size(results: int) -> None:
    """Raise if one scorebook cannot hold so many."""
    if results > MAX_RESULTS:
        raise NotationError(f"too many boards and totals: the limit is {MAX_RESULTS:,}")


def scored(results: Sequence[Result]) -> Standings:
    """The standings of one game, with a note on each sign of a slip."""
    rules = results[0].rules
    boards = {result.player: result.board for result in results if result.board}
    for result in results:
        if result.rules is not rules and result.rules != rules:
            raise RulesError(f"{result.where} has other rules than the rest of its game")
    if boards and (rules.table_rules or rules.needs_symbols):
        for result in results:
            _check_can_be_scored(result, len(boards))
    scores: dict[str, Score] = dict(standings_of(boards, rules)) if boards else {}
    notes = [*tile_differences(boards)] if len(boards) > 1 else []
    for result in results:
        name, written = result.player, result.written
        if written is None:
            continue
        if result.board is None:
            scores[name] = Score((Award("written total", written, ()),), None, rules)
        elif written != scores[name].total:
            notes.append(
                f"{printable(name)}'s total is written as {written}, but the board gives "
                f"{scores[name].total}."
            )
    return Standings({result.player: scores[result.player] for result in results}, tuple(notes))


def _check_can_be_scored(result: Result, boards_in_game: int) -> None:
    rules = result.rules
    with blamed(result.where, result.player):
        if result.board:
            check_symbols(rules, result.board.tiles)
            check_players(rules, boards_in_game)
        elif rules.table_rules:
            raise RulesError(
                f"{rules.table_rules[0]!r} compares the players' boards, and this is only a total",
                remedy="give everyone's board, or everyone's total alone",
            )


def unfinished_notes(results: Sequence[Result]) -> Iterator[str]:
    """A sentence for each board that has an empty cell."""
    for result in results:
        if (board := result.board) and not board.is_full:
            cells = listed(map(board.shape.name, board.empty_cells), 6)
            yield f"{printable(result.player)}'s board is unfinished: no tile on {cells}."


def notes_on_totals(game: Round) -> Iterator[str]:
    """A sentence for each total without a board that no board could give."""
    for where, player, rules, board, total, _ in game.results:
        if board is None and total is not None and is_impossible(total, rules):
            place = f"{game.label or where}: ".removeprefix(": ")
            yield printable(f"{place}{player}'s total is {total}, which these rules cannot give.")


def is_impossible(total: Points, rules: Rules) -> bool:
    """Whether no board gives the total. Only line rules are known well enough to tell."""
    if rules.board_rules or rules.table_rules:
        return False
    least, most = _range_of_totals(ByIdentity(id(rules), rules))
    return not (isinstance(total, int) and least <= total <= most)


@lru_cache(maxsize=16)
def _range_of_totals(same: ByIdentity[Rules]) -> tuple[int, int]:
    """The totals if every line paid its least, and if every line paid its most."""
    rules = same.value
    if rules == STANDARD:
        return 0, _BEST_STANDARD_TOTAL
    # A tile that has no symbol in the set may be typed with either.
    tiles = [
        evolve(tile, symbol=tile.symbol or symbol) for tile in rules.tiles for symbol in Symbol
    ]
    paid = [
        payouts(rule, axis, rules.first_board, tiles) for rule in rules.line_rules for axis in Axis
    ]
    printed = sum(each.printed_points for each in paid)
    lines = [[0, *line.points.values()] for each in paid for line in each.lines]
    return printed + sum(map(min, lines)), printed + sum(map(max, lines))

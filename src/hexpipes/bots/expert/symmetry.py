"""Checking that table rules treat all the players alike.

An expert sees one board, and neither its seat nor its name. So it cannot answer for a rule under
which two players would get different points for the same boards.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from hexpipes._common.dealing import player_names
from hexpipes._common.rule import ByIdentity
from hexpipes.board import Board
from hexpipes.bots.expert.rule_texts import texts_in
from hexpipes.errors import UnsupportedRuleError
from hexpipes.rules import Rules
from hexpipes.saved.probes import probe_boards
from hexpipes.scoring import TableRule
from hexpipes.scoring.award import Points
from hexpipes.scoring.kinds import table_awards

_REMEDY = "write each player's own goal card as a board rule, and learn an expert for each card"
_MOST_SEATS = 16
_BOARDS_PER_TIE = 11  # a period that none of the probe boards' traits has


def check_symmetric(rules: Rules, players: int | Sequence[str]) -> None:
    """Raise if a table rule is seen to depend on the seats or the names, at a table like that."""
    if rules.table_rules:
        _check(ByIdentity(id(rules), rules), player_names(players)[:_MOST_SEATS])


@lru_cache(maxsize=16)  # hints ask at every move
def _check(same: ByIdentity[Rules], names: tuple[str, ...]) -> None:
    rules = same.value
    boards = list(probe_boards(rules))
    for rule in rules.table_rules:
        # What is learned alone may be asked for hints beside others.
        seats = max(2, rule.min_players, len(names))
        seatings = _seatings([*names, *texts_in(rule)], seats)
        tables = list(_tables(boards, seats))
        if not all(_treats_alike(rule, table, seatings) for table in tables):
            raise UnsupportedRuleError(
                f"{rule!r} treats the players differently by their seats or names, and an expert "
                "sees neither",
                remedy=f"{_REMEDY}. If the rule only breaks ties by seat, share them instead",
            )
        if not any(_may_give_awards(rule, table) for table in tables):
            raise UnsupportedRuleError(
                f"{rule!r} gives no award at any of {len(tables)} sample tables, so it may be "
                "waiting for names, which an expert does not see",
                remedy=f"{_REMEDY}. If the rule almost never pays, leave it out",
            )


def _tables(boards: Sequence[Board], seats: int) -> Iterator[list[Board]]:
    """Tables of boards that follow each other, each board at about two, and some with all tied."""
    for first in range(0, len(boards), seats // 2):
        yield [boards[(first + seat) % len(boards)] for seat in range(seats)]
    for board in boards[::_BOARDS_PER_TIE]:
        yield [board] * seats


def _seatings(names: Iterable[str], seats: int) -> list[tuple[str, ...]]:
    """The plain numbers that self-play uses, and then enough tables to seat each of the names."""
    numbers = player_names(seats)
    others = [name for name in dict.fromkeys(names) if name not in numbers]
    others += [f"player {number}" for number in numbers]
    starts = range(0, len(others) - seats + 1, seats)
    return [numbers, *(tuple(others[start : start + seats]) for start in starts)]


def _treats_alike(rule: TableRule, table: list[Board], seatings: list[tuple[str, ...]]) -> bool:
    """Whether each board keeps its points when the names change, and when all move on one seat.

    Their order stays, since a rule may fairly compare a player with their neighbour.
    """
    numbers, *renamed = seatings
    try:
        points = _points(rule, numbers, table)
    except Exception as error:
        # A rule need not cope with boards that no game reaches, but it must cope with any name.
        return not any(repr(name) in str(error) for name in chain(*seatings))
    try:
        moved_on = _points(rule, numbers, [*table[1:], table[0]])
        under_other_names = [_points(rule, names, table) for names in renamed]
    except Exception:
        return False
    return moved_on == [*points[1:], points[0]] and all(p == points for p in under_other_names)


def _may_give_awards(rule: TableRule, table: list[Board]) -> bool:
    try:
        awards = table_awards(rule, dict(zip(player_names(len(table)), table, strict=True)))
    except Exception:
        return True  # a faulty rule is left to show its own error
    return any(awards.values())


def _points(rule: TableRule, names: Sequence[str], table: Sequence[Board]) -> list[Points]:
    awards = table_awards(rule, dict(zip(names, table, strict=True)))
    return [sum(award.points for award in awards[name]) for name in names]

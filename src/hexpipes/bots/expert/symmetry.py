"""Checking that table rules treat all the players alike.

An expert sees one board, and neither its seat nor its name. So it cannot answer for a rule under
which two players would get different points for the same boards.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from types import CodeType, FunctionType, ModuleType

from hexpipes._common.dealing import player_names
from hexpipes._common.rule import ByIdentity, attributes
from hexpipes.board import Board
from hexpipes.errors import UnsupportedRuleError
from hexpipes.notation.probes import probe_boards
from hexpipes.rules import Rules
from hexpipes.scoring import TableRule
from hexpipes.scoring.award import Points
from hexpipes.scoring.kinds import Adjusted, table_awards

_MOST_SEATS = 16
_BOARDS_PER_TIE = 11  # a period that none of the probe boards' traits has
# The search for names that a rule may be waiting for.
_MOST_NAMES, _LONGEST_NAME, _MOST_OBJECTS = 32, 40, 2_000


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
        seatings = _seatings([*names, *_names_in(rule)], seats)
        if not all(_treats_alike(rule, table, seatings) for table in _tables(boards, seats)):
            raise UnsupportedRuleError(
                f"{rule!r} treats the players differently by their seats or names, and an expert "
                "sees neither. Write each player's own goal card as a board rule, and learn an "
                "expert for each card. If the rule only breaks ties by seat, share them instead"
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


def _points(rule: TableRule, names: Sequence[str], table: Sequence[Board]) -> list[Points]:
    awards = table_awards(rule, dict(zip(names, table, strict=True)))
    return [sum(award.points for award in awards[name]) for name in names]


def _names_in(rule: TableRule) -> list[str]:
    """Texts that may be players' names, from the rule's attributes and its functions' constants.

    A rule that looks for "red" seems fair at any table where nobody has that name.
    """
    written = rule.rule if isinstance(rule, Adjusted) else rule
    own_classes = [kind for kind in type(written).__mro__ if kind not in TableRule.__mro__]
    modules = {kind.__module__ for kind in own_classes}
    members = [
        member
        for kind in own_classes
        for name, member in vars(kind).items()
        if not name.startswith("__")
    ]
    queue: deque[object] = deque([written, *members])
    names: dict[str, None] = {}
    for _ in range(_MOST_OBJECTS):  # breadth first, so the nearest texts are taken
        if not queue or len(names) == _MOST_NAMES:
            break
        value = queue.popleft()
        if not isinstance(value, str):
            queue.extend(islice(_parts_of(value, modules), _MOST_OBJECTS))
        elif len(value) <= _LONGEST_NAME:
            names[value] = None
    return list(names)


def _parts_of(value: object, modules: set[str]) -> Iterable[object]:
    if isinstance(value, Mapping):
        return chain(value, value.values())
    if isinstance(value, list | tuple | set | frozenset):
        return value
    if isinstance(value, FunctionType):
        return _read_by(value) if value.__module__ in modules else ()
    return () if isinstance(value, type | ModuleType) else attributes(value).values()


def _read_by(function: FunctionType) -> Iterator[object]:
    """The function's constants, and the variables that it takes from around it."""
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    yield from function.__defaults__ or ()
    codes = [function.__code__]
    for code in codes:  # a comprehension may have code of its own
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        yield from (constant for constant in code.co_consts if not isinstance(constant, CodeType))
        yield from (function.__globals__.get(name) for name in code.co_names)

"""The standard score."""

from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes.geometry import Axis, Line
from hexpipes.scoring.kinds import LineRule
from hexpipes.tiles import WILD, Pipe, Tile


def _wild_number(value: int) -> int:
    return whole_number(value, "the number of a wild line", 0)


@frozen(init=False, eq=False, repr=False)
class Pipes(LineRule):
    """A line whose pipes all have one number scores that number for each tile.

    ``wild`` is the number of a line whose pipes are all wild.
    """

    # Keyword-only here, so that the fields of a user's subclass take the positional arguments.
    wild: int = field(default=0, converter=_wild_number, kw_only=True)

    def __init__(self, wild: int = 0) -> None:
        self.__attrs_init__(wild=wild)

    def key(self, tile: Tile, axis: Axis) -> Pipe:
        return tile.pipes[axis]

    def points(self, line: Line, key: Pipe) -> int:
        return len(line) * self._number(key)

    def award_label(self, line: Line, key: Pipe) -> str:
        return f"{line.axis.name.lower()} {len(line)} × {self._number(key)}"

    def _number(self, key: Pipe) -> int:
        if key is WILD:
            return getattr(self, "wild", 0)  # a subclass that is a dataclass never sets it
        return key if isinstance(key, int) else 0

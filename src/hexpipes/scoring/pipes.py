"""The standard score."""

from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes.geometry import Axis, Line
from hexpipes.scoring.kinds import LineRule
from hexpipes.tiles import WILD, Pipe, Tile


def _wild_number(value: int) -> int:
    return whole_number(value, "the number of a wild line", 0)


def wild_line_words(number: int) -> str:
    """A further sentence, if a line of wild pipes has a number."""
    return f" If all of a line's pipes are wild, each counts as {number}." if number else ""


@frozen(init=False, eq=False, repr=False)
class Pipes(LineRule):
    """The standard scoring: a full line whose pipes have one number scores it for each tile.

    To change what a winning line pays, subclass it and override ``points(line, key)``, where
    ``key`` is the line's number, or `WILD` if all its pipes are wild.

    Args:
        wild: The number of a line whose pipes are all wild. With 0, such a line pays nothing.

    >>> board = hp.Board.parse("A1=974 A2=928 A3=963")
    >>> [(award.label, award.points) for award in hp.Pipes().awards(board)]
    [('vertical 3 × 9', 27)]
    """

    # Keyword-only here, so that the fields of a user's subclass take the positional arguments.
    wild: int = field(default=0, converter=_wild_number, kw_only=True, metadata={"quiet": True})

    def __init__(self, wild: int = 0) -> None:
        self.__attrs_init__(wild=wild)

    def key(self, tile: Tile, axis: Axis) -> Pipe:
        return tile.pipes[axis]

    def points(self, line: Line, key: Pipe) -> int:
        return len(line) * self._number(key)

    def award_label(self, line: Line, key: Pipe) -> str:
        return f"{line.axis.name.lower()} {len(line)} × {self._number(key)}"

    def _in_words(self) -> str:
        return (
            "A line wins if it is full and all the pipes that run along it have the same number. "
            "It scores that number for each of its tiles, so three 9s score 27. Any other line "
            f"scores nothing for its pipes.{wild_line_words(self.wild)}"
        )

    def _number(self, key: Pipe) -> int:
        if key is WILD:
            return getattr(self, "wild", 0)  # a subclass that is a dataclass never sets it
        return key if isinstance(key, int) else 0

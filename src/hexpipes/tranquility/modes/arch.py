"""The Arch: two pillars, and then a span."""

from attrs import field, frozen

from hexpipes.tranquility.layout import Layout, Route
from hexpipes.tranquility.mode import as_layout
from hexpipes.tranquility.modes.cooperative import Cooperative


def _block(columns: str, rows: str) -> list[str]:
    return [column + row for row in rows for column in columns]


_ARCH = Layout(
    [
        Route(_block("AB", "123"), free=True),
        Route(_block("FG", "123"), free=True),
        Route(_block("ABCDEFG", "4567"), stage=1),
    ]
)


@frozen
class Arch(Cooperative):
    """The Arch, for a team of one to five: two pillars, then a span. There is no Start.

    Args:
        layout: By default, two free routes of 6 cells, and then one of 4 rows of 7.
        first_seat: Who begins, counted from 0.
        removed: How many random Islands stay in the box, unseen.

    Raises:
        RulesError: If a setting is invalid, or fewer Islands than cells would be left.
    """

    name = "arch"
    title = "the Arch"

    layout: Layout = field(default=_ARCH, converter=as_layout)

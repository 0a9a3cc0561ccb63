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
    """The Arch: two free pillars of 6 cells, then 4 rows of 7 on top of them. There is no Start.

    :param removed: As in :class:`Base`.
    """

    name = "arch"
    title = "the Arch"

    layout: Layout = field(default=_ARCH, converter=as_layout)

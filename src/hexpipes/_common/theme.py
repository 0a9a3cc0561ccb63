"""The colours of pictures."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import Factory, field, frozen

from hexpipes._common.checks import whole_number
from hexpipes._common.wording import quoted
from hexpipes.errors import RulesError


def is_dark(color: str) -> bool:
    """Whether white stands out on it better than black."""
    red, green, blue = bytes.fromhex(color[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue <= 125


def _color(text: str) -> str:
    if not (isinstance(text, str) and re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text)):
        raise RulesError(f'a colour is written like "#1c7f3a" or "#fff", not {quoted(text)}')
    digits = text[1:].lower()
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def _pipe_colors(colors: Mapping[int, str]) -> tuple[tuple[int, str], ...]:
    if not isinstance(colors, Mapping | tuple):  # attrs.evolve passes the tuple back
        raise RulesError(f'the pipes\' colours are a dict like {{9: "#fff"}}, not {quoted(colors)}')
    pairs = dict(colors).items()
    return tuple(sorted((whole_number(n, "a pipe's number", 1), _color(c)) for n, c in pairs))


def _to_suit_the_paper(on_light: str, on_dark: str) -> Any:
    return Factory(lambda theme: on_dark if is_dark(theme.paper) else on_light, takes_self=True)


@frozen(kw_only=True, cache_hash=True)
class Theme:
    """Colours for any ``to_svg``, each written like ``"#1c7f3a"`` or ``"#fff"``.

    Each attribute is also a keyword argument. Those that are left out suit the paper, whether it is
    light or dark. The argument ``pipes`` is a dict of colours by number, and the other numbers keep
    the printed game's. `DARK_THEME` is ready for dark pages.

    Attributes:
        paper: The background.
        ink: Text and outlines.
        cell: An empty cell.
        tile: A tile's face.
        wild: A wild pipe.
        good: Legal cells and the best cell.
        bad: Mistakes and warnings.
        accent: What is selected, and the bars and lines of charts.
        bonus: Awards for anything but pipes.

    Raises:
        RulesError: If a colour is written in another way, such as ``"red"``.

    >>> theme = hp.Theme(paper="#102030", pipes={9: "#123456"})
    >>> "#123456" in hp.Tile(9, 7, 4).to_svg(theme)
    True
    """

    paper: str = field(default="#fbf8f1", converter=_color)
    ink: str = field(default=_to_suit_the_paper("#1f2430", "#eceae4"), converter=_color)
    cell: str = field(default=_to_suit_the_paper("#efebe1", "#272b34"), converter=_color)
    tile: str = field(default=_to_suit_the_paper("#e6dcc3", "#4b5160"), converter=_color)
    wild: str = field(default="#d9c2ff", converter=_color)
    good: str = field(default=_to_suit_the_paper("#1c7f3a", "#5fcf80"), converter=_color)
    bad: str = field(default=_to_suit_the_paper("#b92222", "#ff8a80"), converter=_color)
    accent: str = field(default=_to_suit_the_paper("#1a5fc8", "#7fb2ff"), converter=_color)
    bonus: str = field(default=_to_suit_the_paper("#5b34b5", "#c3a8ff"), converter=_color)
    _pipes: tuple[tuple[int, str], ...] = field(default=(), converter=_pipe_colors)

    @property
    def pipes(self) -> dict[int, str]:
        """The colours that were given for pipes."""
        return dict(self._pipes)


LIGHT_THEME = Theme()
DARK_THEME = Theme(paper="#181b21")

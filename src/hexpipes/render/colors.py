"""Pictures name their colours by purpose, and `painted` looks those up in a theme at the end.

A colour in markup is a recipe. It begins with a theme's field (``@ink``), a pipe's number
(``@9``) or a fixed colour (``#ffe9a3``), and each ``|`` adds a step of `pale` or `ink_on`. CSS
variables would do the same, but converters such as CairoSVG do not know them.
"""

import colorsys
import re
from functools import lru_cache

from hexpipes._common.theme import Theme, is_dark

PAPER, INK, CELL, TILE, WILD_PIPE = "@paper", "@ink", "@cell", "@tile", "@wild"
GOOD, BAD, ACCENT, BONUS = "@good", "@bad", "@accent", "@bonus"

_BLACK, _WHITE = "#1f2430", "#ffffff"
_PRINTED_PIPES = {
    1: "#1b1b1b",
    2: _WHITE,
    3: "#f79ac8",
    4: "#2468c8",
    5: "#a3a8ae",
    6: "#d22b2b",
    7: "#1c7f3a",
    8: "#f58a1f",
    9: "#ffe01a",
}
_GOLDEN_RATIO_MILLIONTHS = 618_034
# A user's text cannot match, since its quotation marks are escaped.
_RECIPE = re.compile(r'(?<= )(fill|stroke)="([@#][^"]+)"')


def pale(color: str, percent: int) -> str:
    """That much of the colour, mixed with the paper."""
    return f"{color}|{percent}"


def ink_on(color: str) -> str:
    """Whichever of black and white stands out on the colour."""
    return f"{color}|ink"


def of_number(number: int) -> str:
    """The colour of the pipes with that number."""
    return f"@{number}"


FAINT_INK, EDGE, GRID = pale(INK, 70), pale(INK, 40), pale(INK, 14)


def painted(markup: str, theme: Theme) -> str:
    """The markup with a real colour for each recipe."""
    return _RECIPE.sub(lambda found: f'{found[1]}="{_followed(found[2], theme)}"', markup)


@lru_cache(maxsize=1024)
def _followed(recipe: str, theme: Theme) -> str:
    color, *steps = recipe.split("|")
    if color.startswith("@"):
        name = color[1:]
        color = _pipe_color(int(name), theme) if name.isdecimal() else getattr(theme, name)
    for step in steps:
        if step == "ink":
            color = _WHITE if is_dark(color) else _BLACK
        else:
            color = _mixed(color, theme.paper, int(step) / 100)
    return color


def _pipe_color(number: int, theme: Theme) -> str:
    """The theme's or the printed game's, or for another number a hue far from its neighbours'."""
    if color := theme.pipes.get(number) or _PRINTED_PIPES.get(number):
        return color
    hue = number * _GOLDEN_RATIO_MILLIONTHS % 10**6 / 10**6
    return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.62, 0.6)).hex()


def _mixed(color: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(share * own + (1 - share) * rest) for own, rest in channels).hex()

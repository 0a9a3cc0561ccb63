"""The rulebook's variants, by the names that they have in links and in storage."""

from typing import NamedTuple

import hexpipes as hp
from hexpipes._common.wording import quoted
from hexpipes.screens.screen import RefusedError


class Variant(NamedTuple):
    title: str
    explanation: str
    rules: hp.Rules
    #: The same rules, as Python.
    code: str


_PLAIN = Variant("The plain game", "", hp.STANDARD, "hp.STANDARD")
_RAYS = "A line of suns also scores 7 a tile, and a line of moons 6."

#: For boards from a real box. Where tiles may go makes no difference to a score.
SCORINGS = {
    "plain": _PLAIN,
    "rays": Variant(
        "Rays",
        _RAYS,
        hp.Rules(scoring=hp.Pipes() + hp.Rays()),
        "hp.Rules(scoring=hp.Pipes() + hp.Rays())",
    ),
    "best-rays": Variant(
        "Best rays",
        "60 for the table's best scoring line of suns, and 60 for that of moons.",
        hp.Rules(scoring=hp.Pipes() + hp.BestRay()),
        "hp.Rules(scoring=hp.Pipes() + hp.BestRay())",
    ),
    "all-rays": Variant(
        "Rays and best rays",
        "",
        hp.Rules(scoring=hp.Pipes() + hp.Rays() + hp.BestRay()),
        "hp.Rules(scoring=hp.Pipes() + hp.Rays() + hp.BestRay())",
    ),
}

#: For play: those that the expert knows.
GAMES = {
    "plain": _PLAIN,
    "touching": Variant(
        "Tiles must touch",
        "After the first, each goes next to one of yours.",
        hp.Rules(placement=hp.Contiguous()),
        "hp.Rules(placement=hp.Contiguous())",
    ),
    "sun-moon": Variant(
        "Sun and moon",
        "A tile with the same symbol as the one before must touch one of yours.",
        hp.Rules(tiles=hp.PARITY_TILES, placement=hp.SunMoonContiguous()),
        "hp.Rules(tiles=hp.PARITY_TILES, placement=hp.SunMoonContiguous())",
    ),
    "rays": Variant(
        "Rays",
        _RAYS,
        hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays()),
        "hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays())",
    ),
}


def named(variants: dict[str, Variant], name: str | None) -> Variant:
    if (name or "plain") not in variants:
        raise RefusedError(f"there is no variant called {quoted(name)}")
    return variants[name or "plain"]


def name_of(variants: dict[str, Variant], rules: hp.Rules) -> str | None:
    return next((name for name, variant in variants.items() if variant.rules == rules), None)


def options(variants: dict[str, Variant]) -> dict[str, tuple[str, str]]:
    return {name: (variant.title, variant.explanation) for name, variant in variants.items()}

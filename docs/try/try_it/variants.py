"""Variants, by the names that they have in links and in storage.

The rulebook's have a word each. Any other's name holds its whole file: ``1.``, and then its JSON,
compressed by zlib, in the Base64 that is safe in a link.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import NamedTuple

import hexpipes as hp
from hexpipes._common.wording import quoted
from hexpipes.errors import prefixed
from hexpipes.screens.screen import RefusedError

_PACKED = "1."
_LONGEST_NAME, _LONGEST_JSON = 4_000, 30_000
# Beyond these a phone cannot show the board, or keeps the player waiting.
_MOST_CELLS, _MOST_TILES, _MOST_PARTS = 100, 300, 30


class Variant(NamedTuple):
    title: str
    rules: hp.Rules
    #: The same rules, as Python.
    code: str


_PLAIN = Variant("The plain game", hp.STANDARD, "hp.STANDARD")

#: For boards from a real box. Where tiles may go makes no difference to a score.
SCORINGS = {
    "plain": _PLAIN,
    "rays": Variant(
        "Rays",
        hp.Rules(scoring=hp.Pipes() + hp.Rays()),
        "hp.Rules(scoring=hp.Pipes() + hp.Rays())",
    ),
    "best-rays": Variant(
        "Best rays",
        hp.Rules(scoring=hp.Pipes() + hp.BestRay()),
        "hp.Rules(scoring=hp.Pipes() + hp.BestRay())",
    ),
    "all-rays": Variant(
        "Rays and best rays",
        hp.Rules(scoring=hp.Pipes() + hp.Rays() + hp.BestRay()),
        "hp.Rules(scoring=hp.Pipes() + hp.Rays() + hp.BestRay())",
    ),
}

#: For play: those that the expert knows.
GAMES = {
    "plain": _PLAIN,
    "touching": Variant(
        "Tiles must touch",
        hp.Rules(placement=hp.Contiguous()),
        "hp.Rules(placement=hp.Contiguous())",
    ),
    "sun-moon": Variant(
        "Sun and moon",
        hp.Rules(tiles=hp.PARITY_TILES, placement=hp.SunMoonContiguous()),
        "hp.Rules(tiles=hp.PARITY_TILES, placement=hp.SunMoonContiguous())",
    ),
    "rays": Variant(
        "Rays",
        hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays()),
        "hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays())",
    ),
}


def named(variants: dict[str, Variant], name: str | None) -> Variant:
    name = name or "plain"
    if name.startswith(_PACKED):
        return _unpacked(name)
    if name not in variants:
        raise RefusedError(f"there is no variant called {quoted(name)}")
    return variants[name]


def name_of(variants: dict[str, Variant], rules: hp.Rules) -> str:
    return next((name for name, each in variants.items() if each.rules == rules), "") or packed(
        rules
    )


def options(variants: dict[str, Variant], name: str) -> dict[str, tuple[str, str]]:
    """A title and an explanation for each. One from a link or a file stands alone."""
    if name not in variants:
        return {name: (named(variants, name).title, "How to play, at the top, has its rules.")}
    return {key: (each.title, _explanation(each.rules)) for key, each in variants.items()}


def _explanation(rules: hp.Rules) -> str:
    """Of the one part that the plain game lacks. Where there are two, others have said them."""
    added = [p for p in (rules.placement, *rules.scoring.parts) if p not in (hp.Free(), hp.Pipes())]
    return added[0].describe() if len(added) == 1 else ""


def packed(rules: hp.Rules) -> str:
    text = _compact(_checked(rules))
    # With the spare byte it ends in a letter. A chat would cut a last - or _ off the link.
    data = zlib.compress(text.encode(), 9) + b"\0"
    name = _PACKED + urlsafe_b64encode(data).decode().rstrip("=")
    if len(name) > _LONGEST_NAME or len(text) > _LONGEST_JSON:
        raise RefusedError("that variant is too large for a link")
    return name


@lru_cache(maxsize=16)
def _unpacked(name: str) -> Variant:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(
            urlsafe_b64decode(name[len(_PACKED) :] + "=="), _LONGEST_JSON + 1
        )
    except (ValueError, zlib.error):
        data = b""
    if len(name) > _LONGEST_NAME or len(data) > _LONGEST_JSON:
        raise RefusedError("that variant is too large for a link")
    if not unpacker.eof:
        raise RefusedError("the link's variant is damaged. Perhaps the link was cut short")
    try:
        rules = hp.Rules.from_json(data.decode(errors="replace"))
    except hp.HexpipesError as error:
        raise prefixed("the link's variant cannot be read: ", error) from None
    return Variant("A shared variant", rules, f"hp.Rules.from_json({_compact(_checked(rules))!r})")


def _compact(rules: hp.Rules) -> str:
    return json.dumps(json.loads(rules.to_json()), separators=(",", ":"))


def _checked(rules: hp.Rules) -> hp.Rules:
    for what, count, most in (
        ("cells", len(rules.shape), _MOST_CELLS),
        ("tiles", len(rules.tiles), _MOST_TILES),
        ("rules", len(rules.placement.parts) + len(rules.scoring.parts), _MOST_PARTS),
    ):
        if count > most:
            raise RefusedError(f"that variant has {count:,} {what}, and this page takes {most}")
    return rules

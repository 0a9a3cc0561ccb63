"""Rules as JSON data.

Built-in rules are written out in full and can be built again. A user's own are only recognised,
by their fingerprints, so that loading never imports or runs anything.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Set
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import reduce
from numbers import Integral
from operator import and_
from typing import Any, TypeVar

from hexpipes._common.checks import at_most
from hexpipes._common.envelope import Record, check_names, expect, field, list_field
from hexpipes._common.rule import settings
from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board
from hexpipes.deal import Deal, Uneven, is_shuffle
from hexpipes.errors import NotationError, RulesError
from hexpipes.geometry import Cell, Shape, as_cell
from hexpipes.placement import Contiguous, Free, Placement, SunMoonContiguous
from hexpipes.rules import MAX_PARTS, Rules
from hexpipes.saved.fingerprints import fingerprint
from hexpipes.scoring import BestRay, Pipes, Rays, Scoring
from hexpipes.scoring.kinds import Adjusted, summed
from hexpipes.tiles import SPECIAL_PIPES, Symbol, Tile
from hexpipes.tileset import TileSet

T = TypeVar("T")

_POLICIES: dict[str, type[Placement]] = {
    "Free": Free,
    "Contiguous": Contiguous,
    "SunMoonContiguous": SunMoonContiguous,
}
_SCORING_RULES: dict[str, type[Scoring]] = {"Pipes": Pipes, "Rays": Rays, "BestRay": BestRay}
_PARTS_WITH_CODE = "placement", "scoring", "deal"
_OPAQUE_TAG = {"custom": "tag"}
_DEALS: dict[str, type[Deal]] = {"Uneven": Uneven}
_BUILT_IN_NAMES: dict[type, str] = {
    kind: name for name, kind in (_POLICIES | _SCORING_RULES | _DEALS).items()
}


def describe_rules(rules: Rules) -> Record:
    """The rules as plain data."""
    printed = zip(rules.first_board.filled_cells, rules.first_board.tiles, strict=True)
    start = [[rules.shape.name(cell), *_describe_tile(tile)] for cell, tile in printed]
    return {
        "shape": [[cell.q, cell.r] for cell in rules.shape],
        "tiles": [_describe_tile(tile) for tile in rules.tiles],
        "placement": [_describe_part(part, rules) for part in rules.placement.parts],
        "scoring": [_describe_part(part, rules) for part in rules.scoring.parts],
        **({"start": start} if start else {}),
        **({} if is_shuffle(rules.deal) else {"deal": [_describe_part(rules.deal, rules)]}),
    }


def own_parts(rules: Rules) -> list[str]:
    """A few words for each part or tag of the user's, which a file cannot build again."""
    deals = [] if is_shuffle(rules.deal) else [rules.deal]
    parts = [*rules.placement.parts, *rules.scoring.parts, *deals]
    tags = (tile.tag for tile in (*rules.tiles, *rules.first_board.tiles))
    return [
        *(f"the rule {quoted(part, 80)}" for part in parts if _is_custom(part)),
        *(f"the tag {quoted(tag)}" for tag in tags if not _is_plain(tag)),
    ]


def has_custom_scoring(rules: Rules) -> bool:
    """Whether the score depends on code that a saved game cannot hold."""
    return any(map(_is_custom, rules.scoring.parts))


def _is_custom(rule: object) -> bool:
    return type(rule.rule if isinstance(rule, Adjusted) else rule) not in _BUILT_IN_NAMES


def build_rules(saved: Record) -> Rules:
    """The saved rules, if all their parts are built in."""
    shape = Shape(_each_once(list(map(as_cell, list_field(saved, "shape", list))), "shape"))
    printed = list_field(saved, "start", list) if "start" in saved else []
    tiles = [_build_tile(fields[1:]) for fields in printed]
    places = _each_once([shape.name(fields[0]) for fields in printed], "start")
    start = dict(zip(map(shape.cell, places), tiles, strict=True))
    deals = (
        _build_parts(saved, "deal", lambda part: _build(part, _DEALS))
        if "deal" in saved
        else [Deal()]
    )
    return Rules(
        shape,
        TileSet(map(_build_tile, list_field(saved, "tiles", list))),
        reduce(and_, _build_parts(saved, "placement", lambda part: _build(part, _POLICIES))),
        summed(_build_parts(saved, "scoring", _build_scoring)),
        Board(shape, map(start.get, shape)),
        at_most(1, deals, "deals")[0],
    )


def _each_once(cells: list[T], part: str) -> list[T]:
    for cell, count in Counter(cells).items():
        if count > 1:
            raise NotationError(f"the file's {part} has {cell} more than once")
    return cells


def differing_part(saved: Record, description: Record, has_digests: bool = True) -> str | None:
    """The name of a part in which the described rules are not the saved ones.

    Only version 1 of the saved games was written without ``has_digests``.
    """
    absent: Record = {"start": [], "deal": []}
    for name, own in (absent | description).items():
        recorded = field(saved, name, list) if name in saved else []
        if len(recorded) != len(own):
            return name
        if name in _PARTS_WITH_CODE:
            is_same = _are_same_parts(recorded, own, has_digests)
        else:
            is_same = all(map(_is_same_tile, recorded, own))
        if not is_same:
            return name
    return None


def what_was_saved(name: str, saved: Record, description: Record, has_digests: bool) -> str:
    """The saved form of the `differing_part`. Of several rules, only those that have changed."""
    parts = saved.get(name, [])
    if name not in _PARTS_WITH_CODE or not all(isinstance(part, dict) for part in parts):
        return quoted(parts, 200)
    changed = [
        part
        for part in parts
        if not any(_is_same_part(part, own, has_digests) for own in description.get(name, []))
    ]
    return listed(map(_as_call, changed or parts), 5) or "a fair shuffle"


def _as_call(part: Record) -> str:
    """Such as ``Goal(points=30)``."""
    rule = _unadjusted(part)
    values = field(rule, "settings", dict)
    arguments = ", ".join(f"{name}={value!r}" for name, value in values.items())
    return f"{rule.get('custom') or rule.get('rule')}({arguments})"[:200]


def _are_same_parts(saved: list[Any], own: list[Record], has_digests: bool) -> bool:
    """Whether the parts pair off, in any order: a + b and b + a are the same rules."""
    unmatched = list(own)
    for part in saved:
        twins = [each for each in unmatched if _is_same_part(part, each, has_digests)]
        if not twins:
            return False
        unmatched.remove(twins[0])
    return True


def _is_same_part(saved: Any, own: Record, has_digests: bool) -> bool:
    """Whether two descriptions can be of one rule."""
    if not isinstance(saved, dict):
        return False
    if has_digests and saved.get("does") != own.get("does"):
        return False
    does_the_same = has_digests and "does" in own
    saved_rule, own_rule = _unadjusted(saved), _unadjusted(own)
    if "custom" not in own_rule or saved_rule.get("custom") != own_rule["custom"]:
        return does_the_same or saved == own
    # Probes can miss a rare case, so a class of the same name must keep its settings too.
    saved_settings = field(saved_rule, "settings", dict)
    if any(
        saved_settings.get(name, value) != value for name, value in own_rule["settings"].items()
    ):
        return False
    return does_the_same or all(saved.get(name) == own.get(name) for name in ("factor", "on"))


def _unadjusted(part: Record) -> Record:
    return field(part, "of", dict) if "of" in part else part


def _is_same_tile(saved: Any, own: Any) -> bool:
    is_opaque = own[-1] == _OPAQUE_TAG and isinstance(saved, list) and len(saved) == len(own)
    return bool(saved[:-1] == own[:-1] if is_opaque else saved == own)


def _describe_tile(tile: Tile) -> list[object]:
    fields = [
        *(pipe if isinstance(pipe, int) else pipe.value for pipe in tile.pipes),
        tile.symbol and tile.symbol.value,
        _describe_tag(tile.tag),
    ]
    while fields[-1] is None:
        fields.pop()
    return fields


def _is_plain(value: object, depth: int = 8) -> bool:
    if isinstance(value, tuple):
        return depth > 0 and all(_is_plain(item, depth - 1) for item in value)
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, str | Integral | None) and not isinstance(value, Enum)


def _describe_tag(tag: object) -> object:
    try:
        return _as_json(tag)
    except TypeError:
        return _OPAQUE_TAG


def _as_json(value: Any, depth: int = 8) -> object:
    """Data that is the same for equal values in any process; ``TypeError`` if there is none."""
    if isinstance(value, Enum):
        return {"custom": type(value).__name__, "name": value.name}
    if depth and isinstance(value, tuple | list | Shape):
        return [_as_json(item, depth - 1) for item in value]
    if _is_plain(value):
        return value if isinstance(value, bool | str | float | None) else int(value)
    if isinstance(value, Cell):
        return {"custom": "Cell", "settings": {"q": value.q, "r": value.r}}
    if isinstance(value, Fraction):
        return {"custom": "Fraction", "value": repr(value)}
    if depth and isinstance(value, Mapping | Set):
        kind, items = ("dict", value.items()) if isinstance(value, Mapping) else ("set", value)
        return {"custom": kind, "items": sorted((_as_json(i, depth - 1) for i in items), key=repr)}
    raise TypeError(type(value))


def _build_tile(fields: list[Any]) -> Tile:
    if not 3 <= len(fields) <= 5 or fields[3:4] not in ([], [None], ["s"], ["m"]):
        raise NotationError(
            f"{quoted(fields)} in the file is not a tile",
            remedy='write three pipes and any symbol, as in [9, 7, 4] or ["*", 7, "x", "s"]',
        )
    *pipes, symbol, tag = fields + [None] * (5 - len(fields))
    vertical, rising, falling = (SPECIAL_PIPES.get(str(pipe), pipe) for pipe in pipes)
    return Tile(vertical, rising, falling, symbol and Symbol(symbol), _build_tag(tag))


def _build_tag(saved: Any) -> Hashable:
    if isinstance(saved, dict):
        raise _needs_rules("a tag of your own")
    return tuple(map(_build_tag, saved)) if isinstance(saved, list) else saved


def _describe_part(part: Placement | Scoring | Deal, rules: Rules) -> Record:
    rule = part.rule if isinstance(part, Adjusted) else part
    digest = None
    if _is_custom(rule):
        before = _plain_settings(rule)
        digest = fingerprint(part, rules)
        after = _plain_settings(rule)
        # What changes when the rule is asked, such as a counter, is no setting.
        steady = {name: value for name, value in before.items() if after.get(name) == value}
        record: Record = {"custom": type(rule).__name__, "settings": steady}
    else:
        record = {"rule": _BUILT_IN_NAMES[type(rule)], "settings": settings(rule)}
    if isinstance(part, Adjusted):
        regions = [[_describe_cell(cell) for cell in cells] for cells in part.regions]
        record = {"factor": part.factor, "on": regions, "of": record}
    return record | ({"does": digest} if digest else {})


def _plain_settings(rule: object) -> Record:
    plain = {}
    for name, value in settings(rule).items():
        if not name.startswith("_") or _is_plain(value):  # a private container is a memo
            with suppress(TypeError):
                plain[name] = _as_json(value)
    return plain


def _build_parts(saved: Record, name: str, build: Callable[[Record], T]) -> list[T]:
    parts = at_most(MAX_PARTS, list_field(saved, name, dict), "rules")
    if not parts:
        raise NotationError(f"the file's {name} is empty")
    return [build(part) for part in parts]


def _build_scoring(saved: Record) -> Scoring:
    if "of" not in saved:
        return _build(saved, _SCORING_RULES)
    rule = _build_scoring(field(saved, "of", dict))
    check_names(saved, ("factor", "on", "of"), "a multiplied or narrowed rule")
    saved = {"factor": 1, "on": []} | saved
    for cells in list_field(saved, "on", list):
        rule = rule.on(map(_build_cell, cells))
    return field(saved, "factor", int) * rule


def _describe_cell(cell: Cell | str) -> object:
    return [cell.q, cell.r] if isinstance(cell, Cell) else cell


def _build_cell(saved: object) -> Cell | str:
    if isinstance(saved, list) and len(saved) == 2:
        return Cell(*saved)
    return expect(saved, str, "a rule's cell")


def _build(saved: Record, kinds: Mapping[str, type[T]]) -> T:
    if "custom" in saved:
        raise _needs_rules(f"the rule {quoted(saved['custom'])}")
    name = field(saved, "rule", str)
    if name not in kinds:
        raise NotationError(
            f"the file has an unknown rule, {quoted(name)}",
            remedy=f"it may have {listed(kinds)} there",
        )
    if "factor" in saved or "on" in saved:
        raise NotationError(
            f"{name} cannot be multiplied or narrowed like that",
            remedy='write a scoring rule inside another, as in {"factor": 2, "of": {"rule": ...}}',
        )
    check_names(saved, ("rule", "settings"), f"the rule {name}")
    arguments = field(saved, "settings", dict) if "settings" in saved else {}
    check_names(arguments, settings(kinds[name]()), f'the "settings" of {name}')
    return kinds[name](**arguments)


def _needs_rules(what: str) -> RulesError:
    return RulesError(
        f"this game was played with {what}, which is not built in",
        remedy="pass the same rules, unchanged, as rules= or, on the command line, as "
        "--rules FILE.py:NAME",
    )

"""Rules as JSON data.

Built-in rules are written out in full and can be built again. A user's own are only recognised,
by their fingerprints, so that loading never imports or runs anything.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Set
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import lru_cache, reduce
from numbers import Integral
from operator import and_
from typing import Any, TypeVar

from hexpipes._common.checks import at_most
from hexpipes._common.envelope import Record, expect, field, list_field
from hexpipes._common.rule import ByIdentity, settings
from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.deal import Deal, Uneven, is_shuffle
from hexpipes.errors import NotationError, RulesError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.fingerprints import fingerprint
from hexpipes.placement import Contiguous, Free, Placement, SunMoonContiguous
from hexpipes.rules import MAX_PARTS, Rules
from hexpipes.scoring import BestRay, Pipes, Rays, Scoring
from hexpipes.scoring.kinds import Adjusted, summed
from hexpipes.tiles import BLANK, SPECIAL_PIPES, Symbol, Tile
from hexpipes.tileset import TileSet

T = TypeVar("T")

_POLICIES: dict[str, type[Placement]] = {
    "Free": Free,
    "Contiguous": Contiguous,
    "SunMoonContiguous": SunMoonContiguous,
}
_SCORING_RULES: dict[str, type[Scoring]] = {"Pipes": Pipes, "Rays": Rays, "BestRay": BestRay}
_OPAQUE_TAG = {"custom": "tag"}
_DEALS: dict[str, type[Deal]] = {"Uneven": Uneven}
_BUILT_IN_NAMES: dict[type, str] = {
    kind: name for name, kind in (_POLICIES | _SCORING_RULES | _DEALS).items()
}


def describe_rules(rules: Rules) -> Record:
    """The rules as plain data, which the caller must not change."""
    return _described(ByIdentity(id(rules), rules))


@lru_cache(maxsize=8)  # a game is saved after every move, and fingerprints take a while
def _described(same: ByIdentity[Rules]) -> Record:
    rules = same.value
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


def version_for(rules: Rules) -> int:
    """The lowest version of the format that can say these rules."""
    has_blanks = any(BLANK in tile.pipes for tile in rules.tiles)
    has_new_parts = has_blanks or rules.start or not is_shuffle(rules.deal)
    return 2 if has_new_parts or not is_self_contained(rules) else 1


def is_self_contained(rules: Rules) -> bool:
    """Whether a saved game can build these rules again by itself."""
    deals = [] if is_shuffle(rules.deal) else [rules.deal]
    has_code = any(map(_is_custom, [*rules.placement.parts, *rules.scoring.parts, *deals]))
    tags = (tile.tag for tile in (*rules.tiles, *rules.first_board.tiles))
    return not has_code and all(map(_is_plain, tags))


def has_custom_scoring(rules: Rules) -> bool:
    """Whether the score depends on code that a saved game cannot hold."""
    return any(map(_is_custom, rules.scoring.parts))


def _is_custom(rule: object) -> bool:
    return type(rule.rule if isinstance(rule, Adjusted) else rule) not in _BUILT_IN_NAMES


def build_rules(saved: Record) -> Rules:
    """The saved rules, if all their parts are built in."""
    shape = Shape(field(saved, "shape", list))
    printed = list_field(saved, "start", list) if "start" in saved else []
    tiles = [_build_tile(fields[1:]) for fields in printed]
    start = {shape.cell(fields[0]): tile for fields, tile in zip(printed, tiles, strict=True)}
    return Rules(
        shape,
        TileSet(map(_build_tile, list_field(saved, "tiles", list))),
        reduce(and_, _build_parts(saved, "placement", lambda part: _build(part, _POLICIES))),
        summed(_build_parts(saved, "scoring", _build_scoring)),
        Board(shape, map(start.get, shape)),
        _build_parts(saved, "deal", lambda part: _build(part, _DEALS))[0]
        if "deal" in saved
        else Deal(),
    )


def differing_part(saved: Record, rules: Rules) -> str | None:
    """The name of a part in which the rules are not the saved ones."""
    absent: Record = {"start": [], "deal": []}
    for name, parts in (absent | describe_rules(rules)).items():
        saved_parts = field(saved, name, list) if name in saved else []
        if len(saved_parts) != len(parts):
            return name
        if name in ("placement", "scoring", "deal"):  # a + b and b + a are the same rules
            unmatched = list(parts)
            for part in saved_parts:
                if (
                    twin := next((own for own in unmatched if _is_same_part(part, own)), None)
                ) is None:
                    return name
                unmatched.remove(twin)
        elif not all(map(_is_same_tile, saved_parts, parts)):
            return name
    return None


def _is_same_part(saved: Any, own: Record) -> bool:
    """Whether two descriptions can be of one rule."""
    if not isinstance(saved, dict) or saved.get("does", own.get("does")) != own.get("does"):
        return False
    (saved_rule, *saved_rest), (own_rule, *own_rest) = _unwrapped(saved), _unwrapped(own)
    if "custom" not in own_rule or saved_rule.get("custom") != own_rule["custom"]:
        return "does" in saved or saved == own  # another class may do the same
    # Probes can miss a rare case, and format 1 has none, so a class must keep its settings too.
    found = field(saved_rule, "settings", dict)
    same = (found.get(name, value) == value for name, value in own_rule["settings"].items())
    return all(same) and ("does" in saved or saved_rest == own_rest)


def _unwrapped(part: Record) -> tuple[Record, object, object]:
    return field(part, "of", dict) if "of" in part else part, part.get("factor"), part.get("on")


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
        raise NotationError(f"{quoted(fields)} in the saved game's tile set is not a tile")
    *pipes, symbol, tag = fields + [None] * (5 - len(fields))
    vertical, rising, falling = (SPECIAL_PIPES.get(str(pipe), pipe) for pipe in pipes)
    return Tile(vertical, rising, falling, symbol and Symbol(symbol), _build_tag(tag))


def _build_tag(saved: Any) -> Hashable:
    if isinstance(saved, dict):
        raise _needs_rules("a tag of your own")
    return tuple(map(_build_tag, saved)) if isinstance(saved, list) else saved


def _describe_part(rule: Placement | Scoring | Deal, rules: Rules) -> Record:
    digest = fingerprint(rule, rules) if _is_custom(rule) else None
    return _describe_rule(rule) | ({"does": digest} if digest else {})


def _describe_rule(rule: Placement | Scoring | Deal) -> Record:
    if isinstance(rule, Adjusted):
        regions = [[_describe_cell(cell) for cell in cells] for cells in rule.regions]
        return {"factor": rule.factor, "on": regions, "of": _describe_rule(rule.rule)}
    if type(rule) in _BUILT_IN_NAMES:
        return {"rule": _BUILT_IN_NAMES[type(rule)], "settings": settings(rule)}
    plain = {}
    for name, value in settings(rule).items():
        if not name.startswith("_") or _is_plain(value):  # a private container is a memo
            with suppress(TypeError):
                plain[name] = _as_json(value)
    return {"custom": type(rule).__name__, "settings": plain}


def _build_parts(saved: Record, name: str, build: Callable[[Record], T]) -> list[T]:
    parts = at_most(MAX_PARTS, list_field(saved, name, dict), "rules")
    if not parts:
        raise NotationError(f"the saved game's {name} is empty")
    return [build(part) for part in parts]


def _build_scoring(saved: Record) -> Scoring:
    if "of" not in saved:
        return _build(saved, _SCORING_RULES)
    rule = _build_scoring(field(saved, "of", dict))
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
    name, arguments = field(saved, "rule", str), field(saved, "settings", dict)
    if name not in kinds or arguments.keys() != settings(kinds[name]()).keys():
        raise NotationError(f"the saved game has an unknown rule, {quoted(saved, 200)}")
    return kinds[name](**arguments)


def _needs_rules(what: str) -> RulesError:
    return RulesError(
        f"this game was played with {what}, which is not built in; "
        "pass the same rules when loading it, as in from_json(text, rules) or, on the command "
        "line, --rules FILE.py:NAME"
    )

"""Rules as JSON data.

Built-in rules are written out in full and can be built again. A user's own are only described,
by class name and settings, so that loading never imports or runs anything.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import reduce
from operator import and_
from typing import Any, TypeVar

from hexpipes._common.checks import at_most
from hexpipes._common.envelope import Record, expect, field, list_field
from hexpipes._common.rule import settings
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError, RulesError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.descriptions import describe, describe_object
from hexpipes.placement import Contiguous, Free, Placement, SunMoonContiguous
from hexpipes.rules import MAX_PARTS, Rules
from hexpipes.scoring import BestRay, Pipes, Rays, Scoring
from hexpipes.scoring.kinds import Adjusted, summed
from hexpipes.tiles import WILD, Symbol, Tile
from hexpipes.tileset import TileSet

T = TypeVar("T")

_POLICIES: dict[str, type[Placement]] = {
    "Free": Free,
    "Contiguous": Contiguous,
    "SunMoonContiguous": SunMoonContiguous,
}
_SCORING_RULES: dict[str, type[Scoring]] = {"Pipes": Pipes, "Rays": Rays, "BestRay": BestRay}
_BUILT_IN_NAMES = {kind: name for name, kind in (_POLICIES | _SCORING_RULES).items()}


def describe_rules(rules: Rules) -> Record:
    """The rules as plain data."""
    return {
        "shape": [[cell.q, cell.r] for cell in rules.shape],
        "tiles": [_describe_tile(tile) for tile in rules.tiles],
        "placement": [_describe_rule(part) for part in rules.placement.parts],
        "scoring": [_describe_rule(part) for part in rules.scoring.parts],
    }


def has_custom_scoring(rules: Rules) -> bool:
    """Whether the score depends on code that a saved game cannot hold."""
    return any(map(_is_custom, rules.scoring.parts))


def _is_custom(rule: Scoring) -> bool:
    if isinstance(rule, Adjusted):
        return _is_custom(rule.rule)
    return type(rule) not in _BUILT_IN_NAMES


def restore_rules(saved: Record, given: Rules | None) -> Rules:
    """The saved rules, or the given ones once they are seen to be the same."""
    if given is None:
        return Rules(
            Shape(field(saved, "shape", list)),
            TileSet(map(_build_tile, list_field(saved, "tiles", list))),
            reduce(and_, _build_parts(saved, "placement", lambda part: _build(part, _POLICIES))),
            summed(_build_parts(saved, "scoring", _build_scoring)),
        )
    for part, description in describe_rules(given).items():
        if _in_any_order(part, field(saved, part, list)) != _in_any_order(part, description):
            raise RulesError(
                f"these rules differ from the saved game's in their {part}: it was saved with "
                f"{quoted(saved[part], 200)}; pass the rules that it was played under"
            )
    return given


def _in_any_order(part: str, description: list[Any]) -> list[Any]:
    # a + b and b + a are the same rules.
    return sorted(description, key=repr) if part in ("placement", "scoring") else description


def _describe_tile(tile: Tile) -> list[object]:
    fields = [
        *("*" if pipe is WILD else pipe for pipe in tile.pipes),
        tile.symbol and tile.symbol.value,
        describe(tile.tag),
    ]
    while fields[-1] is None:
        fields.pop()
    return fields


def _build_tile(fields: list[Any]) -> Tile:
    if not 3 <= len(fields) <= 5 or fields[3:4] not in ([], [None], ["s"], ["m"]):
        raise NotationError(f"{quoted(fields)} in the saved game's tile set is not a tile")
    *pipes, symbol, tag = fields + [None] * (5 - len(fields))
    vertical, rising, falling = (WILD if pipe == "*" else pipe for pipe in pipes)
    return Tile(vertical, rising, falling, symbol and Symbol(symbol), _build_tag(tag))


def _build_tag(saved: Any) -> Hashable:
    if isinstance(saved, dict):
        raise _needs_rules(f"the tag {quoted(saved)}")
    return tuple(map(_build_tag, saved)) if isinstance(saved, list) else saved


def _describe_rule(rule: Placement | Scoring) -> Record:
    if isinstance(rule, Adjusted):
        regions = [[_describe_cell(cell) for cell in cells] for cells in rule.regions]
        return {"factor": rule.factor, "on": regions, "of": _describe_rule(rule.rule)}
    if type(rule) in _BUILT_IN_NAMES:
        return {"rule": _BUILT_IN_NAMES[type(rule)], "settings": settings(rule)}
    return describe_object(rule)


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
        "pass the same rules when loading it, as in from_json(text, rules)"
    )

"""The part of a game that no action changes, and what makes it playable."""

from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import frozen

from hexpipes._common.checks import at_most, instance, whole_number
from hexpipes._common.wording import counted, quoted
from hexpipes.deal import is_shuffle
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.rules import MAX_PARTS, Rules, check_players, check_symbols
from hexpipes.turns.action import Action
from hexpipes.turns.actions import Place
from hexpipes.turns.bonuses import Bonus
from hexpipes.turns.supplies import Supply


@frozen
class TurnSetup:
    rules: Rules
    players: tuple[str, ...]
    supply: Supply
    allow: tuple[tuple[type[Action], int], ...]
    bonuses: tuple[Bonus, ...]
    #: Each seat's pool. Pools are numbered from 0, in the order of their first seats.
    pools: tuple[int, ...]

    @property
    def kinds(self) -> tuple[type[Action], ...]:
        """The actions of the game."""
        return (Place, *dict(self.allow))


def checked_setup(
    rules: Rules,
    players: tuple[str, ...],
    supply: Supply,
    allow: Mapping[type[Action], int],
    bonuses: Iterable[Bonus],
) -> TurnSetup:
    """The setup, if a game with it can always be finished."""
    check_players(instance(rules, Rules, "the rules"), len(players))
    check_symbols(rules, rules.tiles)
    if not is_shuffle(rules.deal):
        raise UnsupportedRuleError(
            f"a supply shuffles its tiles fairly, so it cannot follow {rules.deal!r}",
            remedy="leave the deal out of the rules",
        )
    instance(supply, Supply, "the supply")
    numbers: dict[int, int] = {}
    pools = tuple(numbers.setdefault(supply.pool(n), len(numbers)) for n in range(len(players)))
    sharing = max(Counter(pools).values())
    if (needed := sharing * rules.turns) > len(rules.tiles):
        raise RulesError(
            f"{sharing} players who share a set need {needed:,} tiles, and this one has "
            f"{counted(len(rules.tiles), 'tile')}",
            remedy=f"give the rules more, as in Rules(tiles=[*tiles] * {sharing})",
        )
    bonuses = [instance(b, Bonus, "each bonus") for b in at_most(MAX_PARTS, bonuses, "bonuses")]
    return TurnSetup(rules, players, supply, _checked_allowances(allow), tuple(bonuses), pools)


def _checked_allowances(allow: Mapping[type[Action], int]) -> tuple[tuple[type[Action], int], ...]:
    if not isinstance(allow, Mapping):
        raise RulesError(f"allow must be a dict such as {{Discard: 2}}, not {quoted(allow)}")
    verbs = {Place.verb()}
    for kind in allow:
        if not (isinstance(kind, type) and issubclass(kind, Action)):
            raise RulesError(f"allow takes classes of Action, such as Discard, not {quoted(kind)}")
        if kind.verb() in verbs:
            raise RulesError(
                f"the game has the action {kind.verb()!r} already",
                remedy="leave Place out, and give each other class a name of its own",
            )
        if "__attrs_attrs__" not in vars(kind):
            raise RulesError(f"{kind.__name__} needs the decorator @attrs.frozen")
        verbs.add(kind.verb())
    kinds = sorted(allow, key=lambda kind: kind.verb())  # equal dicts make equal games
    return tuple((k, whole_number(allow[k], f"the uses of {k.__name__}", 0)) for k in kinds)

"""Which games can be learned."""

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.dealing import MAX_PLAYERS
from hexpipes._common.extras import require
from hexpipes.bots.expert.symmetry import check_symmetric
from hexpipes.errors import UnsupportedRuleError
from hexpipes.rules import Rules, check_players, check_symbols

MOST_PLAYERS = 16
_MOST_CELLS, _MOST_TILES, _MOST_LINES = 100, 512, 500


def check_learnable(rules: Rules, players: int) -> int:
    """Raise unless learning can begin. Gives the number of players that matter."""
    players = whole_number(players, "the number of players", 1, MAX_PLAYERS)
    check_players(instance(rules, Rules, "the rules"), players)
    check_symbols(rules, rules.tiles)
    if not rules.table_rules:
        players = 1
    lines = sum(len(rule.scored_lines(rules.shape)) for rule in rules.line_rules)
    for size, limit, what in (
        (len(rules.shape), _MOST_CELLS, "cells"),
        (len(rules.tiles), _MOST_TILES, "tiles"),
        (lines, _MOST_LINES, "lines"),
        (players, MOST_PLAYERS, "players"),
    ):
        if size > limit:
            raise UnsupportedRuleError(
                f"an expert can learn a game of up to {limit} {what}, not {size:,}",
                remedy="hexpipes.bots.Heuristic plays any size",
            )
    check_symmetric(rules, players)
    require("learn", "numba")
    return players

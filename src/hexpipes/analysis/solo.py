"""The check that rules can be played alone."""

from hexpipes._common.checks import instance
from hexpipes.errors import UnsupportedRuleError
from hexpipes.rules import Rules
from hexpipes.scoring import TableRule


def check_solo(rules: Rules) -> None:
    """Raise if the score depends on other players."""
    for part in instance(rules, Rules, "the rules").scoring.parts:
        if isinstance(part, TableRule):
            raise UnsupportedRuleError(
                f"{part!r} compares the players' boards, and this works on one board at a time; "
                "leave the rule out, or use score_table"
            )

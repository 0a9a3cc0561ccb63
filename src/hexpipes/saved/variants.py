"""A variant as a file of its own, which people pass on and edit by hand."""

from hexpipes._common.envelope import check_names, dump, load
from hexpipes.errors import RulesError
from hexpipes.rules import STANDARD, Rules
from hexpipes.saved.rules import build_rules, describe_rules, differing_part, own_parts

RULES_FORMAT = "hexpipes.rules"
VERSION = 2

_FIELDS = "format", "version", "shape", "tiles", "placement", "scoring", "start", "deal"


def variant_to_json(rules: Rules) -> str:
    """The rules as JSON, if they can be built again from it."""
    if own := own_parts(rules):
        raise RulesError(
            f"a variant's file holds only built-in parts, and these rules have {own[0]}",
            remedy="pass them on as a kit to print, with rules.to_printable() or hexpipes print",
        )
    return dump(RULES_FORMAT, VERSION, describe_rules(rules), wraps=True)


def variant_from_json(text: str | bytes) -> Rules:
    """The rules that the text gives. A part that it leaves out is the standard game's."""
    record = load(text, RULES_FORMAT, VERSION)
    check_names(record, _FIELDS, "a variant")
    return build_rules(describe_rules(STANDARD) | record)


def rules_to_line(rules: Rules) -> str:
    """The rules as one line of JSON, for a scorebook. A part that is not built in is only named."""
    return dump(RULES_FORMAT, VERSION, describe_rules(rules)).replace("\n", "")


def rules_from_line(text: str, given: Rules) -> Rules:
    """The rules that such a line records. Any with code of the user's must be the given ones."""
    saved = load(text, RULES_FORMAT, VERSION)
    if given is not STANDARD and not differing_part(saved, describe_rules(given)):
        return given
    return build_rules(saved)

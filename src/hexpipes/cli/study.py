"""Study a variant: its best board, its spread, and where its points come from."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from hexpipes._common.blame import blamed
from hexpipes._common.extras import require
from hexpipes._common.files import checked_path
from hexpipes._common.wording import quoted
from hexpipes.cli.custom_rules import load_rules, name_in
from hexpipes.cli.files import add_replace_option, check_output, write_text
from hexpipes.cli.opponent import add_expert_option
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.errors import RulesError
from hexpipes.rules import STANDARD, Rules

if TYPE_CHECKING:
    from hexpipes.bots import Expert


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--versus",
        action="append",
        default=[],
        metavar="FILE",
        help="another variant to set beside it, as for --rules, or 'standard'; it may be repeated",
    )
    add("--players", type=int, metavar="N", help="the table's size; at least 2 for a table rule")
    add("--effort", type=float, default=1, help="more is slower and more precise; by default 1")
    add("--seed", default=0, help="a number or a name that fixes the deals and the learning")
    add("--html", metavar="FILE", help="also write the page, with its pictures, to this file")
    add_replace_option(parser)
    add_expert_option(parser)
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    require("analysis", "numba", "ortools")
    from hexpipes.analysis import study

    check_output(arguments.html, "html", arguments.replace)
    variants = _variants(arguments)
    result = study(
        variants,
        players=arguments.players,
        seed=arguments.seed,
        effort=arguments.effort,
        expert=_saved_expert(arguments.expert_file, variants.values()),
    )
    try:  # first, so that a closed pipe does not cost the page
        if arguments.html:
            write_text(arguments.html, result.to_html())
    finally:  # nor a full disk the figures
        print(result)


def _variants(arguments: Namespace) -> dict[str, Rules]:
    name = name_in(arguments.rules) if arguments.rules else "the variant"
    variants = {name: rules_from(arguments)}
    for spec in arguments.versus:
        name = name_in(spec)
        while name in variants:
            name = spec if spec not in variants else f"{name} again"
        with blamed("--versus"):
            variants[name] = STANDARD if spec == "standard" else load_rules(spec)
    return variants


def _saved_expert(path: str | None, variants: Iterable[Rules]) -> "Expert | None":
    """The file's expert, whichever of the variants it was learned for."""
    from hexpipes.bots import Expert

    if path is None:
        return None
    for rules in variants:
        with suppress(RulesError):
            return Expert.load(checked_path(path), rules)
    raise RulesError(
        f"{quoted(path, 200)} was learned for other rules than this study's",
        remedy="leave out --expert-file, and an expert is learned",
    )

"""Study a variant: its best board, its spread, and where its points come from."""

from argparse import ArgumentParser, Namespace

from hexpipes._common.files import checked_path
from hexpipes.cli.custom_rules import load_rules
from hexpipes.cli.files import check_output_path, write_text
from hexpipes.cli.opponent import add_expert_option
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.sources import blamed_on
from hexpipes.rules import STANDARD


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--versus", metavar="FILE.py:NAME", help="a second variant to set beside it, or 'standard'")
    add("--players", type=int, metavar="N", help="the table's size, to see how often it is tied")
    add("--effort", type=float, default=1, help="by default 1, which takes about three minutes")
    add("--seed", type=int, default=0)
    add("--html", metavar="FILE", help="also write the page, with its pictures, to this file")
    add_expert_option(parser)
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    from hexpipes.analysis import study
    from hexpipes.bots import Expert

    check_output_path(arguments.html, "html")
    name = arguments.rules.rpartition(":")[2] if arguments.rules else "the variant"
    variants = {name: (rules := rules_from(arguments))}
    if other := arguments.versus:
        with blamed_on("--versus"):
            other_name = other.rpartition(":")[2]
            key = other if other_name == name else other_name
            variants[key] = STANDARD if other == "standard" else load_rules(other)
    expert = (
        Expert.load(checked_path(arguments.expert_file), rules) if arguments.expert_file else None
    )
    result = study(
        variants,
        players=arguments.players,
        seed=arguments.seed,
        effort=arguments.effort,
        expert=expert,
    )
    print(result)
    if arguments.html:
        write_text(arguments.html, result.to_html())

"""Learn an expert for a variant, and write it to a file."""

import os
from argparse import ArgumentParser, Namespace

from hexpipes._common.files import checked_path
from hexpipes._common.wording import printable
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.errors import NotationError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="expert.npz", metavar="FILE", help="by default, expert.npz")
    add("--players", type=int, default=1, metavar="N", help="the table's size, for a table rule")
    add("--effort", type=float, default=1, help="more takes longer and plays better; by default 1")
    add("--seed", type=int, default=0, help="the same seed gives the same expert")
    add("--replace", action="store_true", help="write over the file if there is one")
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    from hexpipes.bots import Expert

    rules, path = rules_from(arguments), checked_path(arguments.file)
    # Before the work, and not after it.
    if path.is_dir() or (path.exists() and not arguments.replace):
        raise NotationError(f"{path} exists already; choose another name, or pass --replace")
    if not os.access(path.parent, os.W_OK):
        raise NotationError(f"there is no folder {path.parent} to write in")
    expert = Expert.learn(
        rules, players=arguments.players, seed=arguments.seed, effort=arguments.effort
    )
    expert.save(path)
    print(f"The expert expects {expert.expected(rules.first_board, rules):.1f} points in a game.")
    print(f"Pass --expert-file {printable(str(path))} to play or review, with the same variant.")

"""Learn an expert for a variant, and write it to a file."""

import os
import secrets
import tempfile
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hexpipes._common.extras import require
from hexpipes._common.files import checked_path
from hexpipes._common.wording import printable
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.terminal import ask, errors_printed, message_of
from hexpipes.errors import NotationError

if TYPE_CHECKING:
    from hexpipes.bots import Expert


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="expert.npz", metavar="FILE", help="by default, expert.npz")
    add("--players", type=int, metavar="N", help="the table's size, for a table rule")
    add("--effort", type=float, default=1, help="more takes longer and plays better; by default 1")
    add("--seed", type=int, default=0, help="the same seed gives the same expert")
    add("--replace", action="store_true", help="write over the file if there is one")
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    require("learn", "numba")
    from hexpipes.bots import Expert
    from hexpipes.bots.expert.learned.files import check_may_replace

    rules, path = rules_from(arguments), checked_path(arguments.file)
    # Before the work, and not only after it.
    if path.is_dir():
        raise NotationError(f"{path} is a folder", remedy="give the name of a file")
    if path.exists() and not arguments.replace:
        raise NotationError(
            f"{path} exists already", remedy="choose another name, or pass --replace"
        )
    check_may_replace(path)
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise NotationError(f"the folder {path.parent} is missing, or cannot be written in")
    expert = Expert.learn(
        rules, players=arguments.players, seed=arguments.seed, effort=arguments.effort
    )
    try:
        if arguments.replace:
            expert.save(path)
        else:
            _save_as_new(expert, path)
    except OSError as error:
        problem = f"the expert could not be saved there ({message_of(error)})"
        raise NotationError(f"{problem}; it is in {_rescued(expert, path, problem)}") from None
    print(f"The expert expects {expert.expected(rules.first_board):.1f} points in a game.")
    print(f"Pass --expert-file {printable(str(path))} to play or review, with the same variant.")


def _save_as_new(expert: "Expert", path: Path) -> None:
    path.touch(exist_ok=False)  # of two runs that want one name, this lets only one have it
    try:
        expert.save(path)
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _rescued(expert: "Expert", wanted: Path, problem: str) -> Path:
    """Keep a finished expert wherever it can be written, and give that place."""
    name = f"{wanted.stem}-{secrets.token_hex(3)}.npz"
    for find_folder in lambda: wanted.parent, Path.cwd, tempfile.gettempdir:
        with suppress(OSError):
            _save_as_new(expert, path := Path(find_folder(), name))
            return path
    print(f"Learning is done, but {problem}.")
    while typed := ask("Save to (Enter to discard): "):
        with errors_printed():
            _save_as_new(expert, path := checked_path(os.path.expanduser(typed)))
            return path
    raise NotationError(problem)

"""The ``hexpipes`` command. Each subcommand is a module with ``add_arguments`` and ``run``."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from hexpipes import __version__
from hexpipes.cli.terminal import message_of
from hexpipes.errors import HexpipesError

_COMMANDS = "score", "season", "play", "review", "solve", "learn", "study", "print", "tranquility"
# A module called print would hide the function here.
_MODULES = {"print": "kit"}

_FAILED = 1
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and give its exit status."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    arguments = _parser(words).parse_args(words)
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; without this, Python's last flush would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _FAILED
    except (HexpipesError, OSError) as error:
        print(f"hexpipes: {message_of(error)}", file=sys.stderr)
        return _FAILED
    return 0


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hexpipes", description="Score, play and study Take It Easy!, or play Tranquility."
    )
    parser.add_argument("--version", action="version", version=f"hexpipes {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    # Importing only the chosen command keeps the start quick.
    for name in [name for name in _COMMANDS if name in words[:1]] or _COMMANDS:
        module = import_module(f"hexpipes.cli.{_MODULES.get(name, name)}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return parser

"""The ``hexpipes`` command. Each subcommand is a module with ``add_arguments`` and ``run``."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from hexpipes._text import printable
from hexpipes.cli import play, score, solve
from hexpipes.errors import HexpipesError

_COMMANDS: dict[str, ModuleType] = {"score": score, "play": play, "solve": solve}

_FAILED = 1
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and give its exit status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        _COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; without this, Python's last flush would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _FAILED
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except HexpipesError as error:
        return _fail(str(error))
    return 0


def _fail(message: str) -> int:
    print(f"hexpipes: {printable(message)}", file=sys.stderr)
    return _FAILED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hexpipes", description="Score and play Take It Easy!")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        summary = module.__doc__
        module.add_arguments(commands.add_parser(name, help=summary, description=summary))
    return parser

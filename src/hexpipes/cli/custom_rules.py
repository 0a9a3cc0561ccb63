"""``--rules``. With ``FILE.py:NAME``, it is the only way that the command runs a user's code."""

import os
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from hexpipes._common.blame import blamed
from hexpipes._common.wording import listed, quoted
from hexpipes.cli.files import read_text
from hexpipes.errors import RulesError
from hexpipes.rules import Rules


def load_rules(spec: str) -> Rules:
    """The rules that ``FILE.json``, ``FILE.py:NAME`` or ``module:NAME`` stands for."""
    if _is_data(spec):
        with blamed(spec):
            return Rules.from_json(read_text(spec))
    rules: Rules = load_named(
        spec, lambda value: isinstance(value, Rules), "Rules", "hexpipes.Rules(...)"
    )
    return rules


def name_in(spec: str) -> str:
    """What the variant is called."""
    return Path(spec).stem if _is_data(spec) else spec.rpartition(":")[2]


def _is_data(spec: str) -> bool:
    # Notepad and some chats add an ending of their own, so any file but Python is taken as data.
    ending = Path(spec).suffix.lower()
    return ending == ".json" or (ending != ".py" and os.path.isfile(spec))


def load_named(spec: str, suits: Callable[[Any], bool], what: str, example: str) -> Any:
    """The value of that name, if it ``suits``."""
    source, _, name = spec.rpartition(":")
    if not (source and name.isidentifier()):
        raise RulesError(f"give FILE.py:NAME or module:NAME, not {quoted(spec, 200)}")
    is_file = source.lower().endswith(".py")
    if is_file and not os.path.isfile(source):
        raise RulesError(f"there is no file {quoted(source, 200)}")
    # As for a script, so that the file can import its neighbours.
    sys.path.insert(0, str(Path(source).resolve().parent) if is_file else os.getcwd())
    try:
        module = _run_file(Path(source).resolve()) if is_file else import_module(source)
    except (Exception, SystemExit) as error:
        raise RulesError(
            f"{source} failed{_place(error)}: {type(error).__name__}: {error}"
        ) from None
    found = {key: value for key, value in vars(module).items() if suits(value)}
    if name not in found:
        problem = (
            f"is {quoted(vars(module)[name])}, not {what}"
            if name in vars(module)
            else "is not there"
        )
        others = f"it has {listed(found)}" if found else f"write NAME = {example}"
        raise RulesError(f"{name} in {source} {problem}", remedy=f"{others}")
    return found[name]


def _run_file(path: Path) -> ModuleType:
    name = f"{path.stem}_rules" if path.stem in sys.modules else path.stem
    spec = spec_from_file_location(name, path)
    assert spec is not None, "every .py file has a spec"
    assert spec.loader is not None
    module = sys.modules[name] = module_from_spec(spec)  # dataclasses and pickle look it up
    spec.loader.exec_module(module)
    return module


def _place(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    return next((f" on line {frame.lineno}" for frame in frames if frame.name == "<module>"), "")

"""The examples in the docstrings. Each may use ``hp`` and ``tq``, and imports anything else."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import hexpipes as hp
from hexpipes import tranquility as tq

pytestmark = pytest.mark.slow


def modules_with_examples():
    package = Path(hp.__file__).parent
    for path in sorted(package.rglob("*.py")):
        if ">>> " in path.read_text(encoding="utf-8"):
            parts = path.relative_to(package.parent).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__")


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.testmod(import_module(name), globs={"hp": hp, "tq": tq}, optionflags=flags)
    assert result.attempted
    assert not result.failed

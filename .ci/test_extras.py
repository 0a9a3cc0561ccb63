"""Install each extra alone, into a fresh environment, and run what the README promises of it.

This needs the network, so it is not among the tests that ``pytest`` finds by itself.
"""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = sorted(PROJECT["optional-dependencies"].keys() - {"test", "dev"})


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("name", ["core", "numpy", *EXTRAS])
def test_an_install_keeps_its_promises(name, wheel, tmp_path):
    wanted = {"core": [wheel], "numpy": [wheel, "numpy"]}.get(name, [f"{wheel}[{name}]"])
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    python = tmp_path / "venv" / "bin" / "python"
    uv("pip", "install", "--python", python, *wanted)
    command = [python, "-I", Path(__file__).with_name("promises.py"), name]
    subprocess.run(command, check=True, cwd=tmp_path)

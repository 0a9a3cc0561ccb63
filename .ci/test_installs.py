"""Install the package as users do, each time into a fresh environment outside the checkout.

This needs the network, so it is not among the tests that ``pytest`` finds by itself.
"""

import os
import re
import subprocess
import sys
import tomllib
from email import message_from_bytes
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = sorted(PROJECT["optional-dependencies"].keys() - {"test", "docs", "dev"})
BOARD = "578 528 564 / 978 928 968 924 / 573 523 568 524 574 / 923 963 128 974 / 164 123 178"


def run(*command, folder=None):
    return subprocess.run(command, check=True, cwd=folder, stdout=subprocess.PIPE).stdout


def uv(*arguments):
    run(sys.executable, "-m", "uv", "--quiet", *arguments)


def installed(folder, *wanted):
    """The folder of programs of a new environment that has those packages."""
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", *wanted)
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--python", sys.executable, "--out-dir", folder, ROOT)
    return {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}


def git_address(folder):
    """That of a new repository with the files as they are now, committed or not."""
    run("git", "init", "--quiet", folder)
    git = "git", "-C", folder, f"--work-tree={ROOT}", "-c", "user.name=test", "-c", "user.email="
    run(*git, "add", "--all")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message=Test")
    return f"hexpipes @ git+{folder.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_each_way_to_install_scores_a_board(source, built, tmp_path):
    programs = installed(tmp_path, built.get(source) or git_address(tmp_path / "repository"))
    output = run(programs / "hexpipes", "score", BOARD, folder=tmp_path)
    assert output.split()[-2:] == [b"total", b"219"]


@pytest.mark.parametrize("name", ["core", "numpy", *EXTRAS])
def test_an_extra_alone_keeps_its_promises(name, built, tmp_path):
    wheel = built["wheel"]
    wanted = {"core": [wheel], "numpy": [wheel, "numpy"]}.get(name, [f"{wheel}[{name}]"])
    programs = installed(tmp_path, *wanted)
    run(programs / "python", "-I", Path(__file__).with_name("promises.py"), name, folder=tmp_path)


def test_the_description_on_pypi_needs_no_clone(built):
    with ZipFile(built["wheel"]) as wheel:
        (name,) = (name for name in wheel.namelist() if name.endswith("METADATA"))
        description = message_from_bytes(wheel.read(name)).get_payload(decode=True).decode()
    assert "pip install hexpipes" in description
    assert "hp.Game.new" in description
    assert not re.findall(r"<img|\]\((?!https://)|not on PyPI|\.venv|\"\.\[", description)

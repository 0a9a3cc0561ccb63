"""Test the built wheel on every supported Python, and at the lowest versions that it declares."""

from pathlib import Path

import nox
from packaging.requirements import Requirement

nox.options.default_venv_backend = "uv"
nox.options.error_on_missing_interpreters = True

PYPROJECT = nox.project.load_toml("pyproject.toml")
PYTHONS = nox.project.python_versions(PYPROJECT)
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
WITH_PIP = ["--seed"]  # the site's build fetches wheels with it


@nox.session(python=PYTHONS, venv_params=WITH_PIP)
def tests(session: nox.Session) -> None:
    """The tests, with the newest version of each dependency."""
    run_tests(session, pins=[])


@nox.session(python=PYTHONS[0], venv_params=WITH_PIP)
def lowest(session: nox.Session) -> None:
    """The tests, with the lowest version of each dependency."""
    run_tests(session, pins=lowest_versions())


@nox.session(python=PYTHONS[0])
def installs(session: nox.Session) -> None:
    """Each way to install, and each extra alone."""
    session.install("pytest", "pytest-xdist", "uv")
    session.run("pytest", ".ci/test_installs.py", *session.posargs)


def run_tests(session: nox.Session, pins: list[str]) -> None:
    folder = Path(session.virtualenv.location, "dist")
    # The wheel is built from the sdist, so a file that either lacks is missed here too.
    session.run_install("uv", "build", "--quiet", "--clear", "--out-dir", folder)
    (wheel,) = folder.glob("*.whl")
    session.install(f"{wheel}[test]", *pins)
    session.run("pytest", "--numprocesses=auto", *session.posargs)


def lowest_versions() -> list[str]:
    """``name==1.2`` for each ``name>=1.2`` that the package or an extra for its users needs."""
    texts = list(PYPROJECT["project"]["dependencies"])
    for extra in sorted(EXTRAS.keys() - {"test", "docs", "dev"}):
        texts += EXTRAS[extra]
    return [
        f"{requirement.name}=={bound.version}"
        for requirement in map(Requirement, texts)
        for bound in requirement.specifier
        if bound.operator == ">="
    ]

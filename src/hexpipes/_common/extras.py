"""Telling a user which extra to install."""

from importlib.util import find_spec

from hexpipes.errors import HexpipesError


class MissingExtraError(HexpipesError, ImportError):
    """A feature needs packages that are not installed."""


def require(extra: str, *modules: str) -> None:
    """Stop with the install command unless all the modules can be imported."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(
                f'this needs {module}; install it with: pip install "hexpipes[{extra}]"'
            )

"""Telling a user which extra to install."""

from importlib.util import find_spec

from hexpipes.errors import MissingExtraError


def is_installed(*modules: str) -> bool:
    """Whether all the modules can be imported."""
    return all(map(find_spec, modules))


def install_command(extra: str) -> str:
    """What a user types to get the extra."""
    return f'pip install "hexpipes[{extra}]"'


def require(extra: str, *modules: str, note: str = "") -> None:
    """Stop with the install command unless all the modules can be imported."""
    for module in modules:
        if not is_installed(module):
            error = MissingExtraError(
                f"this needs {module}", remedy=f"install it with: {install_command(extra)}"
            )
            if note:
                error.add_note(note)
            raise error

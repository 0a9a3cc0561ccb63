"""What a rule of the user's says about itself: its class's name, its docstring and its settings."""

import inspect
import re
from collections.abc import Mapping


def title_of(kind: type) -> str:
    """``MostLines`` is "Most Lines"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).replace("_", " ").strip()


def from_docstring(kind: type, settings: Mapping[str, object]) -> str:
    """The docstring's first paragraph, with each setting in its place or else after it."""
    opening = " ".join(inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[0].split())
    if not opening or opening.startswith(f"{kind.__name__}("):  # a dataclass has its signature
        opening = f"The variant's author has not described the rule {title_of(kind)}."
    others = []
    for name, value in settings.items():
        if f"``{name}``" in opening:
            opening = opening.replace(f"``{name}``", _shown(value))
        elif not name.startswith("_"):
            others.append(f"{name.replace('_', ' ')}: {_shown(value)}")
    opening = opening.replace("`", "")
    return f"{opening} ({'; '.join(others)})" if others else opening


def _shown(value: object) -> str:
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(map(_shown, value)))
    if isinstance(value, tuple | list):
        return ", ".join(map(_shown, value))
    # A function's own text has its address, which differs from run to run.
    return str(getattr(value, "__name__", value))

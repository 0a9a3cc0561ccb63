"""JSON from a stranger: with no key lost, and no nesting without end."""

import json
from collections import Counter
from typing import Any

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.fields import TOO_DEEP


class NotJsonError(NotationError):
    """Text that ``json`` cannot read."""


def load_json(text: str) -> Any:
    """The value of JSON text. Its numbers stay text, as they were written."""
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=str, parse_float=str)
    except RecursionError:
        raise NotationError(TOO_DEEP) from None
    except NotationError:
        raise
    except ValueError as error:
        raise NotJsonError(f"the text is not valid JSON: {error}") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise NotationError(f"{quoted(key)} is named twice in one JSON object; give each key once")
    return found

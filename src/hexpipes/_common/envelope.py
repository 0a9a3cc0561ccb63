"""The versioned JSON envelope around every saved game."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError

T = TypeVar("T")
Record = dict[str, Any]

MAX_SAVED_LENGTH = 10_000_000
MAX_NESTING = 50

_TOO_DEEP = f"a saved game may nest at most {MAX_NESTING} levels deep"
_KIND_NAMES: dict[type, str] = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "text",
}


def dump(kind: str, version: int, body: Mapping[str, object]) -> str:
    """JSON with one field on each line, refused if `load` would refuse it."""
    record = {"format": kind, "version": version, **body}
    _check_nesting(record)
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in record.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    _check_length(text)
    return text


def load(text: str | bytes, kind: str, version: int) -> Record:
    """The fields of a saved game of that kind, in that version or an earlier one."""
    is_file_name = isinstance(text, str) and text.endswith(".json")
    if is_file_name or not isinstance(text, str | bytes):
        raise NotationError(
            f"a saved game is JSON text, not {quoted(text)}", remedy="read the file first"
        )
    _check_length(text)
    try:
        record = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except RecursionError:
        raise NotationError(_TOO_DEEP) from None
    except ValueError as error:
        raise NotationError(f"the saved game is not valid JSON: {error}") from None
    _check_nesting(record)
    if (found := field(record, "format", str)) != kind:
        raise NotationError(f"this file's format is {quoted(found)}, not {kind!r}")
    if not 1 <= (saved_version := field(record, "version", int)) <= version:
        raise NotationError(
            f"this game is saved in version {quoted(saved_version)} of its format, and this "
            f"release reads up to version {version}",
            remedy="upgrade hexpipes",
        )
    return dict(record)


def field(record: object, name: str, kind: type[T]) -> T:
    """A field of a JSON object, which must be there and of that kind."""
    if not isinstance(record, dict) or name not in record:
        raise NotationError(f"the saved game lacks {quoted(name)} in {quoted(record)}")
    return expect(record[name], kind, quoted(name))


def list_field(record: object, name: str, kind: type[T]) -> list[T]:
    """A field that must be a list of that kind."""
    what = f"each item of {quoted(name)}"
    return [expect(item, kind, what) for item in field(record, name, list)]


def expect(value: object, kind: type[T], what: str) -> T:
    """The value, if it is of exactly that kind: ``true`` is no whole number here."""
    if type(value) is not kind:
        raise NotationError(
            f"in a saved game, {what} must be {_KIND_NAMES[kind]}, not {quoted(value)}"
        )
    return value


def _check_length(text: str | bytes) -> None:
    if len(text) > MAX_SAVED_LENGTH:
        raise NotationError(
            f"a saved game may be at most {MAX_SAVED_LENGTH:,} characters long, not {len(text):,}"
        )


def _check_nesting(record: object) -> None:
    level = [record]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list | tuple)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise NotationError(_TOO_DEEP)

"""The versioned JSON envelope around every saved game and variant."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError

T = TypeVar("T")
Record = dict[str, Any]

MAX_SAVED_LENGTH = 10_000_000
MAX_NESTING = 50

_LINE_WIDTH = 90
_TOO_DEEP = f"a file may nest at most {MAX_NESTING} levels deep"
_KIND_NAMES: dict[type, str] = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "text",
}


def dump(kind: str, version: int, body: Mapping[str, object], wraps: bool = False) -> str:
    """JSON that starts a line for each field, refused if `load` would refuse it."""
    record = {"format": kind, "version": version, **body}
    _check_nesting(record)
    written = _wrapped if wraps else json.dumps
    lines = (f"  {json.dumps(name)}: {written(value)}" for name, value in record.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    _check_length(text)
    return text


def _wrapped(value: object) -> str:
    """A list on lines that are short enough to edit, with a line for each object in it."""
    if not isinstance(value, list):
        return json.dumps(value)
    lines: list[str] = []
    for item in value:
        text = json.dumps(item)
        if lines and not isinstance(item, dict) and len(lines[-1]) + len(text) < _LINE_WIDTH:
            lines[-1] += f", {text}"
        else:
            lines.append(f"    {text}")
    return "[\n" + ",\n".join(lines) + "\n  ]"


def load(text: str | bytes, kind: str, version: int) -> Record:
    """The fields of a file of that kind, in that version or an earlier one."""
    is_file_name = isinstance(text, str) and text.endswith(".json")
    if is_file_name or not isinstance(text, str | bytes):
        raise NotationError(
            f"this needs JSON text, not {quoted(text)}", remedy="read the file first"
        )
    _check_length(text)
    try:
        text = text.removeprefix("\ufeff") if isinstance(text, str) else text
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise NotationError(_TOO_DEEP) from None
    except ValueError as error:
        raise NotationError(f"the file is not valid JSON: {error}") from None
    _check_nesting(record)
    if (found := field(record, "format", str)) != kind:
        raise NotationError(f"this file's format is {quoted(found)}, not {kind!r}")
    if not 1 <= (saved_version := field(record, "version", int)) <= version:
        raise NotationError(
            f"this file is in version {quoted(saved_version)} of its format, and this "
            f"release reads up to version {version}",
            remedy="upgrade hexpipes",
        )
    return dict(record)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    if len(record := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"it gives {quoted(name)} twice")
    return record


def check_names(record: Record, known: Collection[str], what: str) -> None:
    """Refuse a field that would be ignored, since it is likely a slip."""
    for name in record:
        if name not in known:
            remedy = f"it may have {listed(map(repr, known))}" if known else "leave it out"
            raise NotationError(f"{what} has no {quoted(name)}", remedy=remedy)


def field(record: object, name: str, kind: type[T]) -> T:
    """A field of a JSON object, which must be there and of that kind."""
    if not isinstance(record, dict) or name not in record:
        raise NotationError(f"the file lacks {quoted(name)} in {quoted(record)}")
    return expect(record[name], kind, quoted(name))


def list_field(record: object, name: str, kind: type[T]) -> list[T]:
    """A field that must be a list of that kind."""
    what = f"each item of {quoted(name)}"
    return [expect(item, kind, what) for item in field(record, name, list)]


def expect(value: object, kind: type[T], what: str) -> T:
    """The value, if it is of exactly that kind: ``true`` is no whole number here."""
    if type(value) is not kind:
        raise NotationError(f"in the file, {what} must be {_KIND_NAMES[kind]}, not {quoted(value)}")
    return value


def _check_length(text: str | bytes) -> None:
    if len(text) > MAX_SAVED_LENGTH:
        raise NotationError(
            f"a file may be at most {MAX_SAVED_LENGTH:,} characters long, not {len(text):,}"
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

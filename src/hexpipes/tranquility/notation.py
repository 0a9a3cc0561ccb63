"""Reading an action from its text."""

from attrs import fields

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError, RulesError
from hexpipes.tranquility.actions import Action
from hexpipes.tranquility.modes import MODES

_KINDS = {kind.verb: kind for mode in MODES.values() for kind in mode.actions}
_LONGEST_NUMBER = 9


def usage(kind: type[Action]) -> str:
    """How an action of that kind is written: ``place ISLAND CELL``."""
    return " ".join([kind.verb, *(field.name.upper() for field in fields(kind))])


def parse_action(text: str) -> Action:
    """The action whose ``str`` this is, in either case."""
    verb, *words = text.lower().split() or [""]
    if verb not in _KINDS:
        raise NotationError(f"{quoted(text)} is not an action; the actions are {listed(_KINDS)}")
    kind = _KINDS[verb]
    if len(words) != len(fields(kind)):
        raise NotationError(f"{quoted(text)} is not an action; write {usage(kind)!r}")
    try:
        return kind(*map(_number_or_word, words))
    except RulesError as error:
        raise NotationError(f"{quoted(text)} is not an action: {error}") from None


def _number_or_word(word: str) -> int | str:
    return int(word) if word.isdecimal() and len(word) <= _LONGEST_NUMBER else word

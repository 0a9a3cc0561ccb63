"""Reading an action from its text."""

from attrs import fields

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import IllegalMoveError, NotationError
from hexpipes.tranquility.action import Action
from hexpipes.tranquility.mode import Mode
from hexpipes.tranquility.modes import MODES

# Another mode's action is read too, so that it is refused as illegal here, and not as nonsense.
_KINDS = {kind.verb: kind for mode in MODES.values() for kind in mode.actions}
_LONGEST_NUMBER = 9


def usage(kind: type[Action]) -> str:
    """How an action of that kind is written: ``place ISLAND CELL``."""
    return " ".join([kind.verb, *(field.name.upper() for field in fields(kind))])


def parse_action(text: str, mode: Mode) -> Action:
    """The action whose ``str`` this is, in either case."""
    verb, *words = text.lower().split() or [""]
    own = {kind.verb: kind for kind in mode.actions}
    if not (kind := own.get(verb) or _KINDS.get(verb)):
        raise NotationError(
            f"{quoted(text)} is not an action", remedy=f"the actions are {listed(own)}"
        )
    if len(words) != len(fields(kind)):
        raise NotationError(f"{quoted(text)} is not an action", remedy=f"write {usage(kind)!r}")
    try:
        return kind(*map(_number_or_word, words))
    except IllegalMoveError:
        raise
    except ValueError as error:  # a converter's or a validator's
        raise NotationError(f"{quoted(text)} is not an action: {error.args[0]}") from None


def _number_or_word(word: str) -> int | str:
    return int(word) if word.isdecimal() and len(word) <= _LONGEST_NUMBER else word

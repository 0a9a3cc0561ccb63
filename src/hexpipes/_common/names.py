"""Which names of players can be told apart, in a game and in a scorebook."""

import re
import unicodedata
from collections.abc import Iterable

from hexpipes._common.wording import quoted
from hexpipes.errors import RulesError

MAX_NAME_LENGTH = 1_000

# Chats and web pages leave these in copied text.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


def folded(name: str) -> str:
    """What all spellings of a name share, whatever their case, outer spaces and Unicode form."""
    lower = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).casefold()
    return unicodedata.normalize("NFKC", lower).strip()


def check_player_names(names: Iterable[str]) -> None:
    """Raise unless a scorebook could keep a game of these players."""
    spellings: dict[str, str] = {}
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            raise RulesError(
                f"a player's name may have {MAX_NAME_LENGTH:,} characters, not {len(name):,}",
                remedy="give a shorter one",
            )
        if not (key := folded(name)):
            raise RulesError(f"the name {quoted(name)} is blank", remedy="give each player a name")
        if key in spellings:
            raise RulesError(
                f"{quoted(spellings[key])} and {quoted(name)} count as the same name",
                remedy="give each player a different one",
            )
        spellings[key] = name

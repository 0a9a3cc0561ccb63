"""Seating the players and shuffling, the same in both games."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import TypeVar

from hexpipes._common.checks import at_most, whole_number
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import IllegalMoveError, Reason, RulesError

T = TypeVar("T")

MAX_PLAYERS = 1_000
_MAX_SEED = 2**256


def player_names(players: int | Iterable[str]) -> tuple[str, ...]:
    """Distinct names in seat order. A count names the players "1", "2", ..."""
    if not isinstance(players, Iterable):
        count = whole_number(players, "the number of players", 1, MAX_PLAYERS)
        return tuple([str(seat + 1) for seat in range(count)])
    names = at_most(MAX_PLAYERS, players, "players")
    if not names:
        raise RulesError("there must be at least one player")
    for name in names:
        if not isinstance(name, str):
            raise RulesError(f"a player's name must be text, not {quoted(name)}")
    name, uses = Counter(names).most_common(1)[0]
    if uses > 1:
        raise RulesError(
            f"{uses} players are named {quoted(name)}", remedy="give each a different name"
        )
    return names


def seat_of(player: str | None, players: Sequence[str]) -> int:
    """The player's place among the names. In a solo game the name may be left out."""
    if player is None and len(players) == 1:
        return 0
    if player in players:
        return players.index(player)
    problem = "say which player" if player is None else f"nobody is named {quoted(player)}"
    raise IllegalMoveError(
        f"{problem}", Reason.UNKNOWN_PLAYER, remedy=f"the players are {listed(map(repr, players))}"
    )


def checked_seed(seed: int | str) -> int:
    """The seed as a plain ``int``. Text gives the same one on every machine."""
    if isinstance(seed, str):
        name = unicodedata.normalize("NFC", seed.strip())
        if not re.fullmatch(r"[+-]?[0-9]{1,77}", name):  # "7" from a form or a chat is the seed 7
            return int.from_bytes(sha256(name.encode(errors="surrogatepass")).digest())
        seed = int(name)
    return whole_number(seed, "a seed that is not text", -_MAX_SEED, _MAX_SEED)


def random_source(seed: int | str | None) -> Random:
    """A private random stream; without a seed, a different one each time."""
    if seed is None:
        return Random()
    seed = checked_seed(seed)
    return Random(seed if seed >= 0 else str(seed))  # Random would drop a number's sign


def shuffled(items: Iterable[T], source: Random) -> list[T]:
    """The items in random order."""
    # Python promises to keep the output of random(), but not that of shuffle().
    draw = source.random
    return sorted(items, key=lambda _: draw())

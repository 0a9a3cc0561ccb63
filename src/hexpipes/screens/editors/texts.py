"""The state of an editor, and its draft: nothing but what was typed."""

from collections.abc import Mapping, Sequence

from attrs import Factory, evolve, frozen

from hexpipes._common import envelope
from hexpipes._common.wording import listed
from hexpipes.screens.screen import RefusedError
from hexpipes.tiles import Symbol

DRAFT_FORMAT, DRAFT_VERSION = "hexpipes.draft", 1


@frozen
class Texts:
    """All that has been entered. The editor of one board has one round, and one seat in it."""

    #: For each round, each seat's text.
    rounds: tuple[tuple[str, ...], ...]
    #: Which of them is shown.
    round: int = 0
    seat: int = 0
    #: By a tile's numbers, the symbols of a table's texts that have since been replaced.
    box: Mapping[str, Symbol] = Factory(dict)

    @property
    def text(self) -> str:
        """The text that is shown."""
        return self.rounds[self.round][self.seat]

    def with_text(self, text: str, round: int | None = None, seat: int | None = None) -> "Texts":
        """With another text there. By default, in place of the one that is shown."""
        rounds = [list(texts) for texts in self.rounds]
        rounds[self.round if round is None else round][self.seat if seat is None else seat] = text
        return evolve(self, rounds=tuple(map(tuple, rounds)))


def to_draft(texts: Texts, players: Sequence[str]) -> str:
    """The texts as JSON."""
    box = {tile: symbol.value for tile, symbol in texts.box.items()}
    body = {"players": players, "rounds": texts.rounds, "box": box}
    return envelope.dump(DRAFT_FORMAT, DRAFT_VERSION, body)


def from_draft(draft: str, players: Sequence[str]) -> Texts:
    """A draft's texts for those players: by name where the name is the same, and else by seat."""
    record = envelope.load(draft, DRAFT_FORMAT, DRAFT_VERSION)
    names = envelope.list_field(record, "players", str)
    if len(names) > len(players):
        raise RefusedError(f"those boards are {listed(names)}'s, and this table has fewer players")
    unmatched = (name for name in names if name not in players)
    owners = [player if player in names else next(unmatched, None) for player in players]
    rounds = []
    for texts in envelope.list_field(record, "rounds", list):
        by_name = dict(zip(names, texts, strict=True))
        rounds.append(tuple("" if name is None else str(by_name[name]) for name in owners))
    box = {tile: Symbol(symbol) for tile, symbol in envelope.field(record, "box", dict).items()}
    return Texts(tuple(rounds), round=len(rounds) - 1, box=box)

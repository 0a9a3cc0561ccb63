"""An editor's texts as JSON."""

from collections.abc import Sequence

from hexpipes._common import envelope
from hexpipes._common.wording import counted, listed
from hexpipes.screens.editors.columns import ColumnReader
from hexpipes.screens.editors.first_drafts import columns_of
from hexpipes.screens.editors.texts import Columns, Texts
from hexpipes.screens.screen import RefusedError
from hexpipes.tiles import Symbol

DRAFT_FORMAT, DRAFT_VERSION = "hexpipes.draft", 2


def to_draft(texts: Texts, players: Sequence[str]) -> str:
    """The draft of those players' texts."""
    box = {tile: symbol.value for tile, symbol in texts.box.items()}
    body = {"players": players, "rounds": texts.rounds, "box": box}
    return envelope.dump(DRAFT_FORMAT, DRAFT_VERSION, body)


def from_draft(draft: str, players: Sequence[str], reader: ColumnReader) -> Texts:
    """A draft's texts for those players: by name where the name is the same, and else by seat."""
    record = envelope.load(draft, DRAFT_FORMAT, DRAFT_VERSION)
    names = envelope.list_field(record, "players", str)
    if len(names) > len(players):
        raise RefusedError(f"those boards are {listed(names)}'s, and this table has fewer players")
    unmatched = (name for name in names if name not in players)
    owners = [player if player in names else next(unmatched, None) for player in players]
    rounds = []
    for saved in envelope.list_field(record, "rounds", list):
        boards = (_board(each, record["version"], reader) for each in saved)
        by_name = dict(zip(names, boards, strict=True))
        rounds.append(tuple(reader.blank if name is None else by_name[name] for name in owners))
    box = {tile: Symbol(symbol) for tile, symbol in envelope.field(record, "box", dict).items()}
    return Texts(tuple(rounds), round=len(rounds) - 1, box=box)


def _board(saved: object, version: int, reader: ColumnReader) -> Columns:
    if version == 1:
        return columns_of(str(saved), reader)
    texts = tuple(map(str, envelope.expect(saved, list, "each board")))
    if len(texts) != len(reader.columns):
        found, wanted = counted(len(texts), "column"), len(reader.columns)
        raise RefusedError(f"that draft's board has {found} to fill, and this one has {wanted}")
    return texts

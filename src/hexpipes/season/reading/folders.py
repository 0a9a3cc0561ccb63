"""A folder is its files' games in order, and its files that name nobody share their games."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from hexpipes._common.files import checked_path
from hexpipes._common.names import folded
from hexpipes._common.wording import counted, listed, printable, quoted
from hexpipes.errors import NotationError
from hexpipes.results import draw_of
from hexpipes.season.reading.games import rounds_of
from hexpipes.season.reading.sheet import Entry, Options, Sheet, check_limit, joined, naming_players
from hexpipes.season.reading.vocabulary import is_number, is_occasion, role_of
from hexpipes.season.results import Round

MAX_FILES = 20_000

_ENDINGS = {
    "",
    ".txt",
    ".text",
    ".csv",
    ".tsv",
    ".tab",
    ".md",
    ".json",
    ".jsonl",
    ".ndjson",
    ".xlsx",
}
# Nobody expects these to count, so they are passed over without a note.
_OTHER_ENDINGS = {".png", ".jpg", ".jpeg", ".gif", ".heic", ".webp", ".svg", ".html", ".pdf"}
_OTHER_ENDINGS |= {".ini", ".db", ".py", ".pyc", ".ipynb"}
_COPY_MARK = re.compile(r"[ _-]*(?:\(|copy|kopie|másolat|copie).*")


def files_in(paths: Iterable[str | os.PathLike[str]], notes: list[str]) -> list[Path]:
    """The files, and those in the folders and below. Each comes once."""
    files: dict[str, Path] = {}
    for path in map(checked_path, paths):
        for file in _files_below(path, notes) if path.is_dir() else [path]:
            files.setdefault(os.path.realpath(file), file)
            check_limit(len(files), MAX_FILES, "files")
    return list(files.values())


def _files_below(folder: Path, notes: list[str]) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=_natural_order):
        ending = _ending(path).lower()
        if path.name.startswith((".", "~$", "__")) or path.name.endswith("~"):
            continue  # It is hidden, or an editor's lock or backup.
        if path.is_dir() and not path.is_symlink():
            yield from _files_below(path, notes)
        elif path.is_file() and ending in _ENDINGS:
            yield path
        elif ending not in _OTHER_ENDINGS:
            notes.append(
                f"{printable(str(path))} was left out: it is not text, CSV, JSON or .xlsx."
            )


def _ending(path: Path) -> str:
    """The end of a name such as ``5.1.2026`` tells no kind of file."""
    return "" if path.suffix[1:].isdecimal() else path.suffix


def _stem(path: Path) -> str:
    return path.name.removesuffix(_ending(path)).strip()


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """``game 2`` comes before ``game 10``."""
    parts = re.split(r"(\d+)", _stem(path).casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name


def rounds_in(sheets: Mapping[Path, Sheet], options: Options, notes: list[str]) -> list[Round]:
    """The games of all the files."""
    sheets = {path: sheet for path, sheet in sheets.items() if sheet.entries}
    _check_no_file_is_a_copy(sheets)
    _check_owners(sheets, options)
    groups: defaultdict[Path, list[Entry]] = defaultdict(list)
    for path, sheet in sheets.items():
        group, player, label = _place_of(path, sheet, options)
        for entry in sheet.entries:
            entry.where = joined(printable(str(path)), entry.where)
            entry.label = (
                joined(label, entry.label) if sheet.is_saved_game else entry.label or label
            )
            entry.player = entry.player or player
            entry.section, entry.game = (entry.section, entry.game) if group == path else (0, None)
        groups[group] += sheet.entries
    rounds = {path: rounds_of(entries, options, notes) for path, entries in groups.items()}
    exports = [path for path, sheet in sheets.items() if sheet.book_rules]
    _drop_copies(rounds, exports if len(rounds) > 1 else [], notes)
    return [each for own in rounds.values() for each in own]


def _only_player(sheet: Sheet) -> str | None:
    """The folded name of the one player whom a typed file is about, or ``""`` if it has none."""
    names = {folded(entry.player) for entry in sheet.entries}
    return names.pop() if len(names) == 1 and sheet.entries[0].rules is None else None


def _names_a_game(path: Path) -> bool:
    return is_occasion(_stem(path)) or is_number(_stem(path))


def _place_of(path: Path, sheet: Sheet, options: Options) -> tuple[Path, str, str]:
    """The file or folder whose games the file shares, and the name and label that it lacks."""
    player, stem, folder = _only_player(sheet), _stem(path), path.resolve().parent
    if player in ("", folded(folder.name)) and folded(folder.name) in options.players:
        return folder.parent, folder.name, stem
    has_labels = bool(sheet.entries[0].label)
    if player is None or _names_a_game(path) or not (player in ("", folded(stem)) or has_labels):
        return path, "", stem
    return folder, stem, folder.name


def _check_no_file_is_a_copy(sheets: Mapping[Path, Sheet]) -> None:
    """Raise for such as ``club.csv`` beside ``club.xlsx``, if most of their results agree."""
    firsts: dict[tuple[Path, str], Path] = {}
    for path in (path for path, sheet in sheets.items() if sheet.book_rules is None):
        first = firsts.setdefault((path.parent, _COPY_MARK.sub("", folded(_stem(path)))), path)
        if first != path:
            one, other = (
                {
                    (folded(entry.player), str(entry.board), entry.total)
                    for entry in sheets[own].entries
                }
                for own in (first, path)
            )
            if 2 * len(one & other) > min(len(one), len(other)):
                files = listed(quoted(str(own), 200) for own in (first, path))
                raise NotationError(
                    f"{files} hold the same results", remedy="move one of them away"
                )


def _check_owners(sheets: Mapping[Path, Sheet], options: Options) -> None:
    """Raise if files of one player each may be of one game, and nothing says whether they are."""
    doubtful: defaultdict[object, list[Path]] = defaultdict(list)
    for path, sheet in sheets.items():
        player, stem, folder = _only_player(sheet), _stem(path), path.resolve().parent
        if player is None or folded(folder.name) in options.players:
            continue
        if player in ("", folded(folder.name)) and (_names_a_game(path) or role_of(stem)):
            doubtful[folder.parent, folded(stem)].append(path)
        elif not (_names_a_game(path) or sheet.entries[0].label):
            doubtful[folder].append(path)
    for key, paths in doubtful.items():
        files = listed((quoted(str(path), 200) for path in paths), 4)
        if isinstance(key, tuple) and len(paths) > 1:
            folders = naming_players([path.resolve().parent.name for path in paths])
            raise NotationError(
                f"{files} do not say whose they are",
                remedy=f"if each folder is a player's, pass {folders}; if not, put a name in each",
            )
        is_clear = all(_only_player(sheets[path]) in ("", folded(_stem(path))) for path in paths)
        if len(paths) > 1 and not is_clear:
            raise NotationError(
                f"{files} hold one player each, and may be of one game or of several",
                remedy="name each file after its player and put # before any title in it, or name "
                "it after its date",
            )


def _drop_copies(rounds: dict[Path, list[Round]], exports: list[Path], notes: list[str]) -> None:
    """Take out the games that a scorebook wrote out, and that another file has too."""
    if not exports:
        return
    others = [each for path, own in rounds.items() if path not in exports for each in own]
    seen = {mark for each in others for mark in _marks(each)}
    labels = {folded(each.label) for each in others}
    for path in exports:
        name, kept = printable(str(path)), [r for r in rounds[path] if seen.isdisjoint(_marks(r))]
        if copies := len(rounds[path]) - len(kept):
            games = counted(copies, "game")
            notes.append(f"{name} repeats {games} of other files, which counted only once.")
        if shared := [quoted(each.label) for each in kept if folded(each.label) in labels]:
            notes.append(
                f"{name} and another file give different results for {listed(shared, 6)}, and "
                "both were counted."
            )
        seen.update(mark for each in kept for mark in _marks(each))
        labels.update(folded(each.label) for each in kept)
        rounds[path] = kept


def _marks(game: Round) -> Iterator[object]:
    """What a copy of the game shares with it: all its totals, or any one player's tiles."""
    label = folded(re.sub(r" \(\d+\)$", "", game.label))
    if not any(result.board for result in game.results):
        yield label, frozenset((folded(result.player), result.written) for result in game.results)
    for result in game.results:
        if result.board:
            yield label, folded(result.player), draw_of(result.board)

"""The files of a season, and how their games fit together."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from hexpipes._common.files import checked_path
from hexpipes._common.wording import counted, listed, printable, quoted
from hexpipes.board import Board
from hexpipes.errors import NotationError
from hexpipes.notation.free_text import NoResultsError
from hexpipes.notation.headings import is_game_label
from hexpipes.notation.reader import Reader
from hexpipes.notation.text_files import read_file
from hexpipes.results import draw_of
from hexpipes.scoresheet import (
    Result,
    Round,
    Sheet,
    blamed,
    check_size,
    folded,
    is_one_table,
    sorted_into_rounds,
)

MAX_FILES = 20_000

_BARE_ROUND = re.compile(r"(?:round|game)? ?\d{1,2}", re.IGNORECASE)
_TEXT_ENDINGS = {"", ".txt", ".text", ".csv", ".tsv", ".tab", ".md", ".json", ".jsonl", ".ndjson"}
# Nobody expects these to count, so they are passed over without a remark.
_OTHER_ENDINGS = {".png", ".jpg", ".jpeg", ".gif", ".heic", ".webp", ".svg", ".html", ".pdf"}
_OTHER_ENDINGS |= {".ini", ".db", ".py", ".pyc", ".ipynb"}


class File(NamedTuple):
    """A file to read."""

    path: Path
    #: Whether it was found in a folder, and so may turn out to be something else.
    is_found: bool


class Source(NamedTuple):
    """A file that has been read."""

    path: Path
    sheet: Sheet


def files_in(paths: Iterable[str | os.PathLike[str]], remarks: list[str]) -> list[File]:
    """The files, and those of text in the folders and below. Each comes once."""
    files: dict[str, File] = {}
    for path in map(checked_path, paths):
        found = _text_files(path, remarks) if path.is_dir() else [File(path, is_found=False)]
        for file in found:
            files.setdefault(os.path.realpath(file.path), file)
            if len(files) > MAX_FILES:
                raise NotationError(f"too many files: the limit is {MAX_FILES:,}")
    return list(files.values())


def _text_files(folder: Path, remarks: list[str]) -> Iterator[File]:
    for path in sorted(folder.iterdir(), key=_natural_order):
        ending = _ending(path).lower()
        if path.name.startswith((".", "~$", "__")) or path.name.endswith("~"):
            continue  # hidden, or an editor's lock or backup
        if path.is_dir() and not path.is_symlink():
            yield from _text_files(path, remarks)
        elif path.is_file() and ending in _TEXT_ENDINGS:
            yield File(path, is_found=True)
        elif ending not in _OTHER_ENDINGS:
            remarks.append(f"{printable(str(path))} was left out: it is not text, CSV or JSON.")


def _ending(path: Path) -> str:
    """The end of a name such as ``5.1.2026`` tells no kind of file."""
    return "" if path.suffix[1:].isdecimal() else path.suffix


def _stem(path: Path) -> str:
    return path.name.removesuffix(_ending(path)).strip()


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """``game 2`` comes before ``game 10``."""
    parts = re.split(r"(\d+)", _stem(path).casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name


def read_files(
    files: Sequence[File], reader: Reader, encoding: str | None, remarks: list[str]
) -> list[Source]:
    """What each file holds."""
    sources, size = [], 0
    for path, is_found in files:
        name = printable(str(path))
        try:
            with blamed(name):
                sheet = reader.text(read_file(path, encoding))
        except NoResultsError:
            if not is_found:
                raise
            remarks.append(f"{name} was left out: it has no tiles and no table.")
            continue
        size += len(sheet.results)
        check_size(size)
        remarks += (f"{name}: {remark}" for remark in sheet.remarks)
        sheet.results = [
            evolve(result, where=f"{name}, {result.where}" if result.where else name)
            for result in sheet.results
        ]
        sources.append(Source(path, sheet))
    return sources


def misread_names(sources: Sequence[Source], encoding: str) -> Iterator[str]:
    """A sentence on each name that is another's UTF-8, read in that encoding."""
    paths = {result.player: path for path, sheet in sources for result in sheet.results}
    for name in paths:
        garbled = name.encode(errors="replace").decode(encoding, errors="replace")
        if garbled != name and garbled in paths:
            yield (
                f"{printable(str(paths[garbled]))} seems to be UTF-8, so {quoted(name)} was read "
                f"as another player, {quoted(garbled)}. Save every file as UTF-8, and give no "
                "encoding."
            )


def rounds_in(sources: Sequence[Source], remarks: list[str]) -> list[Round]:
    """The games of all the files. Only files that each hold one player's boards share games."""
    sources = [source for source in sources if source.sheet.results]
    known_names = {
        folded(result.player)
        for source in sources
        if len(sources) == 1 or not source.sheet.is_titled
        for result in source.sheet.results
    }
    shared_draws = _draws_in_several_players_files(sources)
    # Each file's results stand alone, but those of the players' files in one folder go together.
    groups: defaultdict[Path, list[Result]] = defaultdict(list)
    exports = {source.path for source in sources if source.sheet.is_export}
    filed = _in_players_folders(sources)
    remarks += _remarks_on_namesakes([source for source in sources if source.path not in filed])
    for source in sorted(filed.values(), key=lambda source: _natural_order(source.path)):
        folder = source.path.absolute().parent
        groups[folder.parent.resolve()] += (
            evolve(result, player=result.player or folder.name, game_id=0)
            for result in _labelled_by_file(source)
        )
    for source in sources:
        if source.path in filed:
            continue
        if player := _owner(source, known_names, shared_draws):
            folder = source.path.resolve().parent
            groups[folder] += (
                evolve(result, player=player, label=result.label or folder.name, game_id=0)
                for result in source.sheet.results
            )
        else:
            groups[source.path] = _labelled_by_file(source)
    rounds = {path: sorted_into_rounds(results, remarks) for path, results in groups.items()}
    kept = _without_copies(rounds, exports, remarks)
    return [each for own in kept.values() for each in own]


def _remarks_on_namesakes(sources: Sequence[Source]) -> Iterator[str]:
    """Files such as ``ann/scores.csv`` and ``bob/scores.csv`` may well be two players'."""
    firsts: dict[tuple[str, str], Path] = {}
    for path, sheet in sources:
        labels = {folded(result.label) for result in sheet.results if not result.player}
        if re.search(r"\d", path.absolute().parent.name):  # an evening's folder
            continue
        others = {firsts.setdefault((folded(_stem(path)), label), path) for label in labels}
        if other := min(others - {path}, default=None):
            yield (
                f"{printable(str(other))} and {printable(str(path))} name nobody, and were taken "
                "for one player's. If they are not, name each file after its player."
            )


def _in_players_folders(sources: Sequence[Source]) -> dict[Path, Source]:
    """The files such as ``ann/week 1.txt``, where ``bob/week 1.txt`` has the same tiles."""
    candidates: list[tuple[Path, Source]] = []
    boards: defaultdict[tuple[Path, str, tuple[str, ...]], dict[Path, Board]] = defaultdict(dict)
    for source in sources:
        folder, stem = source.path.absolute().parent, folded(_stem(source.path))
        names = {folded(result.player) for result in source.sheet.results}
        is_numbered = re.search(r"\d", stem) and not re.search(r"\d", folder.name)
        if is_numbered and names in ({""}, {folded(folder.name)}):
            candidates.append((folder.parent, source))
            if board := source.sheet.results[0].board:
                boards[folder.parent, stem, draw_of(board)][folder] = board
    seasons = {season for (season, *_), own in boards.items() if len(set(own.values())) > 1}
    return {source.path: source for season, source in candidates if season in seasons}


def _draws_in_several_players_files(sources: Sequence[Source]) -> set[tuple[str, ...]]:
    """The lots of tiles that different players have, each in a file with that one board."""
    players: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for source in sources:
        first, *others = source.sheet.results
        if first.board and not others:
            players[draw_of(first.board)].add(folded(first.player))
    return {draw for draw, names in players.items() if len(names) > 1}


def _owner(source: Source, known_names: set[str], shared_draws: set[tuple[str, ...]]) -> str:
    """The player whose file this is, or nothing if it is an evening's or a season's."""
    sheet, stem = source.sheet, _stem(source.path)
    first = sheet.results[0]
    name = folded(first.player)
    is_solo = all(folded(result.player) == name for result in sheet.results)
    if sheet.is_saved or sheet.is_export or not is_solo:
        return ""
    # Files are often titled alike, so a title is a name only if it is one elsewhere.
    is_named = name and (not sheet.is_titled or name in known_names)
    if is_named:
        # In "jan12.csv", round 1 is that evening's own, and not one that other files share.
        is_an_evening = re.search(r"\d", stem) and _BARE_ROUND.fullmatch(first.label)
        has_labels = first.label and not (sheet.is_titled or is_an_evening)
        has_company = first.board and draw_of(first.board) in shared_draws
        return first.player if name == folded(stem) or has_labels or has_company else ""
    if is_game_label(stem) or is_one_table(sheet.results):
        return ""
    return stem


def _labelled_by_file(source: Source) -> list[Result]:
    stem = _stem(source.path)

    def label_for(result: Result) -> str:
        if source.sheet.is_saved and result.label:
            return f"{stem}, {result.label}"
        return result.label or stem

    return [evolve(result, label=label_for(result)) for result in source.sheet.results]


def _without_copies(
    rounds: dict[Path, list[Round]], exports: set[Path], remarks: list[str]
) -> dict[Path, list[Round]]:
    """The games, but for those that a scorebook wrote out and that another file has too."""
    if not exports or len(rounds) == 1:
        return rounds
    kept = {path: own for path, own in rounds.items() if path not in exports}
    seen = {mark for own in kept.values() for each in own for mark in _marks(each)}
    labels = {folded(each.label) for own in kept.values() for each in own}
    for path in [path for path in rounds if path in exports]:
        name = printable(str(path))
        kept[path] = [each for each in rounds[path] if seen.isdisjoint(_marks(each))]
        if copies := len(rounds[path]) - len(kept[path]):
            games = counted(copies, "game")
            remarks.append(f"{name} repeats {games} of other files, which counted only once.")
        if shared := [quoted(each.label) for each in kept[path] if folded(each.label) in labels]:
            remarks.append(
                f"{name} and another file give different results for {listed(shared, 6)}, and "
                "both were counted."
            )
        seen.update(mark for each in kept[path] for mark in _marks(each))
        labels.update(folded(each.label) for each in kept[path])
    return {path: kept[path] for path in rounds}


def _marks(game: Round) -> Iterator[object]:
    """What a copy of the game shares with it: all its totals, or any one player's tiles."""
    label = folded(re.sub(r" \(\d+\)$", "", game.label))
    if not any(result.board for result in game.results):
        yield label, frozenset((folded(result.player), result.written) for result in game.results)
    for result in game.results:
        if result.board:
            yield label, folded(result.player), draw_of(result.board)

"""What a source says of each player's game, and sorting those results into scored games."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from attrs import Factory, define, evolve, frozen

from hexpipes._common.wording import counted, listed, printable, quoted
from hexpipes.board import Board
from hexpipes.errors import HexpipesError, NotationError, RulesError, prefixed
from hexpipes.geometry import Cell
from hexpipes.results import Score, Standings, draw_of, standings_of, tile_differences
from hexpipes.rules import Rules, check_players, check_symbols
from hexpipes.scoring import Award
from hexpipes.scoring.award import Points

MAX_RESULTS = 100_000
MAX_NAME_LENGTH = 1_000

# Chats and web pages leave these in copied text.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


@frozen
class Result:
    """One player's part in one game: a board, a written total, or both."""

    #: Its place in the source, such as ``line 3``.
    where: str
    #: Of the game. This and the player are empty where the source gives none.
    label: str
    player: str
    rules: Rules
    board: Board | None = None
    written: Points | None = None
    #: The filled cells in the order of the source, if it names them.
    moves: tuple[Cell, ...] | None = None
    #: Tells apart games that share a label, where the source gives each a row or a column.
    game_id: int = 0


class Round(NamedTuple):
    """The results of one game, before they are scored."""

    label: str
    results: list[Result]


@define
class Sheet:
    """All that one text holds."""

    results: list[Result] = Factory(list)
    #: A sentence on each thing that was left out, or that is in doubt.
    remarks: list[str] = Factory(list)
    #: By their lines, the comments and the chatter, which may yet hold a result.
    passed_over: dict[int, str] = Factory(dict)
    #: Whether its only name is a line above its only board, which may as well be a title.
    is_titled: bool = False
    #: Whether it is a saved game or match.
    is_saved: bool = False
    #: Whether a scorebook wrote it.
    is_export: bool = False

    def add(self, result: Result) -> None:
        """Take one more result, within the limit."""
        check_size(len(self.results) + 1)
        check_names(result.where, result.label, result.player)
        self.results.append(result)

    def add_game(self, results: Iterable[Result]) -> None:
        """Take results that make one game, whatever other results share their label."""
        game_id = len(self.results) + 1
        for result in results:
            self.add(evolve(result, game_id=game_id))


def check_size(results: int) -> None:
    """Raise if one scorebook cannot hold so many."""
    if results > MAX_RESULTS:
        raise NotationError(f"too many boards and totals: the limit is {MAX_RESULTS:,}")


def check_names(where: str, *names: str) -> None:
    """Raise if a name or a label is too long."""
    if max(map(len, names)) > MAX_NAME_LENGTH:
        with blamed(where):
            raise NotationError(f"a name or a label may have {MAX_NAME_LENGTH:,} characters")


def folded(name: str) -> str:
    """What all spellings of a name share, whatever their case, outer spaces and Unicode form."""
    lower = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).casefold()
    return unicodedata.normalize("NFKC", lower).strip()


@contextmanager
def blamed(*places: str) -> Iterator[None]:
    """Put those of the places that are not empty before the message of any error."""
    try:
        yield
    except HexpipesError as error:
        context = ", ".join(printable(place[:200]) for place in places if place)
        raise (prefixed(f"{context}: ", error) if context else error) from None


def sorted_into_rounds(results: Iterable[Result], remarks: list[str]) -> list[Round]:
    """The games in the order of their first results. Any doubt is added to the remarks."""
    ordered = list(results)
    by_label: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for place, result in enumerate(ordered):
        by_label[folded(result.label), result.game_id].append(place)
    unlabelled = [result for result in ordered if not result.label]
    if 0 < len(unlabelled) < len(ordered):
        remarks.append(
            f"No game's label stands beside or above {printable(unlabelled[0].where)}, so that "
            "is a game of its own."
        )
    games: list[list[int]] = []
    for places in by_label.values():
        named = _with_names([ordered[place] for place in places])
        for place, result in zip(places, named, strict=True):
            ordered[place] = result
        games += ([places[n] for n in sorted(game)] for game in _games_among(named, remarks))
    return [Round(ordered[game[0]].label, [ordered[n] for n in game]) for game in sorted(games)]


def remarks_on_copies(rounds: Sequence[Round]) -> Iterator[str]:
    """A sentence on games that repeat others, and one on second games of a lone player."""
    firsts: dict[object, Round] = {}
    labels: set[str] = set()
    everyone = {folded(result.player) for game in rounds for result in game.results}
    repeats, lone = [], []
    for game in rounds:
        label, (first, *others) = folded(game.label), game.results
        outcomes = frozenset((folded(r.player), r.board or r.written) for r in game.results)
        # A lone total comes again by chance, so it is a repeat only under the same label.
        key = outcomes, "" if others or first.board else label or first.where
        if (original := firsts.setdefault(key, game)) is not game:
            repeats.append(f"{_place_of(game)} repeats {_place_of(original)}")
        elif not others and label in labels and len(everyone) > 1:
            lone.append(f"{printable(first.player)} on {_place_of(game)}")
        labels.add(label)
    if repeats:
        yield (
            f"The same results were counted twice: {listed(repeats, 5)}. Remove a game if it is "
            "a copy."
        )
    if lone:
        yield (
            f"A second result was counted as a game won alone: {listed(lone, 5)}. Remove one of "
            "the two if it is a copy or a correction."
        )


def _place_of(game: Round) -> str:
    where = game.results[0].where
    label = quoted(game.label) if game.label and game.label != where else ""
    return f"{printable(where)} ({label})" if where and label else printable(where) or label


def is_one_table(results: Sequence[Result]) -> bool:
    """Whether there are several results, all of them boards with the same tiles."""
    draws = {result.board and draw_of(result.board) for result in results}
    return len(results) > 1 and len(draws) == 1 and None not in draws


def _with_names(results: list[Result]) -> list[Result]:
    """Nameless boards with the same tiles are a table's. Any others are one player's games."""
    if all(result.player for result in results):
        return results
    is_table = is_one_table(results)
    return [
        evolve(result, player=result.player or f"player {seat if is_table else 1}")
        for seat, result in enumerate(results, 1)
    ]


def _games_among(results: list[Result], remarks: list[str]) -> list[list[int]]:
    """For each game under one label, the indexes of its results.

    A player's second result belongs to a second game. If a player missed some of the games,
    their tiles tell which they played.
    """
    by_player: defaultdict[str, list[int]] = defaultdict(list)
    for index, result in enumerate(results):
        by_player[folded(result.player)].append(index)
    ever_present = max(by_player.values(), key=len)
    games: list[list[int]] = [[] for _ in ever_present]
    games_by_draw: defaultdict[object, list[int]] = defaultdict(list)
    if any(len(own) < len(games) for own in by_player.values()):
        for game, index in enumerate(ever_present):
            if board := results[index].board:
                games_by_draw[draw_of(board)].append(game)
    for own in by_player.values():
        played: Sequence[int] = range(len(own))
        if len(own) < len(games):
            theirs = [results[index] for index in own]
            if (matched := _games_with_the_same_tiles(theirs, games_by_draw)) is not None:
                played = matched
            else:
                remarks.append(_doubt_about(theirs, len(games)))
        for game, index in zip(played, own, strict=True):
            games[game].append(index)
    return games


def _games_with_the_same_tiles(
    results: list[Result], games_by_draw: dict[object, list[int]]
) -> list[int] | None:
    unused: dict[object, Iterator[int]] = {}
    games = []
    for result in results:
        draw = result.board and draw_of(result.board)
        game = next(unused.setdefault(draw, iter(games_by_draw.get(draw, ()))), None)
        if game is None:
            return None
        games.append(game)
    return games


def _doubt_about(results: list[Result], games: int) -> str:
    first = results[0]
    under = f"labelled {quoted(first.label)}" if first.label else "without a label"
    return (
        f"{printable(first.player)} has {counted(len(results), 'result')} for the {games:,} games "
        f"{under}, and was counted from the first on. Give each game a label of its own."
    )


def scored(results: Sequence[Result]) -> Standings:
    """The standings of one game, with a note on each sign of a slip."""
    rules = results[0].rules
    boards = {result.player: result.board for result in results if result.board}
    for result in results:
        if result.rules is not rules and result.rules != rules:
            raise RulesError(f"{result.where} has other rules than the rest of its game")
        _check_can_be_scored(result, len(boards))
    scores: dict[str, Score] = dict(standings_of(boards, rules)) if boards else {}
    notes = [*tile_differences(boards)] if len(boards) > 1 else []
    for result in results:
        name, written = result.player, result.written
        if written is None:
            continue
        if result.board is None:
            scores[name] = Score((Award("written total", written, ()),), None, rules)
        elif written != scores[name].total:
            notes.append(
                f"{printable(name)}'s total is written as {written}, but the board gives "
                f"{scores[name].total}."
            )
    return Standings({result.player: scores[result.player] for result in results}, tuple(notes))


def _check_can_be_scored(result: Result, boards_in_game: int) -> None:
    rules = result.rules
    if not (boards_in_game and (rules.table_rules or rules.needs_symbols)):
        return
    with blamed(result.where, result.player):
        if result.board:
            check_symbols(rules, result.board.tiles)
            check_players(rules, boards_in_game)
        elif rules.table_rules:
            raise RulesError(
                f"{rules.table_rules[0]!r} compares the players' boards, and this is only a total; "
                "give everyone's board, or everyone's total alone"
            )


def unfinished_notes(results: Sequence[Result]) -> Iterator[str]:
    """A sentence for each board that has an empty cell."""
    for result in results:
        if (board := result.board) and not board.is_full:
            cells = listed(map(board.shape.name, board.empty_cells), 6)
            yield f"{printable(result.player)}'s board is unfinished: no tile on {cells}."

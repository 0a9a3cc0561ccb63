"""Gathering entries into games, and reading their boards and totals."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise

from hexpipes._common.blame import located
from hexpipes._common.names import MAX_NAME_LENGTH, folded
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import HexpipesError, NotationError
from hexpipes.notation.boards import board_reader
from hexpipes.results import draw_of
from hexpipes.season.reading.fields import SPREADSHEET_ERROR, UNSAVED, total_of
from hexpipes.season.reading.sheet import Entry, Options
from hexpipes.season.reading.vocabulary import is_occasion, mentions_a_sum, words_in
from hexpipes.season.results import Result, Round, is_impossible, notes_on_totals

NOBODY = "player 1"


def rounds_of(entries: Sequence[Entry], options: Options, notes: list[str]) -> list[Round]:
    """The games that were played, in the order of their first entries."""
    _check_texts(entries, options)
    rounds, unplayed = [], []
    strangers: dict[str, None] = {}
    for game in _gathered(entries):
        results = []
        for entry in game:
            if options.players and folded(entry.player) not in options.players:
                strangers[quoted(entry.player or NOBODY)] = None
            elif entry.board or entry.total:
                results.append(result_of(entry, options))
        is_typed = game[0].rules is None
        if is_typed and results and all(each.written == 0 and not each.board for each in results):
            unplayed.append(game[0].where)
        elif results:
            rounds.append(Round(game[0].label, results))
            notes += notes_on_totals(rounds[-1]) if is_typed else ()
    if entries and entries[0].line:
        _check_no_game_is_split(rounds)
    if unplayed:
        notes.append(f"Games of only zeros were left out: {listed(unplayed, 10)}.")
    if strangers:
        notes.append(f"The results of {listed(strangers)} were left out.")
    return rounds


def result_of(entry: Entry, options: Options) -> Result:
    """The entry with its board and its total read."""
    reader = options.boards if entry.rules is None else board_reader(entry.rules)
    board, named, rules = entry.board or None, None, reader.rules
    try:
        for field in entry.total, entry.board if isinstance(entry.board, str) else "":
            check_has_value(field)
        if isinstance(board, str):
            board, named = reader.read(board, None if entry.where else entry.line)
        elif isinstance(board, dict):
            named, board = tuple(board), reader.from_fields(board)
        total = total_of(entry.total) if entry.total else None
        if entry.rules is None and "/" in entry.total and re.search(r"/\d\d", entry.total):
            problem = f"{quoted(entry.total)} may be two totals or a fraction"
            raise NotationError(problem, remedy="give each game a row, or write a decimal")
        if not (entry.is_labelled or board or total is None) and is_impossible(total, rules):
            raise NotationError(
                f"the row has no label, and these rules cannot give its total of {total}",
                remedy="label it Total if it sums up others, or else give its game's label",
            )
    except HexpipesError as error:
        raise located(error, entry.where, entry.player) from None
    return Result(entry.where, entry.player or NOBODY, rules, board, total, named)


def check_has_value(field: str) -> None:
    """Raise if a spreadsheet has left an error in the field."""
    if field == UNSAVED:
        remedy = "open the workbook in a spreadsheet program, and save it again"
        raise NotationError("a formula has no saved value", remedy=remedy)
    if SPREADSHEET_ERROR.fullmatch(field):
        raise NotationError(f"the spreadsheet has left the error {quoted(field)} here")


def _check_texts(entries: Sequence[Entry], options: Options) -> None:
    """Raise if a name or a label cannot be one."""
    typed = [entry for entry in reversed(entries) if entry.rules is None]
    names = {entry.player: entry.where for entry in typed}
    for text, where in ({entry.label: entry.where for entry in typed} | names).items():
        try:
            check_has_value(text)
            if "\n" in text or "\r" in text:
                raise NotationError(
                    f"{quoted(text)} runs over several lines", remedy="check the quotes"
                )
        except NotationError as error:
            raise located(error, where) from None
    for entry in entries:
        if len(entry.label) > MAX_NAME_LENGTH or len(entry.player) > MAX_NAME_LENGTH:
            problem = f"a name or a label is too long: the limit is {MAX_NAME_LENGTH:,} characters"
            raise located(NotationError(problem), entry.where)
    spellings: dict[str, str] = {}
    for name, where in () if options.players else names.items():
        twin = spellings.setdefault(folded(name).rstrip(".,:"), name)
        if folded(twin) != folded(name):
            problem = f"{quoted(name)} and {quoted(twin)} differ only by a mark"
            raise located(NotationError(problem, remedy="spell one player's name alike"), where)
        is_date = is_occasion(name) or re.fullmatch(r"\d{4,}", name)  # pandas counts milliseconds.
        if is_date or (mentions_a_sum(name) and len(words_in(name)) > 1):
            problem = f"the player {quoted(name)} is named like a date, a round or a sum"
            remedy = "head the column of names player, and put # before a title or a row of sums"
            raise located(NotationError(problem, remedy=remedy), where)


def _gathered(entries: Sequence[Entry]) -> list[list[Entry]]:
    """A label is one game, or several if all its players repeat evenly."""
    key = cache(folded)
    by_label: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        by_label[key(entry.label), entry.section, entry.game].append(place)
    games = []
    for places in by_label.values():
        names = [key(entries[place].player) for place in places]
        size = len(set(names))
        count = len(names) // size
        in_turn = [slice(start, start + size) for start in range(0, len(names), size)]
        is_one_game = entries[places[0]].game is not None
        if size == len(names):
            games.append(places)
        elif all(len(set(names[part])) == size for part in in_turn) and not is_one_game:
            games += [places[part] for part in in_turn]
        elif [len([*run]) for _, run in groupby(names)] == [count] * size and not is_one_game:
            games += [places[start::count] for start in range(count)]
        else:
            firsts = dict(zip(reversed(names), reversed(places), strict=True))
            second = min(set(places) - set(firsts.values()))
            raise _comes_again(entries[second])
    return [[entries[place] for place in game] for game in sorted(games)]


def _comes_again(entry: Entry) -> NotationError:
    name = quoted(entry.player or NOBODY)
    if entry.game is not None:
        problem = f"{entry.where}: two players of one game have the same name, {name}"
        return NotationError(problem, remedy="give each a different name")
    under = f"under {quoted(entry.label)}" if entry.label else "without a label"
    return NotationError(
        f"{entry.where}: {name} has a second result {under}, and the players there do not repeat "
        "evenly, so it is not clear who played which game",
        remedy="add a column of rounds, or in plain text a heading such as Round 2",
    )


def _check_no_game_is_split(rounds: Sequence[Round]) -> None:
    """Raise if a board stands alone beside a game with its tiles, as after midnight in a chat."""
    for (label, one), (next_label, other) in pairwise(rounds):
        first, second = one[0], other[0]
        if 1 not in (len(one), len(other)) or not (
            first.board and second.board and second.board.is_full
        ):
            continue
        are_strangers = {folded(r.player) for r in one}.isdisjoint(folded(r.player) for r in other)
        are_nameless = first.player == second.player == NOBODY and label == next_label
        if (are_strangers or are_nameless) and draw_of(first.board) == draw_of(second.board):
            raise NotationError(
                f"{second.where}: this board has the tiles of the game above, and may belong to it",
                remedy="name each board, and give each game one date or heading",
            )

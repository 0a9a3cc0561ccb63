"""What the headings of free text mean: which name a player, and which label a game."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from attrs import Factory, define, frozen

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.labels import Header
from hexpipes.scoresheet import folded
from hexpipes.scoring.award import Points

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?!\d)(?:st|nd|rd|th|\.)?"
_GAME_LABEL = re.compile(
    rf"""(?:game|round|match|week|evening) [ #_]*+ \d++ (?:\W.*)?
       | (?: (?:\w++,?[ ])? (?:{_MONTH}[ -]{_DAY} | {_DAY}[ -]{_MONTH}) (?:(?:,?[ ]|-)\d++)?
           | \d++ ([-./]) \d++ \1 \d*+ (?:[ T][\d:.]++Z?)?
           | 0?[1-9]\d?/\d\d?
         ) (?:[ ]\(\d++\) | \.\d)?  # as a scorebook or pandas numbers a second game""",
    re.IGNORECASE | re.VERBOSE,
)
_TOTAL_IN_WORDS = re.compile(r"(?<![\w.:/-])\d{2,3}(?![\w:/-])")
#: The remedy for a total that stands without a board.
TOTALS_NEED_A_TABLE = (
    "totals without boards are read only from a table, so give it a header, such as "
    "date,player,total,board"
)
_TIME_OF_DAY = re.compile(r"(?<=\d),?[ T]\d\d?:\d\d.*")


class Heading(NamedTuple):
    """A line of words above a board."""

    text: str
    line: int
    is_game: bool = False
    #: How many ``#`` begin it.
    level: int = 0
    #: These two are signs that it was meant to be followed by a board.
    has_colon: bool = False
    ends_in_colon: bool = False

    @property
    def is_comment(self) -> bool:
        """Whether it may be a mere comment."""
        return self.level > 0


@define
class Block:
    """One board's plain lines, and all that stands around them."""

    headings: list[Heading] = Factory(list)
    #: From ``Ann: <board>`` or ``Player: Ann``.
    name: str = ""
    header: Header | None = None
    first_line: int = 0
    lines: list[str] = Factory(list)
    #: How many tiles and empty cells the lines have.
    size: int = 0
    written: Points | None = None

    @property
    def is_announced(self) -> bool:
        """Whether a name or a heading, and not just a comment, stands before the tiles."""
        return bool(self.name) or any(not heading.is_comment for heading in self.headings)

    def append(self, lines: list[str], first_line: int) -> None:
        """Add lines, after a blank for each that was passed over."""
        self.lines += [""] * (first_line - self.first_line - len(self.lines))
        self.lines += lines

    def join(self, rest: "Block") -> None:
        """Add the rest of the same board."""
        self.append(rest.lines, rest.first_line)
        self.size += rest.size
        if rest.written is not None:
            self.written = rest.written


class Title(NamedTuple):
    """Whose board a block is, and of which game."""

    label: str
    player: str


@frozen
class Label:
    """A game's label: a date or a title, which may have rounds below it."""

    occasion: str = ""
    part: str = ""

    def below(self, game: str) -> "Label":
        """The label after one more date or round."""
        is_part = game.lower().startswith(("game", "round"))
        return Label(self.occasion, game) if is_part else Label(game)

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.occasion, self.part]))


class _Meaning(NamedTuple):
    player: str
    #: The headings that are left once the player is named, and that are not ``Round 2`` or a date.
    spare: list[Heading]
    naming: Sequence[Heading] = ()


def without_time(label: str) -> str:
    """The label without any time of day at its end, as a form's timestamp has."""
    return _TIME_OF_DAY.sub("", label)


def is_game_label(text: str) -> bool:
    """Whether the text is a date, or such as ``Round 2``."""
    return _GAME_LABEL.fullmatch(text) is not None


def may_hold_a_total(text: str) -> bool:
    """Whether words have a number of two or three digits, outside any date."""
    return _TOTAL_IN_WORDS.search(_GAME_LABEL.sub("", text[:200])) is not None


def titles_of(blocks: Sequence[Block], remarks: list[str]) -> list[Title]:
    """The heading nearest to a board names its player, and one above that labels the game."""
    meanings = _meanings(blocks)
    _check_all_are_named(blocks, meanings)
    _check_no_board_is_missing(blocks, meanings)
    titles = list(_labelled(blocks, meanings))
    remarks += (
        f"Line {heading.line} ({quoted(heading.text)}) was taken for a title, and not for a result."
        for title, meaning in zip(titles, meanings, strict=True)
        for heading in _plain(meaning.spare)
        if _TOTAL_IN_WORDS.search(heading.text) and not title.label.startswith(heading.text)
    )
    remarks += _doubts_about_names(meanings)
    runs = groupby(zip(titles, meanings, strict=True), key=lambda pair: pair[0].label)
    return [title for label, run in runs for title in _labelled_by_comments(label, [*run])]


def no_board_follows(heading: Heading) -> NotationError:
    """The error for a heading that is left over."""
    remedy = "remove the line" if heading.has_colon else "if this line is a note, put # before it"
    if _TOTAL_IN_WORDS.search(heading.text):
        remedy += f". If it is a result: {TOTALS_NEED_A_TABLE}"
    return NotationError(
        f"on line {heading.line}, no board follows {quoted(heading.text)}; add the board, or "
        f"{remedy}"
    )


def _plain(headings: list[Heading]) -> list[Heading]:
    return [heading for heading in headings if not (heading.is_game or heading.is_comment)]


def _meanings(blocks: Sequence[Block]) -> list[_Meaning]:
    nameless = [block for block in blocks if not (block.name or _plain(block.headings))]
    commented = [block for block in nameless if any(not each.is_game for each in block.headings)]
    comments_are_names = 2 * len(commented) > len(nameless)
    begins_a_game = [any(heading.is_game for heading in block.headings) for block in blocks]
    # Every name takes as many lines. More than that above a board are not part of its name.
    depths = [len(_plain(block.headings)) for block in blocks if not block.name]
    depth = max(1, min(depths)) if len(depths) > 1 else 1
    meanings: list[_Meaning] = []
    for place, block in enumerate(blocks):
        spare = [heading for heading in block.headings if not heading.is_game]
        naming = [] if block.name else _plain(spare)[-depth:]
        if not (block.name or naming) and comments_are_names:
            naming = sorted(spare, key=lambda heading: heading.level)[-1:]
        player = block.name or ", ".join(heading.text for heading in naming)
        # One name may stand above several games, if those have one board each.
        if not player and meanings and all(begins_a_game[place - 1 : place + 2]):
            player = meanings[-1].player
        meanings.append(_Meaning(player, [each for each in spare if each not in naming], naming))
    is_only_first_named = len(blocks) > 1 and not any(each.player for each in meanings[1:])
    if is_only_first_named and not blocks[0].name:
        meanings[0] = _Meaning("", _plain(blocks[0].headings))
    return meanings


def _doubts_about_names(meanings: list[_Meaning]) -> Iterator[str]:
    """Where names have a ``#``, so may any other such line be one, unless it heads them all."""
    levels = {name.level for each in meanings for name in each.naming if name.is_comment}
    for each in meanings if levels and len(meanings) > 1 else ():
        for name, other in product(each.naming[:1], each.spare):
            if other.is_comment and (other.line > name.line or other.level >= min(levels)):
                yield (
                    f"Line {name.line} ({quoted(name.text)}) was taken for the player's name, and "
                    f"not line {other.line} ({quoted(other.text)})."
                )


def _check_all_are_named(blocks: Sequence[Block], meanings: list[_Meaning]) -> None:
    lines = {
        bool(each.player): block.first_line for block, each in zip(blocks, meanings, strict=True)
    }
    if len(lines) > 1:
        name = [each.player for each in meanings if each.player][-1]
        raise NotationError(
            f"{quoted(name)} would name a board from line {lines[True]} on, but the tiles on line "
            f"{lines[False]} have no name; name every board, or take that text out"
        )


def _check_no_board_is_missing(blocks: Sequence[Block], meanings: list[_Meaning]) -> None:
    """Raise if a spare heading is likelier a player without a board than a game's label."""
    players = {folded(each.player) for each in meanings}
    first_game_has_label = bool(meanings[0].spare)
    for place, (block, each) in enumerate(zip(blocks, meanings, strict=True)):
        names_have_colons = block.name or sum(h.ends_in_colon for h in block.headings) > 1
        labelled_from = min((h.line for h in block.headings if h.is_game), default=block.first_line)
        for heading in _plain(each.spare):
            # Below a date, the game has its label. A lone board, though, may have any titles.
            is_below_a_label = heading.line > labelled_from and len(blocks) > 1
            is_out_of_place = is_below_a_label or (place > 0 and not first_game_has_label)
            # Above the first board, "Place: home" is a title.
            is_like_a_name = (
                heading.has_colon if place else heading.ends_in_colon and names_have_colons
            )
            if is_out_of_place or is_like_a_name or folded(heading.text) in players:
                raise no_board_follows(heading)


def _labelled(blocks: Sequence[Block], meanings: list[_Meaning]) -> Iterator[Title]:
    """A label holds until the next one."""
    label = Label()
    for block, meaning in zip(blocks, meanings, strict=True):
        games = [heading for heading in block.headings if heading.is_game]
        for heading in sorted([*games, *_plain(meaning.spare)], key=lambda each: each.line):
            label = label.below(heading.text) if heading.is_game else Label(heading.text)
        yield Title(str(label), meaning.player)


def _labelled_by_comments(label: str, run: list[tuple[Title, _Meaning]]) -> Iterator[Title]:
    """A comment labels the first game, and begins another if someone below it plays again."""
    sections: list[tuple[str, list[Title]]] = []
    for title, meaning in run:
        comments = [heading.text for heading in meaning.spare if heading.is_comment]
        if comments or not sections:
            sections.append((comments[-1] if comments else "", []))
        sections[-1][1].append(title)
    label = label or sections[0][0]
    seated: set[str] = set()
    for comment, section in sections:
        players = {folded(title.player) for title in section if title.player}
        if players & seated:
            label, seated = comment, set()
        seated |= players
        yield from (Title(label, title.player) for title in section)

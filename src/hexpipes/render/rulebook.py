"""A variant's rules in plain sentences, for someone who has never played."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from hexpipes._common.checks import instance
from hexpipes._common.rule_words import title_of
from hexpipes._common.wording import counted, listed, printable
from hexpipes.board import printing_of
from hexpipes.deal import Deal
from hexpipes.geometry import Axis, Cell, Shape, cells_in_words
from hexpipes.placement import Free, Placement
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring import Pipes, Scoring
from hexpipes.scoring.kinds import Adjusted
from hexpipes.scoring.pipes import WINNING_LINE
from hexpipes.tiles import BLANK, WILD, Symbol, Tile

_MOST_TILES_NAMED = 100


def sections(rules: Rules) -> dict[str, list[str]]:
    """The paragraphs under each heading."""
    return {
        "The board": [_joined(_board(rules)), _joined(_lines(rules.shape))],
        "The tiles": [_joined(_tiles(rules))],
        "Playing": [_joined(_turns(rules)), _joined(_placement(rules.placement))],
        "Scoring": [*_scoring(rules), _joined(_ending(rules))],
    }


def rules_text(rules: Rules) -> str:
    """All the paragraphs, with a blank line between them."""
    return "\n\n".join(paragraph for each in sections(rules).values() for paragraph in each)


def differences(rules: Rules) -> str:
    """The sentences that tell a variant from the standard game."""
    if rules == STANDARD:
        return "This is the standard game."
    parts = list(rules.scoring.parts)
    if Pipes() in parts:
        parts.remove(Pipes())
        lead = "Besides the usual points for pipes, it scores"
    else:
        lead = "In place of the usual points for pipes, it scores"
    scoring = [f"{lead} {listed(part_name(part, rules.shape) for part in parts)}."] if parts else []
    scoring += [part_words(part, rules.shape) for part in parts]
    usual = set(_all_but_scoring(STANDARD))
    changed = [sentence for sentence in _all_but_scoring(rules) if sentence not in usual]
    return _joined(["This is the standard game, but for the following.", *changed, *scoring])


def part_name(part: Scoring, shape: Shape) -> str:
    """Such as ``2 × Pipes on B2 and B3``."""
    if not isinstance(part, Adjusted):
        return title_of(type(part))
    name = part_name(part.rule, shape)
    if part.regions:
        cells = [shape.name(cell) for cell in part.region(shape)]
        name += f" on {listed(cells) if len(cells) <= 5 else counted(len(cells), 'cell')}"
    return name if part.factor == 1 else f"{part.factor} × {name}"


def part_words(part: Scoring | Placement | Deal, shape: Shape | None = None) -> str:
    """What a part says of itself, as one line. Only the shape knows what its cells are called."""
    words = part.describe(shape) if isinstance(part, Adjusted) else part.describe()
    return printable(" ".join(instance(words, str, f"what {part!r}.describe gives").split()))


def _all_but_scoring(rules: Rules) -> list[str]:
    pieces = [*_board(rules), *_lines(rules.shape), *_tiles(rules)]
    return [*pieces, *_turns(rules), *_placement(rules.placement)]


def _joined(sentences: Iterable[str]) -> str:
    return printable(" ".join(sentences))


def _board(rules: Rules) -> Iterator[str]:
    shape, start = rules.shape, rules.first_board
    columns = Counter(cell.q for cell in shape).values()
    yield (
        f"Each player has a board of {counted(len(shape), 'hexagonal cell')}, in "
        f"{counted(len(columns), 'column')} of {listed(columns, 60)}."
    )
    yield "A cell is named by its column and its place in it: A1 is the top of the left column."
    if start.tiles:
        pairs = zip(start.tiles, map(shape.name, start.filled_cells), strict=True)
        printed = listed((f"{_tile(tile)} on {name}" for tile, name in pairs), _MOST_TILES_NAMED)
        yield f"Printed on the board, and counting like any other tile: {printed}."
    marked: dict[str, list[Cell]] = defaultdict(list)
    if printing := printing_of(start):
        for cell, mark in printing.marks.items():
            marked[mark].append(cell)
    for mark, cells in marked.items():
        yield f'The mark "{mark}" is on {cells_in_words(shape, cells)}.'


def _lines(shape: Shape) -> Iterator[str]:
    yield (
        "A line is a whole straight run of cells, from one edge of the board to another. Lines run "
        "three ways: vertical (|), rising (/) and falling (\\). So each cell is in three lines."
    )
    if _has_a_gap(shape):
        yield "A line ends at a gap, and the cells beyond it make a line of their own."
    lengths = sorted(Counter(map(len, shape.lines)).items())
    each = listed((f"{count} of {counted(length, 'cell')}" for length, count in lengths), 60)
    yield f"There are {len(shape.lines):,} lines: {each}."
    if lengths[0][0] == 1:
        yield "In a line of one cell, the tile has nothing to match, so it matches by itself."
    if alone := [cell for cell in shape if not shape.neighbors(cell)]:
        yield f"A cell that touches no other is three such lines: {cells_in_words(shape, alone)}."


def _has_a_gap(shape: Shape) -> bool:
    """Without a gap, each vertical, rising and falling row of cells is one line."""
    vertical = {cell.q for cell in shape}
    rising = {cell.q + cell.r for cell in shape}
    falling = {cell.r for cell in shape}
    return len(shape.lines) > len(vertical) + len(rising) + len(falling)


def _tiles(rules: Rules) -> Iterator[str]:
    tiles = rules.tiles
    yield f"Each player has the same {counted(len(tiles), 'tile')}."
    yield "Three pipes cross a tile, one in the direction of each line, and each has a number."
    yield from _contents(tiles)
    every_tile = [*tiles, *rules.first_board.tiles]
    if any(WILD in tile.pipes for tile in every_tile):
        yield (
            "A wild pipe shows a star, is written *, and counts as the number that the other pipes "
            "of its line share. With none to follow, it has no number unless the scoring gives one."
        )
    if any(BLANK in tile.pipes for tile in every_tile):
        yield "A blank pipe shows a cross, is written x, and matches nothing at all."
    symbols = Counter(tile.symbol for tile in tiles)
    if symbols[None] < len(tiles):
        suns, moons = symbols[Symbol.SUN], symbols[Symbol.MOON]
        yield f"Tiles also show a sun or a moon in the middle: {suns:,} a sun and {moons:,} a moon."
    elif rules.needs_symbols:
        yield "Each tile must also show a sun or a moon, as those of some editions do."
    if tagged := [_tile(tile) for tile in dict.fromkeys(tiles) if tile.tag is not None]:
        yield f"Some tiles have a label on the right: {listed(tagged, _MOST_TILES_NAMED)}."


def _contents(tiles: Iterable[Tile]) -> Iterator[str]:
    """Every combination of some numbers, if the set has that pattern, and then the other tiles."""
    copies = Counter(Tile(*tile.pipes) for tile in tiles)
    numbered = {tile: n for tile, n in copies.items() if {WILD, BLANK}.isdisjoint(tile.pipes)}
    numbers = [sorted({tile.numbers[axis] for tile in numbered}) for axis in Axis]
    lead = "The tiles are"
    if len(numbered) == math.prod(map(len, numbers)) > 1:
        vertical, rising, falling = (listed(each, _MOST_TILES_NAMED) for each in numbers)
        each = min(numbered.values())
        yield (
            f"The vertical pipes are {vertical}; the rising ones {rising}; the falling ones "
            f"{falling}. Each combination of those is on {counted(each, 'tile')}."
        )
        copies -= Counter(dict.fromkeys(numbered, each))
        lead = "The other tiles are"
    if copies:
        names = (_tile(tile) + f" ({n:,} of them)" * (n > 1) for tile, n in copies.items())
        yield f"{lead}, by vertical, rising and falling pipe: {listed(names, _MOST_TILES_NAMED)}."


def _tile(tile: Tile) -> str:
    symbol = f" {tile.symbol.name.lower()}" if tile.symbol else ""
    label = "" if tile.tag is None else f' with "{tile.tag}"'
    return "-".join(map(str, tile.pipes)) + symbol + label


def _turns(rules: Rules) -> Iterator[str]:
    yield part_words(rules.deal)
    yield (
        "Everyone finds the tile that was drawn among their own, and puts it on their own board "
        "with its numbers upright. A tile is never turned, moved or refused."
    )
    unused = len(rules.tiles) - rules.turns
    rest = f", so {counted(unused, 'tile')} will never come" if unused else ""
    yield f"The boards are full after {counted(rules.turns, 'turn')}{rest}."


def _placement(policy: Placement) -> Iterator[str]:
    yield part_words(policy)
    if policy != Free():
        yield "If that leaves no cell for a tile, it may go on any empty cell."


def _scoring(rules: Rules) -> list[str]:
    shape, parts = rules.shape, rules.scoring.parts
    texts = [f"{printable(part_name(part, shape))}: {part_words(part, shape)}" for part in parts]
    # A user's rule may take the winning lines of Pipes for granted.
    if re.search(r"\bwin(s|ning)?\b", joined := " ".join(texts)) and WINNING_LINE not in joined:
        texts.insert(0, WINNING_LINE)
    return texts


def _ending(rules: Rules) -> Iterator[str]:
    yield "When the boards are full, add up all those points."
    yield "The highest total wins, and players who tie for it all win."
    if (fewest := max((rule.min_players for rule in rules.table_rules), default=1)) > 1:
        yield f"These rules need at least {fewest} players."

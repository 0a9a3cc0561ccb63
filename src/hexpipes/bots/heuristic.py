"""A quick player for any rules, which values each live line by its chance of being completed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from math import comb

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes.board import Board
from hexpipes.bots.base import Bot, choices
from hexpipes.bots.proxy_rules import points_of, proxy_rules
from hexpipes.deal import is_shuffle, next_chances
from hexpipes.errors import MissingSymbolError
from hexpipes.geometry import Axis, Cell, Line
from hexpipes.rules import STANDARD, Rules, with_printed, without_printed
from hexpipes.scoring import LineRule
from hexpipes.scoring.lines import checked_key, line_points
from hexpipes.tiles import WILD, Tile
from hexpipes.view import View

# A tile that comes must also suit the lines that cross this one.
_CHANCE_TO_FIT = 0.7
# An empty line may still take its best key, but so may the other empty lines.
_UNDECIDED_SHARE = 0.5
# Gains are rounded, so that float noise, which varies with the version of Python, breaks no tie.
_DECIMALS = 9


@frozen
class Heuristic(Bot):
    """A quick bot for any variant, which picks the cell that leaves the most points in prospect.

    The manual and a study call this *simple play*. It makes no random choice.

    A live line is worth its points, times the chance that enough of its tiles still come, times
    0.7 for each missing tile. An empty line is worth half of its best prospect. A board rule counts
    for what it pays at once. If its points on some sample boards rise with those of pipes or rays,
    the bot also plays for those lines. Table rules do not count.

    >>> from hexpipes.bots import Heuristic
    >>> game = hp.Game.new(seed=1)
    >>> game = game.place(Heuristic().choose(game.view()))
    """

    def choose(self, view: View) -> Cell:
        """Return the legal cell that leaves the most points in prospect."""
        cells = choices(view)
        assert view.tile is not None, "a view with legal cells has a tile"
        bag = _likely_bag(view.rules, view.remaining)
        prospects = _BoardProspects(
            view.board, view.rules, bag, len(view.board.empty_cells) - 1, _CHANCE_TO_FIT
        )
        gains = prospects.gains(view.tile, cells)
        return max(gains, key=lambda cell: round(gains[cell], _DECIMALS))

    def value(
        self,
        board: Board,
        rules: Rules = STANDARD,
        remaining: Iterable[Tile] | None = None,
        *,
        fit: float = _CHANCE_TO_FIT,
    ) -> float:
        """Return the board's points, plus those in prospect.

        It is for comparing boards with as many tiles, and is no forecast of the final total.

        Args:
            board: Any tiles on the rules' shape, whether or not the set has them.
            rules: The variant.
            remaining: The tiles that may still come, each as likely as any other. By default, those
                of the set that are not on the board, as the rules deal them.
            fit: The chance that a tile which a line needs also suits the lines that cross it. It is
                higher for a player who chooses among several tiles.

        >>> from hexpipes.bots import Heuristic
        >>> alive, spoilt = hp.Board.parse("A1=923 A2=964"), hp.Board.parse("A1=923 A2=164")
        >>> Heuristic().value(alive) > Heuristic().value(spoilt)
        True
        """
        board = with_printed(board, instance(rules, Rules, "the rules"))
        bag = _bag(without_printed(board, rules).tiles, rules, remaining)
        prospects = _BoardProspects(board, rules, bag, len(board.empty_cells), fit)
        return prospects.worth() + points_of(rules.board_rules, board)

    def values(
        self,
        board: Board,
        tile: Tile,
        rules: Rules = STANDARD,
        remaining: Iterable[Tile] | None = None,
        *,
        fit: float = _CHANCE_TO_FIT,
    ) -> dict[Cell, float]:
        """Return, for each empty cell, the `value` of the board with the tile there.

        This is much quicker than asking for each. It does not consult the placement policy. The
        other arguments are those of `value`, and ``remaining`` should leave out the tile.
        """
        board = with_printed(board, instance(rules, Rules, "the rules"))
        drawn = *without_printed(board, rules).tiles, instance(tile, Tile, "the tile")
        bag = _bag(drawn, rules, remaining)
        prospects = _BoardProspects(board, rules, bag, max(0, len(board.empty_cells) - 1), fit)
        worth, gains = prospects.worth(), prospects.gains(tile, board.empty_cells)
        return {cell: worth + gain for cell, gain in gains.items()}


class _BoardProspects:
    """A board's lines, when so many draws are still to come from a bag."""

    def __init__(
        self, board: Board, rules: Rules, bag: Sequence[Tile], draws: int, fit: float
    ) -> None:
        self._board, self._rules, self._proxies = board, rules, proxy_rules(rules)
        weighted_rules = [(rule, 1.0) for rule in rules.line_rules] + self._proxies
        self._groups = [
            (weight, _ParallelLines(rule, axis, board, bag, min(draws, len(bag)), fit))
            for rule, weight in weighted_rules
            for axis in Axis
        ]

    def worth(self) -> float:
        """The points won and in prospect, without what board rules pay now."""
        in_prospect = sum(weight * lines.worth() for weight, lines in self._groups)
        return points_of(self._rules.line_rules, self._board) + in_prospect

    def gains(self, tile: Tile, cells: Iterable[Cell]) -> dict[Cell, float]:
        """What the tile adds to `worth` on each cell, with what board rules then pay."""
        gains = dict.fromkeys(cells, 0.0)
        for weight, lines in self._groups:
            for line, gain in lines.gains(tile):
                for cell in gains.keys() & line.cells:
                    gains[cell] += weight * gain
        if board_rules := self._rules.board_rules:
            before = self._paid_by_proxies(self._board)
            for cell in gains:
                after = self._board.place(cell, tile)
                counted_already = self._paid_by_proxies(after) - before
                gains[cell] += points_of(board_rules, after) - counted_already
        return gains

    def _paid_by_proxies(self, board: Board) -> float:
        return sum(weight * points_of([rule], board) for rule, weight in self._proxies)


def _bag(drawn: Sequence[Tile], rules: Rules, remaining: Iterable[Tile] | None) -> Sequence[Tile]:
    if remaining is None:
        return _likely_bag(rules, [*(Counter(rules.tiles) - Counter(drawn)).elements()])
    return [instance(tile, Tile, "each remaining tile") for tile in remaining]


def _likely_bag(rules: Rules, remaining: Sequence[Tile]) -> Sequence[Tile]:
    """A bag of the real size, made half like the tiles left and half like the next draw."""
    if is_shuffle(rules.deal) or len(rules.tiles) - len(remaining) >= rules.turns:
        return remaining
    chances = next_chances(rules.deal, rules.tiles, rules.tiles.without(remaining))
    bag: list[Tile] = []
    size = 0.0
    for tile, copies in Counter(remaining).items():
        # Rounding the running size, and not each share, keeps the size of the whole.
        size += (copies + chances.get(tile, 0) * len(remaining)) / 2
        bag += [tile] * (round(size) - len(bag))
    return bag


@frozen(eq=False)
class _LiveLine:
    line: Line
    missing: int


class _ParallelLines:
    """One rule's live lines along one axis, which compete for the same tiles."""

    def __init__(
        self, rule: LineRule, axis: Axis, board: Board, bag: Sequence[Tile], draws: int, fit: float
    ) -> None:
        self._rule, self._axis, self._fit = rule, axis, fit
        self._bag_size, self._draws = len(bag), draws
        self._supply = Counter(self._known_keys(bag))
        # A line that is empty or wild so far is under WILD.
        self._by_key: dict[Hashable, list[_LiveLine]] = defaultdict(list)
        for line in rule.scored_lines(board.shape):
            if line.axis is axis:
                tiles = [tile for cell in line.cells if (tile := board[cell])]
                keys = {rule.key(tile, axis) for tile in tiles} - {WILD}
                if len(keys) <= 1 and len(tiles) < len(line):
                    key = keys.pop() if keys else WILD
                    self._by_key[key].append(_LiveLine(line, len(line) - len(tiles)))

    def worth(self) -> float:
        """The points in prospect from them all."""
        return sum(self._worth(key, lines) for key, lines in self._by_key.items())

    def gains(self, tile: Tile) -> Iterable[tuple[Line, float]]:
        """What putting the tile on each live line adds to the worth of them all."""
        tile_key = checked_key(self._rule, tile, self._axis)
        for key, lines in self._by_key.items():
            before = self._worth(key, lines)
            for target in lines:
                others = [line for line in lines if line is not target]
                advanced = _LiveLine(target.line, target.missing - 1)
                if tile_key in (key, WILD):
                    after = self._worth(key, [*others, advanced])
                elif key is WILD:  # the line takes the tile's key, and competes for that one
                    competing = self._by_key.get(tile_key, [])
                    after = self._worth(key, others) + self._worth(tile_key, [*competing, advanced])
                    after -= self._worth(tile_key, competing)
                else:  # the line is spoilt
                    after = self._worth(key, others)
                yield target.line, after - before

    def _worth(self, key: Hashable, lines: Sequence[_LiveLine]) -> float:
        """The points in prospect from lines that wait for the same key."""
        if key is WILD:
            return sum(map(self._undecided_worth, lines))
        needed = sum(line.missing for line in lines)
        return sum(self._line_worth(key, line, needed - line.missing) for line in lines)

    def _undecided_worth(self, line: _LiveLine) -> float:
        if not line.missing:
            return line_points(self._rule, line.line, WILD)
        keys = self._supply.keys() - {WILD}
        return _UNDECIDED_SHARE * max((self._line_worth(key, line, 0) for key in keys), default=0)

    def _line_worth(self, key: Hashable, line: _LiveLine, others_need: int) -> float:
        supply = max(0, self._supply[key] + self._supply[WILD] - others_need)
        chance = _chance_of_at_least(line.missing, supply, self._bag_size, self._draws)
        if not chance:  # play never asks a rule about a key that cannot fill the line
            return 0
        return chance * line_points(self._rule, line.line, key) * self._fit**line.missing

    def _known_keys(self, tiles: Iterable[Tile]) -> Iterable[Hashable]:
        for tile in tiles:
            try:
                yield checked_key(self._rule, tile, self._axis)
            except MissingSymbolError:
                continue  # At a real table a tile's symbol is known only once it is called.


@lru_cache(maxsize=100_000)
def _chance_of_at_least(needed: int, supply: int, bag: int, draws: int) -> float:
    """The hypergeometric tail: ``supply`` of the bag's tiles will do."""
    too_few = sum(
        comb(supply, n) * comb(bag - supply, draws - n) for n in range(min(needed, draws + 1))
    )
    return 1 - too_few / comb(bag, draws)

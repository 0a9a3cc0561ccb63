"""Scoring boards, and the results."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from attrs import evolve, field, frozen

from hexpipes import _seam
from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import listed, printable, quoted
from hexpipes.board import Board
from hexpipes.data import ScoreData, StandingsData
from hexpipes.errors import RulesError, prefixed
from hexpipes.rules import STANDARD, Rules, check_players, own_awards, with_printed
from hexpipes.scoring import Award
from hexpipes.scoring.award import Points, exact_points
from hexpipes.scoring.kinds import table_awards
from hexpipes.tiles import Symbol, ThreePipes, Tile

# A match's sum and a written total have no board. Python 3.11 has no defaults for type variables.
if TYPE_CHECKING:
    import typing_extensions

    BoardT = typing_extensions.TypeVar(
        "BoardT", bound=Board | None, default=Board | None, covariant=True
    )
else:
    BoardT = TypeVar("BoardT")


@frozen(repr=False)
class Score(Drawable, Generic[BoardT]):
    """A player's points, item by item, as `score` returns them.

    ``print`` lists the awards, and then says if the board is unfinished or looks mistyped.

    Attributes:
        awards: An `Award` for each thing that paid, in the order of the rules. Each has a
            ``label``, ``points`` and ``cells``.
        board: The board that was scored; ``None`` for the sum of a match's rounds, or for a
            scorebook's written total.
        rules: The variant that it was scored under.

    >>> result = hp.score(hp.Board.parse("A1=578 A2=528 A3=564"))
    >>> result.total, [(award.label, award.points) for award in result.awards]
    (15, [('vertical 3 × 5', 15)])
    """

    awards: tuple[Award, ...]
    board: BoardT
    rules: Rules

    @property
    def total(self) -> Points:
        """The sum of the awards. It is an ``int``, unless a shared bonus leaves a ``Fraction``."""
        total: Points = 0
        for award in self.awards:
            total += award.points
        return total if type(total) is int else exact_points(total)

    def to_dict(self) -> ScoreData:
        """Return the score as plain JSON data.

        Returns:
            A `~hexpipes.data.ScoreData`, with ``total``, ``board`` as text, ``notes`` on signs of
            a slip, and ``awards``. Each award has ``label``, ``points``, ``cells``, ``axis`` and
            ``key``. A fraction is text, such as ``"60/7"``.
        """
        return _seam.render.score_data(self)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return the board as SVG text, with its winning lines lit and their points at its edge.

        A line that may still win is dashed, with the points that it would pay.
        """
        return _seam.render.lone_score_picture(self).to_svg(f"Score {self.total}", theme)

    def __str__(self) -> str:
        return _seam.render.score_text(self)

    def __repr__(self) -> str:
        return f"<Score {self.total}>"

    def _repr_html_(self) -> str:
        return _seam.render.score_html(self)


@frozen(repr=False, eq=False)
class Standings(Drawable, Mapping[str, Score[BoardT]], Generic[BoardT]):
    """Each player's `Score` by name, in seat order, as `score_table` and `Game.scores` return them.

    It is a read-only mapping, and ``print`` ranks the players.

    Attributes:
        notes: A sentence on each board that disagrees with the others' tiles. In a scorebook, also
            on each that is unfinished or disagrees with its written total.

    >>> red, blue = hp.Board.parse("A1=578 A2=528 A3=564"), hp.Board.parse("A1=578 A2=528 B1=564")
    >>> standings = hp.score_table({"red": red, "blue": blue})
    >>> standings["red"].total, standings.winners, standings.ranks
    (15, ('red',), {'red': 1, 'blue': 2})
    """

    _scores: dict[str, Score[BoardT]]
    notes: tuple[str, ...] = field(default=())

    @property
    def winners(self) -> tuple[str, ...]:
        """Everyone with the highest total."""
        top = max(score.total for score in self.values())
        return tuple(name for name, score in self.items() if score.total == top)

    @property
    def ranks(self) -> dict[str, int]:
        """Each player's place, from 1, in seat order. Equal totals share the better place."""
        totals = {name: score.total for name, score in self.items()}
        places: dict[Points, int] = {}
        for place, total in enumerate(sorted(totals.values(), reverse=True), 1):
            places.setdefault(total, place)
        return {name: places[total] for name, total in totals.items()}

    def to_dict(self) -> StandingsData:
        """Return the standings as plain JSON data.

        Returns:
            A `~hexpipes.data.StandingsData`, with ``winners``, ``ranks``, ``notes``, and
            ``scores``, which has each player's `Score.to_dict`.
        """
        return _seam.render.standings_data(self)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return the players' scored boards side by side, best first, as SVG text."""
        return _seam.render.standings_picture(self).to_svg("Standings", theme)

    def __getitem__(self, name: str) -> Score[BoardT]:
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __str__(self) -> str:
        return _seam.render.standings_text(self)

    def __repr__(self) -> str:
        totals = ", ".join(f"{name!r}: {score.total}" for name, score in self.items())
        return f"<Standings {'; '.join([totals, *self.notes])}>"

    def _repr_html_(self) -> str:
        return _seam.render.standings_html(self)


def score(board: Board, rules: Rules = STANDARD, *, check: bool = True) -> Score[Board]:
    """Score one board. On an unfinished board only full lines count.

    Args:
        board: A board of the rules' shape. `Board.parse` reads one from text.
        rules: The variant. A board does not remember its rules, so pass them each time.
        check: If false, the set need not have the tiles, which count as they lie, with only the
            symbols and tags that they carry.

    Returns:
        A `Score`, with the ``total`` and the ``awards`` that make it up.

    Raises:
        RulesError: If the rules' shape and tiles cannot make the board, or a rule compares the
            players' boards, which needs `score_table`.
        MissingSymbolError: If a rule needs suns and moons, and a tile has neither.

    >>> board = hp.Board.parse("A1=578 A2=528 A3=564")
    >>> hp.score(board).total, hp.score(board, hp.Rules(scoring=2 * hp.Pipes())).total
    (15, 30)
    """
    instance(rules, Rules, "the rules")
    board = rules.check(board) if check else with_printed(board, rules)
    if rules.table_rules:
        raise RulesError(
            f"{rules.table_rules[0]!r} compares the players' boards",
            remedy="score them together with score_table({name: board, ...}, rules)",
        )
    return Score(tuple(own_awards(board, rules)), board, rules)


def score_table(
    boards: Mapping[str, Board], rules: Rules = STANDARD, *, check: bool = True
) -> Standings[Board]:
    """Score the boards of everyone at one table.

    Everyone places the same tiles, so a board with others gets a note in the standings.

    Args:
        boards: Each player's `Board`, by name.
        rules: The variant, which may have rules that compare boards, such as `BestRay`.
        check: As in `score`. If it is false, there is also no note that players' tiles differ.

    Raises:
        RulesError: If the rules' shape and tiles cannot make a board, or a rule needs more players.
        MissingSymbolError: If a rule needs suns and moons, and a tile has neither.

    >>> red, blue = hp.Board.parse("A1=578 A2=528 A3=564"), hp.Board.parse("A1=578 A2=528 A3=563")
    >>> print(hp.score_table({"red": red, "blue": blue}))
    1.  red   15
    1.  blue  15
    blue's tiles differ from red's: blue has 563 but lacks 564.
    """
    if not isinstance(boards, Mapping):
        raise RulesError(f"score_table needs a dict of names to boards, not {quoted(boards)}")
    check_players(instance(rules, Rules, "the rules"), len(player_names(boards)))
    checked = {}
    for name, board in boards.items():
        try:
            checked[name] = rules.check(board) if check else with_printed(board, rules)
        except RulesError as error:
            raise prefixed(f"{printable(name)}'s board: ", error) from None
    notes = tuple(tile_differences(checked)) if check else ()
    return evolve(standings_of(checked, rules), notes=notes)


def standings_of(boards: Mapping[str, Board], rules: Rules) -> Standings[Board]:
    """The scores of boards that are known to fit the rules."""
    awards = {name: own_awards(board, rules) for name, board in boards.items()}
    for rule in rules.table_rules:
        for name, won in table_awards(rule, boards).items():
            awards[name] += won
    return Standings({name: Score(tuple(awards[name]), boards[name], rules) for name in boards})


def tile_differences(boards: Mapping[str, Board]) -> Iterator[str]:
    """A sentence for each player whose tiles are not those that most players have."""
    # Boards that were read from text share their tiles, so the usual case is quick to see.
    if len({tuple(sorted(map(id, board.tiles))) for board in boards.values()}) == 1:
        return
    # Leaving the symbols off is no slip, but typing the wrong one is.
    has_symbols = all(tile.symbol for board in boards.values() for tile in board.tiles)
    drawn = {name: draw_of(board, has_symbols) for name, board in boards.items()}
    usual = Counter(drawn.values()).most_common(1)[0][0]
    reference = printable(next(name for name in drawn if drawn[name] == usual))
    for name, tiles in drawn.items():
        if tiles == usual:
            continue
        extra, lacking = Counter(tiles) - Counter(usual), Counter(usual) - Counter(tiles)
        differences = [
            f"{verb} {listed(group.elements())}"
            for verb, group in (("has", extra), ("lacks", lacking))
            if group
        ]
        name = printable(name)
        yield f"{name}'s tiles differ from {reference}'s: {name} {' but '.join(differences)}."


def draw_of(board: Board, with_symbols: bool = False) -> tuple[str, ...]:
    """The board's tiles as text, in an order that does not depend on where they lie."""
    texts = [_tile_text(tile.pipes, tile.symbol if with_symbols else None) for tile in board.tiles]
    return tuple(sorted(texts))


@lru_cache(maxsize=4096)
def _tile_text(pipes: ThreePipes, symbol: Symbol | None) -> str:
    return str(Tile(*pipes, symbol))

"""What a simulation gives back: totals, and the games behind them."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import field, frozen
from numpy.typing import NDArray

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes.analysis.simulation.distribution import Distribution
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.render import svg
from hexpipes.rules import Rules

_SEED_BYTES = 8
# Results count as having the same deals if their first games do.
_DEALS_COMPARED = 20


def derived_seed(seed: int, purpose: str, number: int) -> int:
    """A seed of its own for each game and purpose, whichever worker plays it."""
    digest = hashlib.sha256(f"{seed} {purpose} {number}".encode()).digest()
    return int.from_bytes(digest[:_SEED_BYTES])


@frozen(eq=False)
class Played:
    """Every move of a simulation."""

    rules: Rules
    players: tuple[str, ...]
    seed: int
    #: [game, seat, turn]: the cell that was filled, as an index into the shape's cells.
    cells: NDArray[Any]

    def game(self, number: int) -> Game:
        """The game, replayed. A negative number counts from the end."""
        count = len(self.cells)
        number = whole_number(number, "a game's number", -count, count - 1) % count
        game = Game.new(self.rules, self.players, derived_seed(self.seed, "deal", number))
        for turn in self.cells[number].T.tolist():
            for name, cell in zip(self.players, turn, strict=True):
                game = game.place(self.rules.shape.cells[cell], name)
        return game

    def records(self, players: Iterable[str]) -> list[dict[str, Any]]:
        records = []
        for number in range(len(self.cells)):
            standings = self.game(number).scores()
            for name in players:
                total = standings[name].total
                record = {
                    "game": number,
                    "player": name,
                    "total": total if isinstance(total, int) else float(total),
                    "board": str(standings[name].board),
                }
                if len(standings) > 1:
                    record["won"] = name in standings.winners
                records.append(record)
        return records


@frozen(repr=False)
class Simulation(Distribution):
    """One bot's results from `simulate`: a `Distribution` of its totals, and the games behind them.

    >>> from hexpipes.analysis import simulate
    >>> from hexpipes.bots import RandomBot
    >>> result = simulate(RandomBot(), 5, seed=1)
    >>> result.game(0).scores()["1"].total == result.records()[0]["total"]
    True
    """

    _played: Played = field(eq=False)
    _player: str = field(eq=False)

    def game(self, number: int) -> Game:
        """Return one game as it was played. The first is 0, and the last is -1."""
        return self._played.game(number)

    def records(self) -> list[dict[str, Any]]:
        """Return a dict for each game, with its ``game``, ``player``, ``total`` and ``board``.

        The list suits ``pandas.DataFrame``. A bot that had rivals also gets ``won``.
        """
        return self._played.records([self._player])


@frozen(repr=False, eq=False)
class TableSimulation(Drawable, Mapping[str, Simulation]):
    """A mapping from each bot's name to its `Simulation`, from the games that they played together.

    >>> from hexpipes.analysis import simulate
    >>> from hexpipes.bots import Heuristic, RandomBot
    >>> table = simulate({"simple": Heuristic(), "random": RandomBot()}, 5, seed=1)
    >>> table["simple"].mean > table["random"].mean
    True
    """

    _by_name: dict[str, Simulation]

    def game(self, number: int) -> Game:
        """Return one game as it was played. The first is 0, and the last is -1."""
        return self._played.game(number)

    def records(self) -> list[dict[str, Any]]:
        """Return `Simulation.records` for every player, game by game."""
        return self._played.records(self)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG with each player's histogram."""
        pictures = [result.picture(name) for name, result in self.items()]
        return svg.stacked(pictures, gap=12).to_svg("Histograms", theme)

    @property
    def _played(self) -> Played:
        any_player = next(iter(self.values()))
        return any_player._played

    def __getitem__(self, name: str) -> Simulation:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        means = (f"{name!r}: {each.mean:.2f} ± {each.stderr:.2f}" for name, each in self.items())
        return f"<TableSimulation {', '.join(means)}>"


def compare(a: Simulation, b: Simulation) -> Distribution:
    """Return the differences ``a - b`` between two bots' totals, game by game.

    Both had the same tiles, so the result's ``stderr`` leaves out the luck that they share.

    Args:
        a: A result of `simulate`, or one bot's part of a table's.
        b: Another, with the same seed, number of games, tiles and deal.

    Raises:
        RulesError: If the two had different deals.

    >>> from hexpipes.analysis import compare, simulate
    >>> from hexpipes.bots import Heuristic, RandomBot
    >>> lead = compare(simulate(Heuristic(), 10, seed=1), simulate(RandomBot(), 10, seed=1))
    >>> lead.mean > 3 * lead.stderr
    True
    """
    for each in a, b:
        instance(each, Simulation, "each result to compare")
    if not _have_same_deals(a._played, b._played):
        raise RulesError(
            "these results are of different deals",
            remedy="simulate both with the same seed and number of games",
        )
    return Distribution(a.totals - b.totals)


def _have_same_deals(first: Played, second: Played) -> bool:
    count = len(first.cells)
    numbers = range(min(count, _DEALS_COMPARED))
    return count == len(second.cells) and all(
        _drawn_pipes(first, number) == _drawn_pipes(second, number) for number in numbers
    )


def _drawn_pipes(played: Played, number: int) -> list[object]:
    return [tile.pipes for _, tile in played.game(number).moves(played.players[0])]

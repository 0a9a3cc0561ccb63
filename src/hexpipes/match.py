"""Several rounds, with the totals added up."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, frozen

from hexpipes import _seam
from hexpipes._common.checks import whole_number
from hexpipes._common.dealing import random_source
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import listed
from hexpipes.board import Board
from hexpipes.data import MatchData, PublicMatchData
from hexpipes.game import Game, random_draws, start
from hexpipes.geometry import Cell
from hexpipes.results import Score, Standings
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring import Award
from hexpipes.tiles import Tile
from hexpipes.view import View

MAX_ROUNDS = 1_000


@frozen(repr=False)
class Match(Drawable):
    """Several rounds, whose totals are added up. Start one with `new`.

    It is played like a `Game`, with the same arguments and errors, and starts each next round by
    itself. `boards`, `tile` and the like are those of the round in play.

    Attributes:
        game: The round in play, or the last one once the match is over.

    >>> match = hp.Match.new(players=["red", "blue"], rounds=3, seed=7)
    >>> while not match.is_over:
    ...     player = match.waiting[0]
    ...     match = match.place(match.legal_cells(player)[0], player)
    >>> len(match.rounds)
    3
    >>> match.scores()["red"].total == sum(game.scores()["red"].total for game in match.rounds)
    True
    """

    # The rounds are in three parts, so that a move copies none of the others.
    _finished: tuple[Game, ...]
    game: Game
    _coming: tuple[Game, ...]  # already dealt

    @staticmethod
    def new(
        rules: Rules = STANDARD,
        players: int | Iterable[str] = 1,
        seed: int | str | None = None,
        *,
        called: bool = False,
        rounds: int | None = None,
    ) -> "Match":
        """Start a match, whose first round is the game that `Game.new` gives.

        Args:
            rules: The variant.
            players: Their names, or a count, as for `Game.new`.
            seed: A whole number or any text, which deals the same rounds on every machine.
            called: If true, nothing is dealt. Pass each tile to `call` as it is drawn at a table.
            rounds: From 1 to 1,000. By default there is one for each player.

        Raises:
            RulesError: If ``rounds`` is out of range, or as in `Game.new`.
        """
        first = Game.new(rules, players, seed, called=called)
        count = round_count(len(first.players) if rounds is None else rounds)
        if called:
            return match_of((first,) * count)
        source = random_source(seed)
        deals = [random_draws(rules, source) for _ in range(count)]
        return match_of([start(rules, first.players, draws, False) for draws in deals])

    @property
    def rounds(self) -> tuple[Game, ...]:
        """The finished rounds, then the one in play. It grows as each round ends."""
        return (*self._finished, self.game)

    @property
    def caller(self) -> str:
        """Who draws the tiles in this round. The players take turns, in seat order."""
        return self.players[len(self._finished) % len(self.players)]

    @property
    def is_over(self) -> bool:
        """Whether the last round has ended."""
        return self.game.is_over

    @property
    def rules(self) -> Rules:
        """The variant being played."""
        return self.game.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seat order."""
        return self.game.players

    @property
    def called(self) -> bool:
        """Whether the tiles come by `call`."""
        return self.game.called

    @property
    def turn(self) -> int:
        """How many tiles everyone has placed in this round."""
        return self.game.turn

    @property
    def tile(self) -> Tile | None:
        """The tile to place; ``None`` before it is called and when the match is over."""
        return self.game.tile

    @property
    def waiting(self) -> tuple[str, ...]:
        """The players who have yet to place `tile`."""
        return self.game.waiting

    @property
    def boards(self) -> Mapping[str, Board]:
        """Each player's `Board` in this round, by name."""
        return self.game.boards

    def legal_cells(self, player: str | None = None) -> tuple[Cell, ...]:
        """Return the cells where the player may place `tile`, or none unless they are `waiting`."""
        return self.game.legal_cells(player)

    def view(self, player: str | None = None) -> View:
        """Return what the player may know of this round. Give bots this, and never the match."""
        return self.game.view(player)

    def moves(self, player: str | None = None) -> tuple[tuple[Cell, Tile], ...]:
        """Return each cell that the player has filled in this round and its tile, in order."""
        return self.game.moves(player)

    def place(self, cell: Cell | str, player: str | None = None) -> "Match":
        """Return the match after the player puts `tile` on a cell, as in `Game.place`.

        A round's last move starts the next round, and the finished one stays in `rounds`.
        """
        return self._with(self.game.place(cell, player))

    def call(self, tile: Tile | str) -> "Match":
        """Return a called match after its next tile is drawn at a real table, as in `Game.call`."""
        return self._with(self.game.call(tile))

    def uncall(self) -> "Match":
        """Return the match without a mistaken `call`, as long as nobody has placed that tile."""
        return self._with(self.game.uncall())

    def undo(self, player: str | None = None) -> "Match":
        """Return the match without the player's last placement, as in `Game.undo`.

        If nobody has moved in this round, that opens the round before again, unless someone has
        left since.
        """
        is_unbegun = not any(map(self.moves, self.players))
        if is_unbegun and self._finished and self._finished[-1].players == self.players:
            reopened = self._finished[-1].undo(player)
            return Match(self._finished[:-1], reopened, (self.game, *self._coming))
        return self._with(self.game.undo(player))

    def leave(self, player: str) -> "Match":
        """Return the match without a player, as in `Game.leave`.

        The finished rounds keep that player's boards, and the number of rounds stays the same.
        """
        without = [game.leave(player) for game in (self.game, *self._coming)]
        return match_of([*self._finished, *without])

    def scores(self) -> Standings[None]:
        """Return each player's `Score` over all the rounds so far.

        Each award's label names its round. These scores have no board; those of `rounds` do.
        """
        awards: dict[str, list[Award]] = {name: [] for name in self.players}
        for number, game in enumerate(self.rounds, 1):
            standings = game.scores()
            for name, won in awards.items():
                won += [
                    evolve(a, label=f"round {number}: {a.label}") for a in standings[name].awards
                ]
        rules = self.rules
        return Standings({name: Score(tuple(won), None, rules) for name, won in awards.items()})

    def to_dict(self, player: str | None = None) -> MatchData:
        """Return everything that the player may know, as plain JSON data to send to them.

        Returns:
            A `~hexpipes.data.MatchData`. It has the keys of `public_dict`, and the ``player``,
            their ``legal_cells``, and their ``moves`` in this round.
        """
        return _seam.render.match_data(self, player)

    def public_dict(self) -> PublicMatchData:
        """Return everything that a spectator may know, as plain JSON data.

        Returns:
            A `~hexpipes.data.PublicMatchData`. It is this round's `Game.public_dict`, with the
            whole match's ``is_over`` and ``standings``. It adds the ``round``, from 1, the number
            of ``rounds``, the ``caller``, and ``round_standings`` for each round so far.
        """
        return _seam.render.public_match_data(self)

    def to_json(self) -> str:
        """Return the match as text to save, which `from_json` opens in every later release.

        It holds the coming draws, so keep it from the players, and send them `to_dict`.
        """
        return _seam.saved.match_to_json(self)

    @staticmethod
    def from_json(text: str | bytes, rules: Rules | None = None) -> "Match":
        """Open a saved match by replaying it, with the arguments and errors of `Game.from_json`.

        >>> match = hp.Match.new(rounds=2).place("C3")
        >>> hp.Match.from_json(match.to_json()) == match
        True
        """
        return _seam.saved.match_from_json(text, rules)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return the totals, above the round in play, as SVG text."""
        return _seam.render.match_picture(self).to_svg("Match", theme)

    def __repr__(self) -> str:
        players = listed(map(repr, self.players))
        return f"<Match of {players}, round {len(self.rounds)} of {len(all_rounds(self))}>"

    def _repr_html_(self) -> str:
        return _seam.render.match_html(self)

    def _with(self, game: Game) -> "Match":
        if game.is_over and self._coming:
            return Match((*self._finished, game), self._coming[0], self._coming[1:])
        return Match(self._finished, game, self._coming)


def match_of(games: Sequence[Game]) -> Match:
    """The match of all those rounds, at the first one that is not over."""
    unfinished = (index for index, game in enumerate(games) if not game.is_over)
    index = next(unfinished, len(games) - 1)
    return Match(tuple(games[:index]), games[index], tuple(games[index + 1 :]))


def round_count(rounds: int) -> int:
    """The number of rounds, checked."""
    return whole_number(rounds, "the number of rounds", 1, MAX_ROUNDS)


def all_rounds(match: Match) -> tuple[Game, ...]:
    """Every round, the coming ones too."""
    return (*match.rounds, *match._coming)

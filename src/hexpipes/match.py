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
    """Several rounds. It is played like a `Game`, and moves on by itself."""

    # The rounds are in three parts, so that a move copies none of the others.
    _finished: tuple[Game, ...]
    #: The round in play, or the last one once the match is over.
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
        """A match whose first round is the game that `Game.new` gives.

        By default there is a round for each player. With more, the callers go round again.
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
        """The finished rounds, then the one in play."""
        return (*self._finished, self.game)

    @property
    def caller(self) -> str:
        """Who calls that round."""
        return self.players[len(self._finished) % len(self.players)]

    @property
    def is_over(self) -> bool:
        """Whether every round is."""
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
        """The round's `Game.turn`."""
        return self.game.turn

    @property
    def tile(self) -> Tile | None:
        """The round's `Game.tile`."""
        return self.game.tile

    @property
    def waiting(self) -> tuple[str, ...]:
        """The round's `Game.waiting`."""
        return self.game.waiting

    @property
    def boards(self) -> Mapping[str, Board]:
        """The round's `Game.boards`."""
        return self.game.boards

    def legal_cells(self, player: str | None = None) -> tuple[Cell, ...]:
        """The round's `Game.legal_cells`."""
        return self.game.legal_cells(player)

    def view(self, player: str | None = None) -> View:
        """The round's `Game.view`."""
        return self.game.view(player)

    def moves(self, player: str | None = None) -> tuple[tuple[Cell, Tile], ...]:
        """The round's `Game.moves`."""
        return self.game.moves(player)

    def place(self, cell: Cell | str, player: str | None = None) -> "Match":
        """The match after `Game.place`."""
        return self._with(self.game.place(cell, player))

    def call(self, tile: Tile | str) -> "Match":
        """The match after `Game.call`."""
        return self._with(self.game.call(tile))

    def uncall(self) -> "Match":
        """The match after `Game.uncall`."""
        return self._with(self.game.uncall())

    def undo(self, player: str | None = None) -> "Match":
        """The match after `Game.undo`, in the last round if nobody has moved in this one."""
        is_unbegun = not any(map(self.moves, self.players))
        if is_unbegun and self._finished and self._finished[-1].players == self.players:
            reopened = self._finished[-1].undo(player)
            return Match(self._finished[:-1], reopened, (self.game, *self._coming))
        return self._with(self.game.undo(player))

    def leave(self, player: str) -> "Match":
        """The match after `Game.leave`. The finished rounds keep that player's boards."""
        without = [game.leave(player) for game in (self.game, *self._coming)]
        return match_of([*self._finished, *without])

    def scores(self) -> Standings[None]:
        """The standings over all the rounds so far. Each award's label names its round."""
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
        """Everything that the player may know, as plain JSON data."""
        return _seam.render.match_data(self, player)

    def public_dict(self) -> PublicMatchData:
        """Everything that a spectator may know, as plain JSON data."""
        return _seam.render.public_match_data(self)

    def to_json(self) -> str:
        """The match as text to save. It holds the coming draws, so keep it from the players."""
        return _seam.saved.match_to_json(self)

    @staticmethod
    def from_json(text: str | bytes, rules: Rules | None = None) -> "Match":
        """Replay a saved match. Pass ``rules`` if it was played under rules of your own."""
        return _seam.saved.match_from_json(text, rules)

    def to_svg(self, theme: Theme | None = None) -> str:
        """The totals, above the round in play."""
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

"""Games in which some seats are bots'."""

from collections.abc import Container

from hexpipes.game import Game
from hexpipes.match import Match


def rounds_of(game: Game | Match) -> tuple[Game, ...]:
    """A match's rounds so far, or the game itself."""
    return game.rounds if isinstance(game, Match) else (game,)


def one_step_back(game: Game | Match, bots: Container[str]) -> Game | Match:
    """The game before a person's last placement or call, for players who move in seat order."""
    if game.called and game.waiting == game.players:
        return game.uncall()
    begun = [each for each in rounds_of(game) if any(map(each.moves, each.players))]
    latest = begun[-1] if begun else game
    # Of those who have made the most moves, the one in the last seat.
    last_to_move = max(reversed(game.players), key=lambda name: len(latest.moves(name)))
    before = game.undo(last_to_move)
    return one_step_back(before, bots) if last_to_move in bots else before

"""Games in which some seats are bots'."""

from collections.abc import Container

from hexpipes.game import Game


def one_step_back(game: Game, bots: Container[str]) -> Game:
    """The game before a person's last placement or call, for players who move in seat order."""
    if game.called and game.waiting == game.players:
        return game.uncall()
    last_to_move = max(reversed(game.players), key=lambda name: len(game.moves(name)))
    before = game.undo(last_to_move)
    return one_step_back(before, bots) if last_to_move in bots else before

"""The expert at the terminal's table: its seat and its hints."""

from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.game import Game
from hexpipes.match import Match

#: The expert plays the seat of this name, so a saved game needs to say no more.
EXPERT = "Expert"


def check_seat(game: Game | Match) -> None:
    """Raise now, and not after the first move, if the expert has a seat and cannot play."""
    if EXPERT in game.players:
        from hexpipes.bots.expert.player import check_supported

        check_supported(game.rules)


def is_experts_turn(game: Game | Match) -> bool:
    """Whether the expert is the next to place a tile."""
    return game.waiting[:1] == (EXPERT,)


def after_experts_move(game: Game | Match) -> Game | Match:
    """Let the expert place its tile, and say where."""
    from hexpipes.bots import Expert

    cell = Expert().choose(game.view(EXPERT))
    after = game.place(cell, EXPERT)
    points = after.scores()[EXPERT].total
    print(f"{EXPERT} puts {game.tile} on {game.rules.shape.name(cell)}. Points so far: {points}.")
    return after


def hints_text(game: Game | Match) -> str:
    """The hints for whoever is next to place a tile."""
    from hexpipes.bots import Expert

    if not game.waiting:
        raise IllegalMoveError(
            "a hint needs a tile; type the one that was drawn first", Reason.OUT_OF_TURN
        )
    return str(Expert().hints(game.view(game.waiting[0])))

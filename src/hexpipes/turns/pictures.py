"""Pictures of a player's place at the table, and of the whole table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from hexpipes.render import svg
from hexpipes.render.games import player_title, verdict
from hexpipes.render.results import score_picture, side_by_side
from hexpipes.render.tiles import tiles_picture
from hexpipes.results import Score
from hexpipes.tiles import Tile

if TYPE_CHECKING:
    from hexpipes.turns.action import Action
    from hexpipes.turns.game import Game


def uses_text(uses: Mapping[type["Action"], int]) -> str:
    """The uses left as a line, which is empty if the game has no limited action."""
    counts = ", ".join(f"{count} {kind.verb()}" for kind, count in uses.items())
    return f"Left: {counts}" if uses else ""


def seat_picture(
    name: str, score: Score, uses: Mapping[type["Action"], int], tiles: Sequence[Tile] = ()
) -> svg.Picture:
    """Any tiles, above a player's board and the uses left."""
    above = [tiles_picture(tiles)] if tiles else []
    below = [svg.label(uses_text(uses), 16)] if uses else []
    return svg.stacked([*above, score_picture(score, player_title(name)), *below], gap=8)


def table_picture(game: "Game") -> svg.Picture:
    """Who is to move and the open tiles, above each player's place."""
    standings = game.scores()
    seats = [seat_picture(name, score, game.uses(name)) for name, score in standings.items()]
    if game.is_over:
        status = f"Game over: {verdict(standings)}" if len(seats) > 1 else "Game over"
        return svg.stacked([svg.label(status, 16), side_by_side(seats)], gap=8)
    status = f"Round {game.round}: {player_title(game.to_move)} to move"
    tiles = [tiles_picture(game.open_tiles)] if game.open_tiles else []
    return svg.stacked([svg.label(status, 16), *tiles, side_by_side(seats)], gap=8)

"""Pictures of games in play."""

from hexpipes._common.wording import listed
from hexpipes.game import Game
from hexpipes.match import Match, all_rounds
from hexpipes.render import svg
from hexpipes.render.boards import board_picture
from hexpipes.render.reports import ranking
from hexpipes.render.results import score_picture, side_by_side
from hexpipes.render.svg import Picture
from hexpipes.render.tiles import tile_picture
from hexpipes.results import Standings
from hexpipes.rules import own_awards
from hexpipes.view import View


def view_picture(view: View) -> Picture:
    """The tile to place, beside the board with its lines and its legal cells lit."""
    awards = own_awards(view.board, view.rules)
    board = board_picture(view.board, awards, rules=view.rules, lit_cells=view.legal_cells)
    if view.tile is None:
        return board
    return svg.beside([svg.stacked([svg.label("To place"), tile_picture(view.tile)]), board])


def game_picture(game: Game) -> Picture:
    """What happens next, above each player's board and points."""
    return svg.stacked([next_step_picture(game), side_by_side(player_pictures(game))], gap=8)


def next_step_picture(game: Game) -> Picture:
    """How far the game has come, and the tile to place."""
    tile = [tile_picture(game.tile)] if game.tile else []
    return svg.stacked([svg.label(status(game), 16), *tile], gap=8)


def player_pictures(game: Game) -> list[Picture]:
    """Each player's board and points, with the legal cells lit."""
    return [
        score_picture(score, player_heading(game, name), game.legal_cells(name))
        for name, score in game.scores().items()
    ]


def match_picture(match: Match) -> Picture:
    """The totals so far, above the round in play."""
    totals = [svg.label(f"{name}: {score.total}") for _, name, score in ranking(match.scores())]
    heading = svg.label(match_status(match), 18, font_weight="bold")
    # The last round's own verdict would be taken for the match's.
    last = side_by_side(player_pictures(match.game)) if match.is_over else game_picture(match.game)
    return svg.stacked([heading, svg.grid(totals, 6), last])


def match_status(match: Match) -> str:
    """A line that says how far the match has come."""
    return f"Match over: {verdict(match.scores())}" if match.is_over else round_heading(match)


def round_heading(match: Match) -> str:
    """Which round is in play, and who calls it."""
    return f"Round {len(match.rounds)} of {len(all_rounds(match))}, called by {match.caller}"


def player_heading(game: Game, name: str) -> str:
    """A name that still reads as one before a colon and a total."""
    return "Total" if len(game.players) == 1 else player_title(name)


def player_title(name: str) -> str:
    """The name, with "Player" before it if it is only a number."""
    return f"Player {name}" if name.isdecimal() else name


def status(game: Game) -> str:
    """A line that says how far the game has come."""
    if game.is_over:
        return "Game over" if len(game.players) == 1 else f"Game over: {verdict(game.scores())}"
    progress = f"Tile {game.turn + 1} of {game.rules.turns}"
    return progress if game.tile else f"{progress} has yet to be called"


def verdict(standings: Standings) -> str:
    """Who wins."""
    winners = standings.winners
    return f"{listed(winners, 6)} {'wins' if len(winners) == 1 else 'share the win'}"

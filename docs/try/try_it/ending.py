"""What is said of a finished game: how it compares with the expert's usual, and a review."""

from functools import lru_cache

import hexpipes as hp
from hexpipes import bots
from hexpipes._common.theme import Theme
from hexpipes._common.wording import listed
from hexpipes.render import svg
from hexpipes.render.boards import board_picture
from hexpipes.render.games import player_title
from hexpipes.render.tiles import tile_picture
from hexpipes.screens import markup
from try_it import parts
from try_it.boards import figure

#: At 1, a review that must first load NumPy takes over 3 s, and the expert gains under a point.
DEPTH = 0
_MISTAKES_SHOWN, _LEAST_MISTAKE = 3, 2


@lru_cache(maxsize=16)
def _review(game: hp.Game, name: str) -> "bots.Review":
    return bots.review(game, name, expert=bots.Expert(DEPTH))


def comparison(game: hp.Game, people: list[str]) -> str:
    usual, standings = round(_review(game, people[0]).start), game.scores()
    gaps = (
        f"{player_title(name)} scored {_more_or_less(standings[name].total - usual)}"
        for name in people
    )
    return f"The expert usually scores about {usual}. {listed(gaps)}."


def _more_or_less(points: int) -> str:
    return f"{abs(points)} {'more' if points > 0 else 'less'}" if points else "just that"


def review_in_words(game: hp.Game, name: str, theme: Theme) -> list[str]:
    """Luck takes up the rounding, so that the three figures give the total."""
    review, name_of = _review(game, name), game.rules.shape.name
    start, loss = round(review.start), round(review.loss)
    luck = game.scores()[name].total - start + loss
    sentences = (
        f"A strong player expects about {start} at the start.",
        f"Your luck with the tiles was worth about {_more_or_less(luck)}." if luck else "",
        f"Your choices of cell cost about {loss}." if loss else "You lost nothing by your choices.",
    )
    shown = [parts.heading("How it went"), markup.paragraph(" ".join(filter(None, sentences)))]
    for move in review.mistakes[:_MISTAKES_SHOWN]:
        if move.loss >= _LEAST_MISTAKE:
            words = (
                f"Tile {move.number}: you chose {name_of(move.cell)}, ringed in red. "
                f"{name_of(move.best)}, in green, was about {move.loss:.0f} points better."
            )
            board = board_picture(
                move.hints.view.board, lit_cells=[move.best], mistakes=[move.cell]
            )
            picture = svg.beside([tile_picture(move.tile), board], 0)
            shown += markup.paragraph(words), figure(picture.to_svg(f"Tile {move.number}", theme))
    return shown

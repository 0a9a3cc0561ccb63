"""How to play Tranquility."""

from collections.abc import Mapping

from hexpipes import tranquility as tq
from hexpipes._common.drawable import image
from hexpipes._common.theme import Theme
from hexpipes.screens import markup
from hexpipes.tranquility.render.svg import board_picture
from try_it import parts

_EVERY_MODE = (
    "The cards called Islands run from 1 to 80, with one of each. On the board they must rise: "
    "along the lowest row from the left, and then along each row above. You may leave gaps.",
    "You hold five cards. On your turn, play one or discard two, and then draw back to five.",
    "To lay an Island just before or after another, discard as many cards as their numbers differ "
    "by. Between two, pay the smaller difference.",
)
_EXAMPLE = (
    "Here you hold 14, which may go on any lit cell. Next to 12 it costs 2 cards, and next to 17 "
    "it costs 3. On the cell between, with no neighbour, it is free."
)
_LOSING = "You all lose if the player to move can neither play a card nor discard two."
_START = (
    "Whoever first holds a Start must play it, and the team then discards eight cards between them."
)
_BY_MODE = {
    tq.Base.name: (
        "You are a team, and may not talk. You win by filling all 36 cells and then playing a "
        f"Finish. {_LOSING}",
        _START,
    ),
    tq.Arch.name: (
        f"You win as a team by filling the arch and then playing a Finish. {_LOSING}",
        "First fill the two pillars. Each rises by itself, and laying there is free. Then the "
        "span opens, and its numbers begin afresh.",
    ),
    tq.Pyramid.name: (
        f"You win as a team by filling the pyramid and then playing a Finish. {_LOSING}",
        "An Island on the border draws an exploration card. A Storm sends it back to your hand "
        "and blocks the cell, a Sea Monster sinks it, and Jagged Rocks cost one more card. You "
        "keep a Compass, which clears a Storm, a Finish, and a Wild, which stands for any card.",
    ),
    tq.DayAndNight.name: (
        "You win as a team by filling the top three rows with day and the others with night, and "
        f"then playing a Finish. {_LOSING}",
        "An Island goes down as the hands face, and each Compass that is drawn turns them all. "
        "As a turn, you may discard one card to flip an Island.",
        _START,
    ),
    tq.Competitive.name: (
        "The higher score wins. Each of your Islands on the board scores 2, and each card that "
        "you discard costs 1. A run of three or more of yours in a row adds its length.",
        "One plays day and the other night. You draw from the left of the market. If you cannot "
        "lay an Island, you may discard your hand and take the whole market. The game ends when "
        "the board is full, or when neither holds two cards.",
    ),
}


def how_to_play(titles: Mapping[str, str], theme: Theme) -> list[str]:
    """``titles`` has those of the modes to explain, by their names."""
    shown = [*map(markup.paragraph, _EVERY_MODE), _example(theme), markup.paragraph(_EXAMPLE)]
    for name, title in titles.items():
        shown += parts.heading(title), *map(markup.paragraph, _BY_MODE[name])
    return shown


def _example(theme: Theme) -> str:
    piles = [[12, 14, *range(30, 40)], [17, *range(40, 50)]]
    game = tq.Game.new(tq.Base(layout=tq.Layout.grid(5, 2)), 2, piles=piles)
    table = game.play("place 12 A1").play("place 17 E1").table
    prices = {cell: table.board.cost(14, cell) for cell in ("B1", "C1", "D1")}
    return image(board_picture(table, prices).to_svg("Islands 12 and 17, three cells apart", theme))

"""Pictures of scores and standings."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterable

from hexpipes.board import Board
from hexpipes.geometry import Cell
from hexpipes.render import svg
from hexpipes.render.boards import board_picture
from hexpipes.render.colors import BAD, FAINT_INK
from hexpipes.render.lines import line_of
from hexpipes.render.other_orders import better_reading
from hexpipes.render.reports import ranking, slips
from hexpipes.render.svg import Picture
from hexpipes.results import Score, Standings

_LONGEST_NAME = 30


def score_picture(
    score: Score, heading: str = "Total", lit_cells: Collection[Cell] = ()
) -> Picture:
    """The total, the board with its lines lit, and the awards that belong to no straight line."""
    if len(heading) > _LONGEST_NAME:
        heading = heading[: _LONGEST_NAME - 1] + "…"
    title = svg.label(f"{heading}: {score.total}", 20, font_weight="bold")
    if score.board is None:
        return title
    shape = score.board.shape
    off_lines = Counter((a.label, a.points) for a in score.awards if not line_of(shape, a))
    footnotes = [
        svg.label(f"{label}: {f'{count} × ' * (count > 1)}{points}", fill=FAINT_INK)
        for (label, points), count in off_lines.items()
    ]
    board = board_picture(score.board, score.awards, rules=score.rules, lit_cells=lit_cells)
    return svg.stacked([title, board, *footnotes])


def side_by_side(pictures: list[Picture]) -> Picture:
    """Players' boards, smaller and in rows when there are several."""
    if len(pictures) == 1:
        return pictures[0]
    return svg.grid(pictures, per_row=2 if len(pictures) == 4 else 3).scaled(0.75)


def lone_board_picture(board: Board) -> Picture:
    """A board with no score, above any doubt about its order."""
    return with_warnings(board_picture(board), [better_reading(board)])


def lone_score_picture(score: Score) -> Picture:
    """A score, above any doubt about its board's order."""
    return with_warnings(score_picture(score), slips(score))


def standings_picture(standings: Standings) -> Picture:
    """Every player's score, best first, above any signs of a slip."""
    scores = [score_picture(score, f"{place}. {name}") for place, name, score in ranking(standings)]
    return with_warnings(side_by_side(scores), slips(standings))


def with_warnings(picture: Picture, warnings: Iterable[str]) -> Picture:
    """The picture above some sentences, which are wrapped to its width."""
    width = max(30, int(picture.width / 8.6))
    lines = [
        line for text in warnings for line in textwrap.wrap(text, width, break_on_hyphens=False)
    ]
    labels = [svg.label(line, 13, fill=BAD) for line in lines]
    return svg.stacked([picture, *labels]) if labels else picture

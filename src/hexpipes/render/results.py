"""Pictures of scores and standings."""

import textwrap
from collections.abc import Collection

from hexpipes.geometry import Cell
from hexpipes.render import svg
from hexpipes.render.boards import board_picture
from hexpipes.render.reports import ranking
from hexpipes.render.svg import FAINT_INK, Picture
from hexpipes.results import Score, Standings

_WARNING = "#a01818"
_LONGEST_NAME = 30


def score_picture(
    score: Score, heading: str = "Total", lit_cells: Collection[Cell] = ()
) -> Picture:
    """The total, the board with its lines lit, and the awards that belong to no line."""
    if len(heading) > _LONGEST_NAME:
        heading = heading[: _LONGEST_NAME - 1] + "…"
    title = svg.label(f"{heading}: {score.total}", 20, font_weight="bold")
    if score.board is None:
        return title
    footnotes = [
        svg.label(f"{award.label}: {award.points}", fill=FAINT_INK)
        for award in score.awards
        if award.line is None
    ]
    board = board_picture(score.board, score.awards, lit_cells=lit_cells)
    return svg.stacked([title, board, *footnotes])


def side_by_side(pictures: list[Picture]) -> Picture:
    """Players' boards, smaller and in rows when there are several."""
    if len(pictures) == 1:
        return pictures[0]
    return svg.grid(pictures, per_row=2 if len(pictures) == 4 else 3).scaled(0.75)


def standings_picture(standings: Standings) -> Picture:
    """Every player's score, best first, above any notes."""
    scores = [score_picture(score, f"{place}. {name}") for place, name, score in ranking(standings)]
    lines = [line for note in standings.notes for line in textwrap.wrap(note, 70)]
    notes = [svg.label(line, 13, fill=_WARNING) for line in lines]
    return svg.stacked([side_by_side(scores), *notes])

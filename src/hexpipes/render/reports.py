"""Scores and standings as rows, and as text."""

from hexpipes._common.wording import aligned, listed, printable
from hexpipes.render.other_orders import better_reading
from hexpipes.results import Score, Standings
from hexpipes.scoring import Award


def award_rows(score: Score) -> list[tuple[str, str, str]]:
    """What each award is for, where, and its points."""
    return [(award.label, _cell_names(score, award), str(award.points)) for award in score.awards]


def ranking(standings: Standings) -> list[tuple[int, str, Score]]:
    """Place, name and score, best first. Equal totals share a place."""
    ranks = standings.ranks
    return [(ranks[name], name, standings[name]) for name in sorted(ranks, key=ranks.__getitem__)]


def caveat(score: Score) -> str:
    """A warning that the board is unfinished, or nothing."""
    board = score.board
    if board is None or board.is_full:
        return ""
    return f"Unfinished: no tile on {listed(map(board.shape.name, board.empty_cells), 6)}."


def slips(result: Score | Standings, with_remedies: bool = True) -> list[str]:
    """A sentence on each sign that a board was not typed as it lay."""
    if isinstance(result, Score):
        note = result.board and better_reading(result.board, result.rules, with_remedies)
        return [note] if note else []
    own = (
        f"{printable(name)}: {note}"
        for name in result
        for note in slips(result[name], with_remedies)
    )
    return [*result.notes, *own]


def score_text(score: Score) -> str:
    """A line for each award, then the total."""
    rows = [*award_rows(score), ("total", "", str(score.total))]
    return "\n".join(filter(None, [aligned(rows, "<<>"), caveat(score), *slips(score)]))


def standings_text(standings: Standings) -> str:
    """A line for each player, then any notes."""
    rows = [(f"{place}.", name, score.total) for place, name, score in ranking(standings)]
    return "\n".join([aligned(rows, "><>"), *slips(standings)])


def _cell_names(score: Score, award: Award) -> str:
    names = [score.rules.shape.name(cell) for cell in award.cells]
    return " ".join(names if len(names) <= 9 else [*names[:2], "...", names[-1]])

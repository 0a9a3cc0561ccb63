"""A scorebook as rows, and as text."""

from collections.abc import Mapping

from attrs import frozen

from hexpipes._common.wording import aligned, counted, printable
from hexpipes.render.reports import ranking, slips
from hexpipes.results import Standings
from hexpipes.scoring.award import Points
from hexpipes.season.book import PlayerSeason, Scorebook

_LONGEST_TEXT = 80


@frozen
class Potential:
    """What the tiles of a season's games allowed."""

    #: By label, the best possible total for the tiles that most players had.
    best_totals: Mapping[str, Points]
    #: By label and player, the share of their own tiles' best total that they reached.
    shares: Mapping[str, Mapping[str, float]]
    #: By player, the mean of those shares.
    mean_shares: Mapping[str, float]
    notes: tuple[str, ...]


def season_ranking(book: Scorebook) -> list[tuple[str, PlayerSeason]]:
    """The players by their wins, and then by their means."""
    return sorted(book.players.items(), key=lambda item: (-item[1].wins, -item[1].mean))


def season_heading(book: Scorebook) -> str:
    """How many games and players there are."""
    if not book:
        return "No games yet"
    return f"{counted(len(book), 'game')}, {counted(len(book.players), 'player')}"


def player_rows(
    book: Scorebook, potential: Potential | None = None, *, with_sums: bool = False
) -> list[list[str]]:
    """The season's table, under its headings. On a phone, the sums leave a name too little room."""
    rows = [["Player", "Games", "Wins", "Mean", "Best"]]
    rows[0] += ["Total"] if with_sums else []
    rows[0] += ["Share"] if potential else []
    for name, season in season_ranking(book):
        row = [name, str(season.games), str(season.wins), f"{season.mean:.1f}", short(season.best)]
        if with_sums:
            row.append(short(season.total))
        if potential:
            share = potential.mean_shares.get(name)
            row.append("" if share is None else f"{share:.0%}")
        rows.append(row)
    return rows


def game_rows(book: Scorebook, potential: Potential | None = None) -> list[list[str]]:
    """Each game's label, any best possible total, and its totals, under their headings."""
    rows = [["Game", *(["Best possible"] if potential else []), "Totals"]]
    for label, standings in book.items():
        if potential is None:
            rows.append([label, _totals(standings, {})])
        else:
            best, shares = potential.best_totals.get(label, ""), potential.shares.get(label, {})
            rows.append([label, str(best), _totals(standings, shares)])
    return rows


def _totals(standings: Standings, shares: Mapping[str, float]) -> str:
    return ", ".join(
        f"{name} {short(score.total)}" + (f" ({shares[name]:.0%})" if name in shares else "")
        for _, name, score in ranking(standings)
    )


def short(points: Points) -> str:
    """A total for a column of figures, in which a fraction would be hard to compare."""
    return str(points) if isinstance(points, int) else f"{float(points):.1f}"


def season_slips(book: Scorebook, with_remedies: bool = True) -> list[str]:
    """Each game's signs of a slip, after its label."""
    return [
        f"{printable(label)}: {note}"
        for label in book
        for note in slips(book[label], with_remedies)
    ]


def season_text(book: Scorebook, potential: Potential | None = None) -> str:
    """A line for each game, then the season's table, and then any notes."""
    notes = "\n".join([*book.notes, *(potential.notes if potential else ())])
    if not book:
        return "\n\n".join(filter(None, [season_heading(book), notes]))
    games, players = game_rows(book, potential), player_rows(book, potential, with_sums=True)
    # The totals are left out of the aligning, so that one long line does not widen the rest.
    starts = [[_cut(label), *best, "."] for label, *best, _ in games]
    lines = aligned(starts, "<><" if potential else "<<").split("\n")
    listing = [line[:-1] + printable(row[-1]) for line, row in zip(lines, games, strict=True)]
    players = [[_cut(name), *figures] for name, *figures in players]
    table = aligned(players, "<" + ">" * (len(players[0]) - 1))
    return "\n\n".join(filter(None, ["\n".join(listing), table, notes]))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"

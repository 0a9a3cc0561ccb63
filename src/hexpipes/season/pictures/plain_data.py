"""A scorebook as plain JSON data."""

from hexpipes.data import RecordData, ScorebookData
from hexpipes.render.plain_data import exact_data, standings_data
from hexpipes.scoring.award import Points
from hexpipes.season.book import Scorebook, differing_total


def season_data(book: Scorebook) -> ScorebookData:
    return {
        "players": {
            name: {
                "games": season.games,
                "wins": season.wins,
                "total": exact_data(season.total),
                "mean": season.mean,
                "best": exact_data(season.best),
            }
            for name, season in book.players.items()
        },
        "games": {label: standings_data(standings) for label, standings in book.items()},
        "notes": [*book.notes],
    }


def season_records(book: Scorebook) -> list[RecordData]:
    records: list[RecordData] = []
    for label, standings in book.items():
        places = standings.ranks
        for name, score in standings.items():
            written = differing_total(book, label, name)
            records.append(
                {
                    "game": label,
                    "player": name,
                    "total": _number(score.total),
                    "place": places[name],
                    "board": None if score.board is None else str(score.board),
                    "written_total": None if written is None else _number(written),
                }
            )
    return records


def _number(points: Points) -> int | float:
    return points if isinstance(points, int) else float(points)

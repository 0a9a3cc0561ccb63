"""Scores, scorebooks and games as plain JSON data."""

from enum import Enum

from hexpipes._common.dealing import seat_of
from hexpipes.data import (
    AwardData,
    GameData,
    MatchData,
    RecordData,
    ScorebookData,
    ScoreData,
    StandingsData,
)
from hexpipes.game import Game
from hexpipes.geometry import Shape
from hexpipes.match import Match, all_rounds
from hexpipes.render.reports import ranking, slips
from hexpipes.results import Score, Standings
from hexpipes.scorebook import Scorebook, differing_total
from hexpipes.scoring.award import Award, Points


def score_data(score: Score) -> ScoreData:
    return {
        "total": _exact(score.total),
        "board": _text(score.board),
        "awards": [_award_data(award, score.rules.shape) for award in score.awards],
        "notes": slips(score),
    }


def standings_data(standings: Standings) -> StandingsData:
    return {
        "winners": [*standings.winners],
        "scores": {name: score_data(score) for name, score in standings.items()},
        "notes": slips(standings),
    }


def season_data(book: Scorebook) -> ScorebookData:
    return {
        "players": {
            name: {
                "games": season.games,
                "wins": season.wins,
                "total": _exact(season.total),
                "mean": season.mean,
                "best": _exact(season.best),
            }
            for name, season in book.players.items()
        },
        "games": {label: standings_data(standings) for label, standings in book.items()},
        "notes": [*book.notes],
    }


def season_records(book: Scorebook) -> list[RecordData]:
    records: list[RecordData] = []
    for label, standings in book.items():
        places = {name: place for place, name, _ in ranking(standings)}
        for name, score in standings.items():
            written = differing_total(book, label, name)
            records.append(
                {
                    "game": label,
                    "player": name,
                    "total": _number(score.total),
                    "place": places[name],
                    "board": _text(score.board),
                    "written_total": None if written is None else _number(written),
                }
            )
    return records


def game_data(game: Game, player: str | None) -> GameData:
    view, shape = game.view(player), game.rules.shape
    return {
        "player": game.players[seat_of(player, game.players)],
        "players": [*game.players],
        "turn": game.turn,
        "turns": game.rules.turns,
        "called": game.called,
        "is_over": game.is_over,
        "tile": _text(game.tile),
        "waiting": [*game.waiting],
        "legal_cells": [*map(shape.name, view.legal_cells)],
        "cells": {shape.name(cell): [cell.q, cell.r] for cell in shape},
        "boards": {
            name: {
                shape.name(cell): _text(tile)
                for cell, tile in zip(shape, board.contents, strict=True)
            }
            for name, board in game.boards.items()
        },
        "moves": [{"cell": shape.name(c), "tile": str(tile)} for c, tile in game.moves(player)],
        "remaining": [*map(str, view.remaining)],
        "chances": {str(tile): chance for tile, chance in view.chances.items()},
        "standings": standings_data(game.scores()),
    }


def match_data(match: Match, player: str | None) -> MatchData:
    return {
        **game_data(match.game, player),
        "standings": standings_data(match.scores()),
        "round": len(match.rounds),
        "rounds": len(all_rounds(match)),
        "caller": match.caller,
        "round_standings": [standings_data(game.scores()) for game in match.rounds],
    }


def _award_data(award: Award, shape: Shape) -> AwardData:
    key = award.key.name.lower() if isinstance(award.key, Enum) else award.key
    return {
        "label": award.label,
        "points": _exact(award.points),
        "cells": [*map(shape.name, award.cells)],
        "axis": award.line.axis.name.lower() if award.line else None,
        "key": key if isinstance(key, int | None) else str(key),
    }


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _number(points: Points) -> int | float:
    return points if isinstance(points, int) else float(points)


def _exact(points: Points) -> int | str:
    return points if isinstance(points, int) else str(points)

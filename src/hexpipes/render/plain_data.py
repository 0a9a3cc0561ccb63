"""Scores and games as plain JSON data."""

from enum import Enum

from hexpipes._common.dealing import seat_of
from hexpipes.data import (
    AwardData,
    GameData,
    LineProgressData,
    MatchData,
    PlayerData,
    PublicGameData,
    PublicMatchData,
    ScoreData,
    StandingsData,
)
from hexpipes.game import Game
from hexpipes.geometry import Shape
from hexpipes.match import Match, all_rounds
from hexpipes.render.reports import slips
from hexpipes.results import Score, Standings
from hexpipes.scoring import LineRule
from hexpipes.scoring.award import Award, Points
from hexpipes.scoring.progress import LineProgress


def score_data(score: Score) -> ScoreData:
    return {
        "total": exact_data(score.total),
        "board": _text(score.board),
        "awards": [_award_data(award, score.rules.shape) for award in score.awards],
        "notes": slips(score),
    }


def standings_data(standings: Standings) -> StandingsData:
    return {
        "winners": [*standings.winners],
        "ranks": standings.ranks,
        "scores": {name: score_data(score) for name, score in standings.items()},
        "notes": slips(standings),
    }


def game_data(game: Game, player: str | None) -> GameData:
    return {**_player_data(game, player), **public_game_data(game)}


def match_data(match: Match, player: str | None) -> MatchData:
    return {**_player_data(match.game, player), **public_match_data(match)}


def public_game_data(game: Game) -> PublicGameData:
    shape = game.rules.shape
    view = game.view(game.players[0])  # the same tiles remain for everyone
    return {
        "players": [*game.players],
        "turn": game.turn,
        "turns": game.rules.turns,
        "called": game.called,
        "is_over": game.is_over,
        "tile": _text(game.tile),
        "waiting": [*game.waiting],
        "cells": {shape.name(cell): [cell.q, cell.r] for cell in shape},
        "boards": {
            name: {
                shape.name(cell): _text(tile)
                for cell, tile in zip(shape, board.contents, strict=True)
            }
            for name, board in game.boards.items()
        },
        "progress": {
            name: [
                _progress_data(item, rule, shape)
                for rule in game.rules.line_rules
                for item in rule.progress(board)
            ]
            for name, board in game.boards.items()
        },
        "remaining": [*map(str, view.remaining)],
        "chances": {str(tile): chance for tile, chance in view.chances.items()},
        "standings": standings_data(game.scores()),
    }


def public_match_data(match: Match) -> PublicMatchData:
    return {
        **public_game_data(match.game),
        "standings": standings_data(match.scores()),
        "round": len(match.rounds),
        "rounds": len(all_rounds(match)),
        "caller": match.caller,
        "round_standings": [standings_data(game.scores()) for game in match.rounds],
    }


def _player_data(game: Game, player: str | None) -> PlayerData:
    name = game.rules.shape.name
    return {
        "player": game.players[seat_of(player, game.players)],
        "legal_cells": [*map(name, game.legal_cells(player))],
        "moves": [{"cell": name(cell), "tile": str(tile)} for cell, tile in game.moves(player)],
    }


def _progress_data(item: LineProgress, rule: LineRule, shape: Shape) -> LineProgressData:
    return {
        "rule": repr(rule),
        "axis": item.line.axis.name.lower(),
        "cells": [*map(shape.name, item.line.cells)],
        "state": item.state.value,
        "key": _key(item.key),
        "missing": [*map(shape.name, item.missing)],
        "points": item.points,
    }


def _award_data(award: Award, shape: Shape) -> AwardData:
    return {
        "label": award.label,
        "points": exact_data(award.points),
        "cells": [*map(shape.name, award.cells)],
        "axis": award.line.axis.name.lower() if award.line else None,
        "key": _key(award.key),
    }


def _key(key: object) -> int | str | None:
    if isinstance(key, Enum):
        return key.name.lower()
    return key if isinstance(key, int | None) else str(key)


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def exact_data(points: Points) -> int | str:
    """A fraction as text, which JSON keeps exactly."""
    return points if isinstance(points, int) else str(points)

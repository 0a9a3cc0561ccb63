"""A user's script across the public API, for mypy to check."""

from collections.abc import Mapping
from fractions import Fraction
from typing import assert_type

import attrs

import hexpipes as hp
from hexpipes import tranquility as tq
from hexpipes.analysis import best_board, score_many, simulate
from hexpipes.bots import Bot, Expert, review
from hexpipes.envs import SoloEnv
from hexpipes.widget import BoardEditor


@attrs.frozen
class Suns(hp.LineRule):
    per_tile: int = 2

    def key(self, tile: hp.Tile, axis: hp.Axis) -> bool:
        return tile.symbol is hp.Symbol.SUN

    def points(self, line: hp.Line, key: bool) -> int:
        return key * self.per_tile * len(line)


class Everyone(hp.TableRule):
    def awards(self, boards: Mapping[str, hp.Board]) -> dict[str, list[hp.Award]]:
        return {name: [hp.Award("for playing", 1, ["C3"])] for name in boards}


class Centre(hp.Placement):
    def allowed(self, board: hp.Board, tile: hp.Tile, previous: hp.Tile | None) -> list[str]:
        return ["C3"]


class First(Bot):
    def choose(self, view: hp.View) -> hp.Cell:
        return view.legal_cells[0]


rules = hp.Rules(placement=Centre() & hp.Free(), scoring=2 * Suns().on(["C3"]) + Everyone())
game = hp.Game.new(rules, ["red"], seed=1).place("C3")
assert_type(game.scores()["red"].total, int | Fraction)
assert_type(game.boards["red"]["C3"], hp.Tile | None)
assert_type(best_board(BoardEditor().board).total, int)
assert_type(simulate(First(), 10).mean, float)
assert_type(Expert().hints(game.view())["A1"], float)
assert_type(tq.Game.new(tq.Arch(), 2).play("start").is_over, bool)
print(score_many([range(19)]), review(game, "red"), SoloEnv(rules).action_masks())
board = game.boards["red"]
assert_type(hp.score(board).board.to_text(), str)
assert_type(game.scores()["red"].board, hp.Board)
assert_type((2 * hp.Pipes().on(["C3"])).awards(board), tuple[hp.Award, ...])
scores: list[hp.Score] = [hp.score(board), hp.Match.new().scores()["1"]]
total: hp.Points = scores[0].total
order: hp.Order = "columns"

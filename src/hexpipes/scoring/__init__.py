"""Scoring rules: the three kinds, their combinations, and the rules of the printed game."""

from hexpipes.scoring.award import Award
from hexpipes.scoring.best_ray import BestRay
from hexpipes.scoring.kinds import BoardRule, LineRule, Scoring, TableRule
from hexpipes.scoring.pipes import Pipes
from hexpipes.scoring.rays import Rays

__all__ = ["Award", "BestRay", "BoardRule", "LineRule", "Pipes", "Rays", "Scoring", "TableRule"]

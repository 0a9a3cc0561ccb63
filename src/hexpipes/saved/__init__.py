"""Rules, games and matches as JSON."""

from hexpipes.saved.games import game_from_json, game_to_json, match_from_json, match_to_json
from hexpipes.saved.variants import variant_from_json, variant_to_json

__all__ = [
    "game_from_json",
    "game_to_json",
    "match_from_json",
    "match_to_json",
    "variant_from_json",
    "variant_to_json",
]

"""The rulebook's variants, as a table chooses them."""

from typing import Literal

from pydantic import BaseModel

import hexpipes as hp

PLACEMENTS = {"free": hp.Free(), "contiguous": hp.Contiguous(), "sun-moon": hp.SunMoonContiguous()}
PARTS = PLACEMENTS | {"rays": hp.Rays(), "best_ray": hp.BestRay()}
#: What the page says under each choice.
WORDS = {name: part.describe() for name, part in PARTS.items()}


class Variant(BaseModel):
    placement: Literal["free", "contiguous", "sun-moon"] = "free"
    rays: bool = False
    best_ray: bool = False
    computer: bool = False

    def rules(self, players):
        scoring = hp.Pipes()
        if self.rays:
            scoring += PARTS["rays"]
        if self.best_ray and players > 1:  # it needs a rival
            scoring += PARTS["best_ray"]
        placement = PLACEMENTS[self.placement]
        has_symbols = scoring.needs_symbols or placement.needs_symbols
        tiles = hp.PARITY_TILES if has_symbols else hp.STANDARD_TILES
        return hp.Rules(tiles=tiles, placement=placement, scoring=scoring)

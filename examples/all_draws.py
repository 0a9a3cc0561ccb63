"""Solve all 2,220,075 draws of 19 tiles from the 27.

python examples/all_draws.py [histogram.svg]
"""

import itertools
import sys
from pathlib import Path

import numpy as np

import hexpipes as hp
from hexpipes.analysis import Distribution, best_totals


def main():
    cells = len(hp.STANDARD.shape)
    combinations = itertools.combinations(range(len(hp.STANDARD_TILES)), cells)
    draws = np.fromiter(combinations, dtype=(np.int8, cells))
    totals = best_totals(draws)
    distribution = Distribution(totals)
    print(distribution)
    print(f"sum {totals.sum():,}")
    for total in totals.min(), totals.max():
        for draw in draws[totals == total]:
            print(f"{total}:", *(hp.STANDARD_TILES[index] for index in draw))
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(distribution.to_svg(), encoding="utf-8")


if __name__ == "__main__":
    main()

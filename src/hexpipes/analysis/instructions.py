"""Two things that every processor does quickly and that Numba has no words for."""

import sys
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

#: Pairs in each cell's table: one for each byte, and a gap that spreads the tables over the cache.
TABLE_LENGTH = 256 + 32

if TYPE_CHECKING:

    def count_bits(bits: int) -> int: ...

    def and_pairs(
        tables: NDArray[Any], rows: NDArray[Any], row: int, cells: tuple[int, ...]
    ) -> tuple[int, int]: ...

else:

    @intrinsic
    def count_bits(_typing, bits):
        """How many bits are set."""
        return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])

    @intrinsic
    def and_pairs(_typing, tables, rows, row, cells):
        """The AND of ``tables[cell, rows[row, cell]]`` over the cells, 128 bits at a time.

        Both arrays are contiguous: ``tables`` holds pairs of int64, and ``rows`` bytes. The length
        of the tuple ``cells`` is part of its type, which lets the loop be unrolled here.
        """
        word = ir.IntType(64)
        pair = ir.VectorType(word, 2)

        def generate(context, builder, signature, values):
            pairs = context.make_array(tables)(context, builder, values[0]).data
            pairs = builder.bitcast(pairs, pair.as_pointer())
            indexes = context.make_array(rows)(context, builder, values[1]).data
            indexes = builder.gep(indexes, [builder.mul(values[2], word(len(cells)))])
            # One wide load, taken apart by shifts, leaves the load units free for the tables.
            wide = ir.IntType(8 * len(cells))
            whole_row = builder.load(builder.bitcast(indexes, wide.as_pointer()), align=1)
            result = pair([-1, -1])
            for cell in range(len(cells)):
                place = cell if sys.byteorder == "little" else len(cells) - 1 - cell
                byte = builder.trunc(builder.lshr(whole_row, wide(8 * place)), ir.IntType(8))
                index = builder.zext(byte, word)
                entry = builder.gep(builder.gep(pairs, [word(cell * TABLE_LENGTH)]), [index])
                result = builder.and_(result, builder.load(entry, align=8))
            halves = [builder.extract_element(result, word(half)) for half in (0, 1)]
            return context.make_tuple(builder, signature.return_type, halves)

        return types.UniTuple(types.int64, 2)(tables, rows, types.int64, cells), generate

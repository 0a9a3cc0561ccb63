"""Arm's bfloat16 matrix instructions, for Numba.

They multiply three times as fast as float32, at a precision that training does not miss. Nothing
here checks bounds, and offsets count elements from the start of a C-contiguous array.

A *packed* matrix is made of strips of 8 rows. A strip holds its columns four at a time, as four
2 x 4 blocks, which is what one ``bfmmla`` instruction reads.
"""

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

binding.initialize_native_asmparser()

_INDEX = ir.IntType(64)
_FOUR_FLOATS = ir.VectorType(ir.FloatType(), 4)
_EIGHT_FLOATS = ir.VectorType(ir.FloatType(), 8)
_BLOCK = ir.VectorType(ir.IntType(16), 8)


def _assembly(code, constraints, result, *arguments):
    signature = ir.FunctionType(result, arguments)
    return ir.InlineAsm(signature, f".arch_extension bf16\n{code}", constraints)


_ROUND = _assembly(
    "bfcvtn $0.4h, $1.4s\nbfcvtn2 $0.8h, $2.4s", "=&w,w,w", _BLOCK, _FOUR_FLOATS, _FOUR_FLOATS
)
_MULTIPLY_ADD = _assembly(
    "bfmmla $0.4s, $2.8h, $3.8h", "=w,0,w,w", _FOUR_FLOATS, _FOUR_FLOATS, _BLOCK, _BLOCK
)


class _Cursor:
    """A place in an array, while code is being generated."""

    def __init__(self, builder, pointer):
        self.builder, self.pointer = builder, pointer

    def moved(self, step, times=1):
        step = _INDEX(step) if isinstance(step, int) else step
        offset = self.builder.mul(step, _INDEX(times))
        return _Cursor(self.builder, self.builder.gep(self.pointer, [offset]))

    def load(self, kind):
        return self.builder.load(self.builder.bitcast(self.pointer, kind.as_pointer()), align=2)

    def store(self, value):
        pointer = self.builder.bitcast(self.pointer, value.type.as_pointer())
        self.builder.store(value, pointer, align=2)


def _instructions(generate, *kinds):
    """The signature and code of an intrinsic. An array and the offset after it become a cursor."""

    def code(context, builder, signature, values):
        arguments, pairs = [], zip(signature.args, values, strict=True)
        for kind, value in pairs:
            if isinstance(kind, types.Array):
                data = context.make_array(kind)(context, builder, value).data
                value = _Cursor(builder, data).moved(next(pairs)[1])
            arguments.append(value)
        generate(builder, *arguments)

    kinds = [kind if isinstance(kind, types.Array) else types.int64 for kind in kinds]
    return types.void(*kinds), code


def _shuffled(builder, first, second, *lanes):
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes))
    return builder.shuffle_vector(first, second, order)


def _block(builder, source, width, row):
    rows = [source.moved(width, row + below).load(_FOUR_FLOATS) for below in (0, 1)]
    return builder.call(_ROUND, rows)


@intrinsic
def pack_8x4(_, target, target_at, source, source_at, width):
    """Pack 8 rows and 4 columns of a matrix that is ``width`` wide."""

    def generate(builder, target, source, width):
        for pair in range(4):
            target.moved(8, pair).store(_block(builder, source, width, 2 * pair))

    return _instructions(generate, target, target_at, source, source_at, width)


@intrinsic
def pack_transposed_4x8(_, target, target_at, source, source_at, width):
    """Pack the transpose of 4 rows and 8 columns."""

    def generate(builder, target, source, width):
        for half in range(2):
            blocks = [_block(builder, source.moved(4, half), width, row) for row in (0, 2)]
            target.moved(16 * half).store(_shuffled(builder, *blocks, 0, 4, 8, 12, 1, 5, 9, 13))
            later = _shuffled(builder, *blocks, 2, 6, 10, 14, 3, 7, 11, 15)
            target.moved(16 * half + 8).store(later)

    return _instructions(generate, target, target_at, source, source_at, width)


@intrinsic
def multiply_8x8(_, target, target_at, width, left, left_at, right, right_at, steps):
    """Write one strip times the transpose of another, each ``4 * steps`` columns long."""

    def generate(builder, target, width, left, right, steps):
        zeros = ir.Constant(_FOUR_FLOATS, [0.0] * 4)
        sums = [[cgutils.alloca_once_value(builder, zeros) for _ in range(4)] for _ in range(4)]
        with cgutils.for_range(builder, steps) as loop:
            lefts, rights = (
                [strip.moved(loop.index, 32).moved(8, pair).load(_BLOCK) for pair in range(4)]
                for strip in (left, right)
            )
            for row, left_block in zip(sums, lefts, strict=True):
                for total, right_block in zip(row, rights, strict=True):
                    arguments = [builder.load(total), left_block, right_block]
                    builder.store(builder.call(_MULTIPLY_ADD, arguments), total)
        for row in range(8):
            lane = 2 * (row % 2)
            for half in range(2):
                squares = map(builder.load, sums[row // 2][2 * half : 2 * half + 2])
                four = _shuffled(builder, *squares, lane, lane + 1, lane + 4, lane + 5)
                target.moved(width, row).moved(4, half).store(four)

    kinds = target, target_at, width, left, left_at, right, right_at, steps
    return _instructions(generate, *kinds)


@intrinsic
def copy_8(_, target, target_at, source, source_at):
    """Copy 8 floats. Numba's own loops take longer to start than such short rows take to copy."""

    def generate(builder, target, source):
        target.store(source.load(_EIGHT_FLOATS))

    return _instructions(generate, target, target_at, source, source_at)


@intrinsic
def add_8(_, target, target_at, source, source_at):
    """Add 8 floats to 8 others."""

    def generate(builder, target, source):
        target.store(builder.fadd(target.load(_EIGHT_FLOATS), source.load(_EIGHT_FLOATS)))

    return _instructions(generate, target, target_at, source, source_at)

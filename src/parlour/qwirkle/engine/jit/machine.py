"""The few machine instructions that Numba has no name for."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from parlour.qwirkle.engine.jit import LANES


def _instruction(function: Callable[..., Any]) -> Callable[..., int]:
    # Numba supplies the first argument itself, so callers leave it out.
    return cast(Callable[..., int], intrinsic(function))


@_instruction
def count_bits(_: Any, mask: Any) -> Any:
    """Return the number of bits that are set."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), build


@_instruction
def lowest_bit(_: Any, mask: Any) -> Any:
    """Return the place of the lowest bit that is set, or 64 if none is."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), build


@_instruction
def add_scaled(_: Any, target: Any, source: Any, scale: Any) -> Any:
    """Add `scale` times `source` to `target`; both hold LANES float32s."""

    # Numba unrolls a loop this short, and then never vectorises it.
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), LANES)
        to, of = (
            builder.bitcast(
                context.make_array(kind)(context, builder, value).data,
                vector.as_pointer(),
            )
            for kind, value in zip(signature.args[:2], args[:2], strict=True)
        )
        first = builder.insert_element(vector(None), args[2], ir.IntType(32)(0))
        spread = ir.VectorType(ir.IntType(32), LANES)(None)
        scales = builder.shuffle_vector(first, first, spread)
        scaled = builder.fmul(builder.load(of, align=4), scales)
        total = builder.fadd(builder.load(to, align=4), scaled)
        builder.store(total, to, align=4)
        return context.get_dummy_value()

    return types.none(target, source, types.float32), build

"""The decorators and instructions of the back end that this Python has."""

from typing import TYPE_CHECKING

from parlour.qwirkle.engine.jit import IS_WASM

if TYPE_CHECKING or not IS_WASM:
    from parlour.qwirkle.engine.jit.decorators import (
        exported,
        inlined,
        kernel,
        spliced,
    )
    from parlour.qwirkle.engine.jit.machine import (
        add_scaled,
        count_bits,
        lowest_bit,
    )
else:
    from parlour.qwirkle.engine.jit.wasm import exported

    # Only compiled code calls kernels and instructions, so Python needs none.
    inlined = kernel = spliced = lambda function: None
    add_scaled = count_bits = lowest_bit = None

__all__ = [
    "add_scaled",
    "count_bits",
    "exported",
    "inlined",
    "kernel",
    "lowest_bit",
    "spliced",
]

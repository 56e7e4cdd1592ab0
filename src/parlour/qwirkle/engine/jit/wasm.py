"""Calling the engine under Pyodide, where it is a WebAssembly library.

tools/site/engine.py makes that library from the code that Numba compiles, so
each function in it takes its arguments as Numba passes them.
"""

import ctypes
import functools
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np

LIBRARY = Path(__file__).with_name("engine.so")
_NUMBERS: Mapping[type, Any] = MappingProxyType(
    {bool: ctypes.c_bool, int: ctypes.c_int64, float: ctypes.c_double}
)


def symbol_of(function: Callable[..., Any]) -> str:
    """Return the name that a function has in the library."""
    # The library shares one space of names with Python and the C library.
    return f"qwirkle_{function.__name__}"


def exported(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that calls the library's code for `function`."""
    *parameters, returned = function.__annotations__.values()
    symbol = symbol_of(function)

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        result = _NUMBERS.get(returned, ctypes.c_void_p)()
        error = ctypes.c_void_p()
        values = [ctypes.byref(result), ctypes.byref(error)]
        for kind, argument in zip(parameters, arguments, strict=True):
            values += _lowered(kind, argument)
        # Only code that was compiled with bounds checks can fail.
        if getattr(_library(), symbol)(*values) > 0:
            raise IndexError(f"An index is out of bounds in {symbol}.")
        return result.value if returned else None

    return call


@functools.cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(LIBRARY))


def _lowered(kind: type, argument: Any) -> Iterator[Any]:
    """Yield the machine values that stand for one argument."""
    if isinstance(argument, np.void):
        # A state is the one item of its array.
        states: Any = argument.base
        yield ctypes.c_void_p(states.ctypes.data)
    elif isinstance(argument, np.ndarray):
        # Pointers have 32 bits here, but sizes keep the 64 that Numba gave
        # them. The two null pointers are the array's owners.
        yield from (None, None)
        yield from map(ctypes.c_int64, (argument.size, argument.itemsize))
        yield ctypes.c_void_p(argument.ctypes.data)
        yield from map(ctypes.c_int64, argument.shape + argument.strides)
    else:
        yield _NUMBERS[kind](argument)

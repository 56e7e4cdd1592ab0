"""How Numba compiles engine functions, and hands them to the cache."""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, compiler, serialize

from parlour.qwirkle.engine.jit.cache import engine_cache

F = TypeVar("F", bound=Callable[..., Any])
# Without Numba's runtime, code that allocates does not even compile.
_OPTIONS = (
    ("_nrt", False),
    ("error_model", "numpy"),
    ("no_cfunc_wrapper", True),
)
_KEY_DIGITS = 16


class _FunctionCache(caching.NullCache):  # type: ignore[misc]
    """Takes the place of Numba's own cache of one function.

    That one runs whatever it reads, so a damaged file fails or crashes, and
    it misses an edit to a function that is called from another file.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._cache = engine_cache()

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        code = self._cache.load(self._name(signature, context.codegen()))
        if code is None:
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, result: Any) -> None:
        # Such code holds addresses that mean nothing to another process.
        assert not result.library.has_dynamic_globals
        code = serialize.dumps(result._reduce())
        self._cache.save(self._name(signature, result.codegen), code)

    def _name(self, signature: Any, codegen: Any) -> str:
        processor = codegen.magic_tuple()
        key = (self._function.__module__, [*map(str, signature)], processor)
        digest = hashlib.sha256(ascii(key).encode()).hexdigest()
        return f"{self._function.__name__}-{digest[:_KEY_DIGITS]}.nbc"


def _compiler(function: Callable[..., Any], **options: Any) -> Any:
    compiled = numba.njit(**dict(_OPTIONS), **options)(function)
    lookup = compiled.get_call_template
    # Otherwise each constant argument compiles the function once more.
    compiled.get_call_template = lambda args, keywords: lookup(
        tuple(map(numba.types.unliteral, args)), keywords
    )
    return compiled


def kernel(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(
        F, _compiler(function, no_cpython_wrapper=True, forceinline=False)
    )


def inlined(function: F) -> F:
    """Compile a small, hot kernel into each of its callers."""
    return cast(
        F, _compiler(function, no_cpython_wrapper=True, forceinline=True)
    )


def spliced(function: F) -> F:
    """Paste a kernel into its one caller, which saves compiling time.

    Numba optimises a function's callees again with it, at every level.
    """
    return cast(F, _compiler(function, inline="always"))


def exported(function: F) -> F:
    """Compile a function that Python calls: cached, and free of the GIL."""
    compiled = _compiler(function, nogil=True, forceinline=False)
    compiled._cache = _FunctionCache(function)
    return cast(F, compiled)


def exported_with_gil(function: F) -> F:
    """Like `exported`, but no other thread runs until the call returns."""
    compiled = _compiler(function, forceinline=False)
    compiled._cache = _FunctionCache(function)
    return cast(F, compiled)


def entry_point(function: F, *examples: Any) -> F:
    """Return an exported function's code for arguments like `examples`.

    Calling it is quicker, because it does not look at their types.
    """
    compiled: Any = function
    return cast(F, compiled.compile(tuple(map(numba.typeof, examples))))

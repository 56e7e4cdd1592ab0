"""Compiles the engine to WebAssembly, from the code that Numba has cached.

Numba reads its settings once, so `build_engine` runs this module as a program.
"""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
from importlib import import_module, metadata
from pathlib import Path
from types import MappingProxyType
from typing import Any

from llvmlite import binding as llvm

from parlour.qwirkle.engine.jit.cache import engine_cache
from parlour.qwirkle.engine.jit.uses import PLAYING_USES

_LIBRARY = "parlour/qwirkle/engine/jit/engine.so"
# What Python calls for levels, hints and reviews, by module of the engine.
_EXPORTS = MappingProxyType(
    {
        "bridge": ("_rebuild",),
        "rules.turns": ("play",),
        "search.endgame": ("leave_ending", "search_ending"),
        "search.inference": ("infer",),
        "search.matches": ("choose",),
        "search.policies": ("rank",),
        "search.simulation": ("simulate",),
    }
)
_ROOT = Path(__file__).parents[2]
_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+bulk-memory,+nontrapping-fptoint,+sign-ext,+simd128"
# Code that was shaped for a processor's own vectors is slower as WebAssembly,
# or does not compile at all. The tests set the same, so Numba works only once.
_ANY_PROCESSOR = MappingProxyType(
    {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
)
_LINKER = (
    *("-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"),
    # Pyodide supplies `exp` and the like when it loads the library.
    *("--unresolved-symbols=import-dynamic", "--strip-all"),
)
_STACK_SLOT = re.compile("= alloca .*")
_NAME_DIGITS = 16


def build_engine(cache: Path) -> dict[str, bytes]:
    """Return the engine's built files, by their path from the import root."""
    built = cache / f"engine-{_fingerprint()}.so"
    if not built.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            draft = Path(folder).resolve() / built.name
            _run("-m", __name__, str(draft))
            draft.replace(built)
    return {_LIBRARY: built.read_bytes()}


def _fingerprint() -> str:
    # That folder's name covers the sources, Numba's version and its settings.
    inputs = engine_cache().folder.name, metadata.version("ziglang")
    digest = hashlib.sha256(Path(__file__).read_bytes())
    digest.update(ascii(inputs).encode())
    return digest.hexdigest()[:_NAME_DIGITS]


def _run(*arguments: str) -> None:
    subprocess.run(
        [sys.executable, *arguments],
        check=True,
        cwd=_ROOT,
        env={**os.environ, **_ANY_PROCESSOR},
    )


def _write_library(target: Path) -> None:
    native, symbols = _native_code()
    code = target.with_suffix(".o")
    code.write_bytes(_machine().emit_object(retargeted(native, symbols)))
    exports = [f"--export={symbol}" for symbol in symbols]
    _run(*_LINKER, *exports, str(code), "-o", str(target))


def _native_code() -> tuple[str, list[str]]:
    """Return Numba's code as one module of LLVM IR, and its exports' names."""
    # These load Numba and NumPy, which a build that is cached never needs.
    from parlour.qwirkle.engine.jit.wasm import symbol_of
    from parlour.qwirkle.engine.warmup import warm_up

    warm_up(*PLAYING_USES)
    whole, symbols = llvm.parse_assembly(""), []
    for module, names in _EXPORTS.items():
        for name in names:
            function = getattr(
                import_module(f"parlour.qwirkle.engine.{module}"), name
            )
            (compiled,) = function.overloads.values()
            # Unlike `inspect_llvm`, this also works on code from the cache.
            shared = compiled.library._get_module_for_linking()
            part = llvm.parse_bitcode(shared.as_bitcode())
            entry = part.get_function(compiled.fndesc.mangled_name)
            entry.name, entry.linkage = symbol_of(function), "external"
            symbols.append(entry.name)
            whole.link_in(part)
    return str(whole), symbols


def retargeted(native: str, symbols: list[str]) -> Any:
    """Return a module for WebAssembly, with `symbols` and all they call."""
    # LLVM has let a pointer and a 64-bit number share one slot of the stack,
    # so each slot must keep its size when pointers shrink to 32 bits.
    module = llvm.parse_assembly(
        _STACK_SLOT.sub(lambda slot: slot[0].replace("ptr", "i64"), native)
    )
    machine = _machine()
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    # This lets LLVM drop the wrappers for CPython, which would not link.
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name not in symbols:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return module


def _machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=3, codemodel="default", reloc="pic"
    )


if __name__ == "__main__":
    _write_library(Path(sys.argv[1]))

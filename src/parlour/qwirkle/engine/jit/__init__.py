"""How the engine is compiled and run: by Numba, or as WebAssembly."""

import sys

# Pyodide has no Numba, so the engine comes to it already compiled.
IS_WASM = sys.platform == "emscripten"
# The length of the vectors that `add_scaled` works on.
LANES = 32

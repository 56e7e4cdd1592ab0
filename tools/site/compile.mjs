// Compiles a folder's Python to bytecode, with the Python that is to run it.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/files", process.argv[2]);
python.runPython(`
import compileall, py_compile
assert compileall.compile_dir(
    "/files", ddir="", quiet=1, legacy=True,
    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
)
`);

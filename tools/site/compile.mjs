// Compiles a folder's Python to bytecode, with the Python that is to run it.
import { loadPyodide } from "pyodide";

const [folder, optimize] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/files", folder);
python.runPython(`
import compileall, py_compile
assert compileall.compile_dir(
    "/files", ddir="", quiet=1, legacy=True, optimize=${optimize},
    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
)
`);

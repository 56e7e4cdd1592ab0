// Runs the Python on standard input in the Pyodide of a folder of unpacked
// packs, and prints the value that it ends with.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(
  pathToFileURL(`${folder}/runtime/pyodide.mjs`).href
);
const python = await loadPyodide({
  indexURL: `${folder}/runtime/`,
  env: { PYTHONPATH: "/site" },
  fsInit(disk) {
    disk.mkdir("/site");
    disk.mount(disk.filesystems.NODEFS, { root: folder }, "/site");
  },
});
try {
  console.log(python.runPython(readFileSync(0, "utf-8")));
} catch (error) {
  // Left uncaught, the error would print all of Pyodide's source.
  console.error(`${error}`);
  process.exitCode = 1;
}

// Starting Pyodide from expanded packs, with no request of its own.
import { filesIn } from "./packs.js";
import { keepSnapshot, readSnapshot } from "./snapshot.js";

const PYODIDE_FOLDER = /* data */ "runtime/";
// Every module is under this folder, the standard library's too.
const ROOT = "/site/";
const PREPARE =
  /* data */ "from parlour.browser import app; api = app.prepare()";

/** @import {PyodideAPI, PyodideConfig} from "pyodide" */
/** @import {Scratch} from "./scratch.js" */
/** @typedef {Awaited<ReturnType<typeof filesIn>>} Files */

/** @param {Blob[]} packs */
const filesOf = async (packs) => (await Promise.all(packs.map(filesIn))).flat();

/**
 * @param {Files} files
 * @param {object} [more]
 * @param {PyodideConfig} [more.options]
 * @param {string[]} [more.libraries] The compiled libraries to load at once.
 * @param {(module: Emscripten) => Promise<void>} [more.fill] Sets the memory.
 */
async function load(files, { options, libraries = [], fill } = {}) {
  const byName = new Map(files.map(({ name, data }) => [name, data]));
  /** @type {string[]} */
  const urls = [];
  /** @param {string} name @param {string} [type] */
  function urlOf(name, type) {
    const blob = byName.get(name)?.slice(0, Infinity, type) ?? new Blob();
    urls.push(URL.createObjectURL(blob));
    return urls[urls.length - 1];
  }
  const [{ loadPyodide }, emscripten, lock] = await Promise.all([
    import(urlOf(`${PYODIDE_FOLDER}pyodide.mjs`, "text/javascript")),
    import(urlOf(`${PYODIDE_FOLDER}pyodide.asm.mjs`, "text/javascript")),
    fetch(urlOf(`${PYODIDE_FOLDER}pyodide-lock.json`)),
  ]);
  const wasm = urlOf(`${PYODIDE_FOLDER}pyodide.asm.wasm`, "application/wasm");
  /** @type {Emscripten | undefined} */
  let module;
  /** @type {PyodideAPI} */
  const python = await loadPyodide({
    // Pyodide adds the file's name to this, where it becomes a fragment.
    indexURL: `${wasm}#`,
    stdLibURL: urlOf(`${PYODIDE_FOLDER}python_stdlib.zip`),
    lockFileContents: await lock.text(),
    env: { PYTHONPATH: ROOT },
    /** @param {PyodideAPI["FS"]} disk */
    fsInit(disk) {
      disk.mkdirTree(ROOT);
      disk.mount(disk.filesystems.WORKERFS, { blobs: files }, ROOT);
    },
    /** @param {object} settings */
    async createPyodideModule(settings) {
      /** @type {Emscripten} */
      const made = await emscripten.default({
        ...settings,
        dynamicLibraries: libraries.map((name) => ROOT + name),
        /** @param {string} path */
        locateFile: (path) => urlOf(path.slice(ROOT.length)),
      });
      await fill?.(made);
      module = made;
      return made;
    },
    ...options,
  });
  for (const url of urls) URL.revokeObjectURL(url);
  return { python, module: /** @type {Emscripten} */ (module) };
}

/** Return a Python that can import the packs' files. @param {Blob[]} packs */
export async function startPython(packs) {
  return (await load(await filesOf(packs))).python;
}

/**
 * Return such a Python with two globals: `app`, which is `browser/app.py`, and
 * the `api` that it prepared.
 * @param {Blob[]} packs @param {Scratch} scratch
 */
export async function startWithApp(packs, scratch) {
  const files = await filesOf(packs);
  // A snapshot holds no compiled code. Loaded before Python starts, a library
  // has the same place every time, so the snapshot's pointers to it stay true.
  const libraries = files
    .map(({ name }) => name)
    .filter((name) => name.endsWith(".so"));
  try {
    const snapshot = await readSnapshot(scratch);
    if (snapshot) {
      const { header, fill } = snapshot;
      const options = { _loadSnapshot: header };
      return (await load(files, { options, libraries, fill })).python;
    }
  } catch (error) {
    // A new snapshot takes the place of one that cannot be read.
    console.warn(`${error}`);
  }
  const options = { _makeSnapshot: true };
  const { python, module } = await load(files, { options, libraries });
  python.runPython(PREPARE);
  await keepSnapshot(scratch, python, module);
  return python;
}

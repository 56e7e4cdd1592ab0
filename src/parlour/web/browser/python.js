// Starting Pyodide from packs, with no request of its own.

const PYODIDE_FOLDER = /* data */ "pyodide/";
const NEWLINE = 10;

/**
 * Return a pack's files. It is gzip of a line of JSON that gives each file's
 * path and size, and then of the files.
 * @param {Blob} pack
 */
async function unpack(pack) {
  const stream = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(NEWLINE) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return sizes.map(([path, size]) => {
    at += size;
    return { path, content: bytes.subarray(at - size, at) };
  });
}

/**
 * Return a Python that has the packs' files on its path.
 * @param {Blob[]} packs @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startPython(packs) {
  const files = (await Promise.all(packs.map(unpack))).flat();
  /** @type {string[]} */
  const urls = [];
  /** @param {string} name @param {string} type */
  function urlOf(name, type) {
    const parts = files.filter(({ path }) => path === PYODIDE_FOLDER + name);
    const blob = new Blob([parts[0].content], { type });
    urls.push(URL.createObjectURL(blob));
    return urls[urls.length - 1];
  }
  const [{ loadPyodide }, emscripten] = await Promise.all([
    import(urlOf("pyodide.mjs", "text/javascript")),
    import(urlOf("pyodide.asm.mjs", "text/javascript")),
  ]);
  /** @type {import("pyodide").PyodideAPI} */
  const python = await loadPyodide({
    // Pyodide adds the file's name to this, where it becomes a fragment.
    indexURL: `${urlOf("pyodide.asm.wasm", "application/wasm")}#`,
    stdLibURL: urlOf("python_stdlib.zip", "application/zip"),
    lockFileContents: await (
      await fetch(urlOf("pyodide-lock.json", ""))
    ).text(),
    createPyodideModule: emscripten.default,
  });
  for (const url of urls) URL.revokeObjectURL(url);
  const root = python.runPython("import site; site.getsitepackages()[0]");
  for (const { path, content } of files) {
    if (path.startsWith(PYODIDE_FOLDER)) continue;
    const whole = `${root}/${path}`;
    python.FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    python.FS.writeFile(whole, content);
  }
  return python;
}

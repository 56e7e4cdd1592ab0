// Reading the packs that `tools/site/packs.py` writes.
//
// A pack is gzip of a line of JSON that gives each file's path and size, and
// then of the files. Expanded, it stays a blob, which every Python shares and
// reads only as it needs. In memory, the files would cost each one 35 MB.

/** @import {Scratch} from "./scratch.js" */

/**
 * Return a pack expanded, from the device's disk if there is room there.
 * @param {Pack} pack @param {Promise<Blob>} download @param {Scratch} scratch
 */
export async function expanded({ path }, download, scratch) {
  const name = `expanded/${path}`;
  const kept = await scratch.read(name);
  if (kept) return kept;
  const packed = await download;
  const expand = () =>
    packed.stream().pipeThrough(new DecompressionStream("gzip"));
  await scratch.keep(name, expand);
  return (await scratch.read(name)) ?? new Response(expand()).blob();
}

/** @param {Blob} blob */
async function firstLine(blob) {
  const reader = blob.stream().pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (!text.includes("\n")) {
    const { value, done } = await reader.read();
    if (done) throw new DOMException("", "NotReadableError");
    text += value;
  }
  await reader.cancel();
  return text.slice(0, text.indexOf("\n") + 1);
}

/** Return an expanded pack's files. @param {Blob} pack */
export async function filesIn(pack) {
  const line = await firstLine(pack);
  /** @type {[string, number][]} */
  const sizes = JSON.parse(line);
  // The line is ASCII, so it has as many bytes as characters.
  let next = line.length;
  return sizes.map(([name, size]) => {
    const at = next;
    next += size;
    // A real blob for each of a thousand files would be slow to make.
    const slice = (from = 0, to = size, type = "") =>
      pack.slice(at + from, at + Math.min(to, size), type);
    return { name, data: { size, slice } };
  });
}

// Choosing files and photos from the device.
import { html, reason, useRef } from "../../../ui/html.js";
import { post } from "./calls.js";

const MEGABYTE = 1e6;
const PHOTO_MEGABYTES = 15;
const LONGEST_DESCRIPTION = 80;
// Cameras number their files, which describes nothing.
const NUMBERED = /\d{3}|^(image|photo|img)$/i;

/**
 * A button that opens the device's picker.
 * @param {{accept?: string, multiple?: boolean, name: string,
 *   onFiles(files: File[]): void, children: unknown}} props
 */
export function Picker({ accept, multiple, name, onFiles, children, ...rest }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  function chosen() {
    const files = [...(input.current?.files ?? [])];
    // So that the same file, once mended, can be chosen again.
    if (input.current) input.current.value = "";
    if (files.length) onFiles(files);
  }
  return html`
    <button type="button" onClick=${() => input.current?.click()} ...${rest}>
      ${children}
    </button>
    <input type="file" hidden name=${name} ref=${input} accept=${accept}
      multiple=${multiple} onChange=${chosen} />`;
}

/**
 * Refuse a file before it is sent. A browser that is cut off while sending
 * does not say why.
 * @param {Blob} file @param {number} megabytes
 */
export function checkSize(file, megabytes) {
  if (file.size > megabytes * MEGABYTE) {
    throw new Error(`The file is over the limit of ${megabytes} MB.`);
  }
}

/** Send a photo, and return it as a side. @param {File} file */
export async function sendPhoto(file) {
  try {
    checkSize(file, PHOTO_MEGABYTES);
    const { picture } = await post("pictures", file);
    const name = file.name.replace(/\.\w+$/, "").replace(/[-_]/g, " ");
    const description = NUMBERED.test(name) ? "" : name;
    return { picture, description: description.slice(0, LONGEST_DESCRIPTION) };
  } catch (error) {
    throw new Error(`${file.name}: ${reason(error)}`);
  }
}

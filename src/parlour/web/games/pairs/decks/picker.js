// Choosing files and photos from the device.
import { html, useRef } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";

const MEGABYTE = 1e6;

/**
 * A button that opens the device's picker.
 * @param {{accept?: string, multiple?: boolean, name: string,
 *   onFiles(files: File[]): void, children: unknown}} props
 */
export function Picker({ accept, multiple, name, onFiles, ...rest }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {{target: HTMLInputElement}} event */
  function chosen({ target }) {
    const files = [...(target.files ?? [])];
    // So that the same file, once mended, can be chosen again.
    target.value = "";
    if (files.length) onFiles(files);
  }
  return html`
    <button type="button" onClick=${() => input.current?.click()} ...${rest} />
    <input type="file" hidden name=${name} ref=${input} accept=${accept}
      multiple=${multiple} onChange=${chosen} />`;
}

/**
 * Return a file that may be sent. A browser that is cut off while sending does
 * not say why.
 * @param {File} file @param {number} megabytes
 */
export function within(file, megabytes) {
  if (file.size <= megabytes * MEGABYTE) return file;
  throw new Error(
    t("The file is over the limit of {megabytes} MB.", { megabytes }),
  );
}

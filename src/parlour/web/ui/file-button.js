// Choosing files and photos from the device.
import { html, useRef } from "./html.js";

/**
 * A button that opens the device's picker.
 * @param {{accept?: string, multiple?: boolean, name?: string,
 *   onFiles(files: File[]): void, children: unknown}} props
 */
export function FileButton({ accept, multiple, name, onFiles, ...rest }) {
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

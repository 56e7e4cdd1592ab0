// Drawing a face of any kind in a box.
import { classes, html, useMemo } from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { Drawing } from "./faces.js";
import { fit } from "./lettering.js";

const LARGEST_TEXT_PX = 44;
// A letter that stands alone takes this share of its box.
const SIGN_SHARE = 0.7;
const LONE_SIGN = /^[\p{Lu}\p{Ll}\d]$/u;

/**
 * A photo that is missing shows as its description.
 * @param {{face: Face, photos: Photos, width: number, height: number,
 *   mayCut?: boolean}} props
 */
export function Look({ face, photos, width, height, mayCut = false }) {
  const { name, photo, shapes, isText, language } = face;
  const ruled = LONE_SIGN.test(name) || !(isText || photo);
  const side = Math.min(width, height);
  const largest = ruled ? side * SIGN_SHARE : LARGEST_TEXT_PX;
  const { lines, size } = useMemo(
    () => fit(name, { width, height }, largest, mayCut),
    [name, width, height],
  );
  const url = photo && photos[photo];
  if (url) return html`<img src=${url} alt="" draggable="false" />`;
  if (shapes) return html`<${Drawing} shapes=${shapes} />`;
  return html`
    <span class=${classes({ lettering: true, ruled })} dir="auto"
      lang=${language || null} style=${{ fontSize: `${size}px` }}>
      ${lines.map((line) => html`<span>${line}</span>`)}
    </span>`;
}

/** The same, as large as its place. @param {{face: Face, photos: Photos}} _ */
export function LargeLook({ face, photos }) {
  const { ref, ...box } = useSize();
  return html`
    <span class="look" ref=${ref} aria-hidden="true">
      ${box.width > 0 && html`<${Look} ...${{ face, photos, ...box }} />`}
    </span>`;
}

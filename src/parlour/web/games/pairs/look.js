// Drawing a face of any kind in a box, and fetching a table's photos.

import { mayPass } from "../../net/answer.js";
import { request } from "../../net/api.js";
import { html, useEffect, useMemo, useState } from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { Drawing, ownFaces } from "./faces.js";
import { fit } from "./lettering.js";

const RETRY_MS = 2000;
const LARGEST_TEXT_PX = 44;

/** @typedef {import("./faces.js").Face} Face */
/** @typedef {Record<string, string>} Photos Their URLs, by id. */

/** Return a function that keeps the photos of the latest table. */
function makeFetcher() {
  let latest = { code: "", photos: Promise.resolve({}) };
  /** @param {string} code @returns {Promise<Photos>} */
  async function fetchPhotos(code) {
    try {
      return (await request(`tables/${code}/pictures`)).pictures;
    } catch (error) {
      if (!mayPass(error) || latest.code !== code) return {};
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      return fetchPhotos(code);
    }
  }
  return (/** @type {string} */ code) => {
    if (latest.code !== code) latest = { code, photos: fetchPhotos(code) };
    return latest.photos;
  };
}

const photosOf = makeFetcher();

/**
 * Return a table's photos. They all come at once, before any card is turned.
 * @param {import("./faces.js").Dress} table
 */
export function usePhotos(table) {
  const [photos, setPhotos] = useState(/** @type {Photos} */ ({}));
  useEffect(() => {
    const hasAny = ownFaces(table).some((face) => face.photo);
    if (table.code && hasAny) photosOf(table.code).then(setPhotos);
  }, [table.code]);
  return photos;
}

/** @param {{face: Face, width: number, height: number}} props */
function Lettering({ face: { name, language }, width, height }) {
  const { lines, size } = useMemo(
    () => fit(name, width, height, LARGEST_TEXT_PX),
    [name, width, height],
  );
  return html`
    <span class="lettering" dir="auto" lang=${language || null}
      style=${{ fontSize: `${size}px` }}>
      ${lines.map((line) => html`<span>${line}</span>`)}
    </span>`;
}

/**
 * A photo that is missing shows as its description.
 * @param {{face: Face, photos: Photos, width: number, height: number}} props
 */
export function Look({ face, photos, width, height }) {
  const url = face.photo && photos[face.photo];
  if (url) return html`<img src=${url} alt="" draggable="false" />`;
  if (face.shapes) return html`<${Drawing} shapes=${face.shapes} />`;
  if (!face.isText && !face.photo) return html`<b>${face.name}</b>`;
  return html`<${Lettering} face=${face} width=${width} height=${height} />`;
}

/** The same, as large as its place. @param {{face: Face, photos: Photos}} _ */
export function LargeLook({ face, photos }) {
  const { ref, width, height } = useSize();
  return html`
    <span class="look" ref=${ref} aria-hidden="true">
      ${
        width > 0 &&
        html`
        <${Look} face=${face} photos=${photos} width=${width}
          height=${height} />`
      }
    </span>`;
}

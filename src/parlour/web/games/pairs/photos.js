// Fetching a table's photos. An exported review does without this.
import { get, retrying } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html } from "../../ui/html.js";
import { ownFaces } from "./faces.js";

/** Return a function that keeps the photos of the latest table. */
function makeFetcher() {
  let latest = { code: "", answer: Promise.resolve({ pictures: {} }) };
  return (/** @type {string} */ code) => {
    if (latest.code !== code) {
      const load = () => get("tables/{code}/pictures", { code });
      latest = { code, answer: retrying(load, () => latest.code === code) };
    }
    return latest.answer;
  };
}

const photosOf = makeFetcher();

/**
 * Return a table's photos. They all come at once, before any card is turned.
 * @param {Dress} table @returns {Photos}
 */
export function usePhotos(table) {
  const { code } = table;
  const hasAny = code !== "" && ownFaces(table).some((face) => face.photo);
  return useRead(hasAny && (() => photosOf(code)), [code]).data?.pictures ?? {};
}

/** Give a board its table's photos. @param {unknown} Board */
export const withPhotos = (Board) => (/** @type {{state: State}} */ props) =>
  html`<${Board} ...${props} photos=${usePhotos(props.state)} />`;

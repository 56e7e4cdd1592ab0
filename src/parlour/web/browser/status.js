// A line over every screen of the site: the first download, or a fault.
import { html } from "../ui/html.js";
import { t } from "../ui/words.js";
import { render } from "../vendor/preact.js";
import { effect, signal } from "../vendor/signals.js";
import {
  fault,
  HOME,
  isReady,
  isUnsaved,
  PACKS,
  progress,
} from "./connection.js";

const MEGABYTE = 1000000;
const OUTCOME_MS = 8000;
const KEPT = t("Parlour now works with no network.");
const NOT_KEPT = t("This browser will need a network to open Parlour again.");
const UNSAVED = t("Nothing new can be saved. This device may be full.");

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / MEGABYTE).toFixed(1);

/** @param {{progress: Progress}} props */
function Downloading({ progress: { done, size, isStalled } }) {
  let text = t("Downloading Parlour, once: {done} of {size} MB", {
    done: megabytes(done),
    size: megabytes(size),
  });
  if (done === size) text = t("Getting Parlour ready, once…");
  if (isStalled) text = t("The download goes on when the network is back.");
  return html`
    <label>${text}<progress value=${done} max=${size} /></label>`;
}

/** @param {{outcome: {value: string | null}}} props */
function Status({ outcome }) {
  const now = progress.value;
  if (fault.value) return html`<p role="alert">${fault.value.text}</p>`;
  if (isUnsaved.value) return html`<p role="status">${UNSAVED}</p>`;
  if (now && (now.done < now.size || outcome.value === null)) {
    return html`<${Downloading} progress=${now} />`;
  }
  return outcome.value && html`<p role="status">${outcome.value}</p>`;
}

/** From now on, show how the download stands, and any fault of the app's. */
export async function showStatus() {
  /** What came of the download; null until that is known. */
  const outcome = signal(/** @type {string | null} */ (null));
  const root = document.body.appendChild(document.createElement("aside"));
  root.className = "site-status";
  render(html`<${Status} outcome=${outcome} />`, root);
  // Whoever leaves before Python has first started must wait for that again.
  await new Promise((resume) =>
    effect(() => {
      const now = progress.value;
      if (now && now.done === now.size && isReady.value) resume(0);
    }),
  );
  outcome.value = (await isKept().catch(() => false)) ? KEPT : NOT_KEPT;
  await new Promise((resume) => setTimeout(resume, OUTCOME_MS));
  outcome.value = "";
}

/** Wait for the service worker, and say whether it could keep the page. */
async function isKept() {
  const registration = await navigator.serviceWorker.register("worker.js");
  const { installing } = registration;
  await new Promise((ended) => {
    if (!installing) ended(0);
    installing?.addEventListener("statechange", ended);
  });
  const packs = Object.values(PACKS).flat();
  const urls = [HOME, ...packs.map(({ path }) => HOME + path)];
  const kept = urls.map((url) => caches.match(url, { ignoreVary: true }));
  return (await Promise.all(kept)).every(Boolean);
}

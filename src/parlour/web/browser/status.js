// A line over every screen of the site: the first download, or a fault.
import { html } from "../ui/html.js";
import { loadStyles } from "../ui/styles.js";
import { t } from "../ui/words.js";
import { render } from "../vendor/preact.js";
import { signal } from "../vendor/signals.js";
import { fault, isUnsaved, progress } from "./connection.js";

const MEGABYTE = 1000000;
const KEPT_SHOWN_MS = 4000;

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / MEGABYTE).toFixed(1);

/** @param {{progress: Progress}} props */
function Downloading({ progress: { done, size, isStalled } }) {
  const text = isStalled
    ? t("The download goes on when the network is back.")
    : t("Downloading Parlour, once: {done} of {size} MB", {
        done: megabytes(done),
        size: megabytes(size),
      });
  return html`
    <label>${text}<progress value=${done} max=${size} /></label>`;
}

/** @param {{stage: {value: "keeping" | "kept" | "shown"}}} props */
function Status({ stage }) {
  const now = progress.value;
  if (fault.value) return html`<p role="alert">${fault.value.text}</p>`;
  if (isUnsaved.value) {
    const text = t("Nothing new can be saved. This device may be full.");
    return html`<p role="status">${text}</p>`;
  }
  if (!now || stage.value === "shown") return null;
  if (now.done < now.size || stage.value === "keeping") {
    return html`<${Downloading} progress=${now} />`;
  }
  return html`<p role="status">${t("Parlour now works with no network.")}</p>`;
}

/** From now on, show how the download stands, and any fault of the app's. */
export async function showStatus() {
  await loadStyles(["browser/site.css"]);
  const stage = signal(/** @type {"keeping" | "kept" | "shown"} */ ("keeping"));
  const root = document.body.appendChild(document.createElement("aside"));
  root.className = "site-status";
  render(html`<${Status} stage=${stage} />`, root);
  await new Promise((downloaded) =>
    progress.subscribe((now) => now && now.done === now.size && downloaded(0)),
  );
  if (await isKept()) {
    stage.value = "kept";
    await new Promise((resume) => setTimeout(resume, KEPT_SHOWN_MS));
  }
  stage.value = "shown";
}

/** Wait for the service worker, and say whether it could keep the page. */
async function isKept() {
  const registration = await navigator.serviceWorker
    ?.register("worker.js")
    .catch(() => null);
  if (!registration) return false;
  await navigator.serviceWorker.ready;
  return Boolean(await caches.match(registration.scope, { ignoreVary: true }));
}

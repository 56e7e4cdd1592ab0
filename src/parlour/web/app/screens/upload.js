// Opening a saved game, and the way back to those that were opened lately.
import { request } from "../../net/api.js";
import { fromHere } from "../../ui/address.js";
import { html, reason, useRef, useState } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { GAMES } from "../games.js";
import { prefer, preference } from "../memory.js";

const OPENED = `opened-files${location.pathname}`;
const MOST_LISTED = 3;
const START_BYTES = 200;

/** @returns {{id: string, name: string}[]} */
const opened = () => preference(OPENED, []);

/** Return the address that shows a file. @param {File} file */
async function addressOf(file) {
  const start = await file.slice(0, START_BYTES).text();
  for (const { companion } of Object.values(GAMES)) {
    if (companion?.ownFile.begins.test(start)) {
      return companion.ownFile.open(file);
    }
  }
  const { id } = await request("reviews", null, file);
  const others = opened().filter((each) => each.id !== id);
  prefer(OPENED, [{ id, name: file.name }, ...others].slice(0, MOST_LISTED));
  return `#review/${id}`;
}

export function Upload() {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  async function send() {
    const file = picker.current?.files?.[0];
    if (!picker.current || !file) return;
    // So that the same file, once mended, can be chosen again.
    picker.current.value = "";
    setBusy(true);
    try {
      await addressOf(file).then(fromHere().go);
    } catch (error) {
      setProblem(`${file.name}: ${reason(error)}`);
      setBusy(false);
    }
  }
  return html`
    <section class="card stack" aria-label="Review a saved game">
      <div class="spread">
        <p>
          <b>Review a saved game</b>
          <small>From a file that Parlour saved.</small>
        </p>
        <button disabled=${busy} onClick=${() => picker.current?.click()}>
          Open a file
        </button>
      </div>
      <input type="file" hidden ref=${picker} onChange=${send} />
      <${Problem} message=${problem} />
      ${opened().map(
        ({ id, name }) => html`
        <a class="button opened" href="#review/${id}"><span>${name}</span></a>`,
      )}
    </section>`;
}

// The box for a table's code, or for a link that was pasted.
import { getState, isSheet, NOT_FOUND, statusOf } from "../../net/api.js";
import { fromHere } from "../../ui/address.js";
import { html, useState } from "../../ui/html.js";
import { Problem, submitted, typed } from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";
import { CODE_LENGTH, readCode, showCode } from "../codes.js";

// What follows the # of a link, which may be in the middle of a message.
const FRAGMENT = /#([\w/-]+)/;
const ADDRESS = /:\/\/|^\s*www\./i;

/** Go where some text leads, or throw the reason why not. */
async function follow(/** @type {string} */ text) {
  const fragment = FRAGMENT.exec(text)?.[1];
  if (fragment?.includes("/")) {
    location.hash = fragment;
    return;
  }
  if (!fragment && ADDRESS.test(text)) {
    throw new Error("That link has no table's code. Ask for the whole link.");
  }
  const code = readCode(fragment ?? text);
  if (code.length !== CODE_LENGTH) {
    throw new Error(
      `A code has ${CODE_LENGTH} letters and digits, and that has ` +
        `${code.length}.`,
    );
  }
  const here = fromHere();
  try {
    await getState(code, null, true);
  } catch (error) {
    if (statusOf(error) !== NOT_FOUND) throw error;
    if (await isSheet(code)) {
      here.go(`#sheet/${code}`);
      return;
    }
    throw new Error(`No table has the code ${showCode(code)}. Is it mistyped?`);
  }
  if (location.hash === `#${code}`) location.reload();
  else here.go(`#${code}`);
}

/** @param {{initial?: string}} props */
export function JoinForm({ initial = "" }) {
  const [text, setText] = useState(initial);
  const { run, busy, problem } = useWrite();
  return html`
    <form class="card stack"
      onSubmit=${submitted(() => run(() => follow(text)))}>
      <div class="inline">
        <label class="field">
          Have a table code, or a link?
          <input class="code" value=${text} onInput=${typed(setText)} required
            placeholder="ABCD-1234" autocapitalize="characters"
            autocomplete="off" spellcheck=${false} />
        </label>
        <button disabled=${busy}>Join</button>
      </div>
      <${Problem} message=${problem} />
    </form>`;
}

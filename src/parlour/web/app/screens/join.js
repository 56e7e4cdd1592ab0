// The box for a table's code, or for a link that was pasted.

import {
  get,
  mayPass,
  NOT_FOUND,
  nullIf,
  post,
  statusOf,
} from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { html, useState } from "../../ui/html.js";
import { typed } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { Form } from "../../ui/write.js";
import { CODE_LENGTH, readCode, showCode } from "../codes.js";
import { ToGames } from "./frame.js";

// What follows the # of a link, which may be in the middle of a message.
const FRAGMENT = /#([\w/-]+)/;
const ADDRESS = /:\/\/|^\s*www\./i;
// The end of an invitation's link, by itself.
const INVITATION = /^[\da-f]{32}$/;

/** The address of the table or sheet with a code. @param {string} code */
export async function addressOfCode(code) {
  /** @param {"tables" | "sheets"} kind */
  const find = (kind) =>
    get(`${kind}/{code}/pulse`, { code }).catch(nullIf(NOT_FOUND));
  if (await find("tables")) return `#${code}`;
  return (await find("sheets")) ? `#sheet/${code}` : "";
}

/** Pupils will type their codes here too. @param {string} code */
const isPupilCode = async (code) =>
  code.length === CODE_LENGTH + 1 &&
  post("pupil/sign-in", { body: { code } }).catch((error) => {
    if (statusOf(error) === NOT_FOUND || mayPass(error)) throw error;
  });

/** Return where some text leads, or throw the reason why not. */
async function addressIn(/** @type {string} */ text) {
  const fragment = FRAGMENT.exec(text)?.[1];
  if (fragment?.includes("/")) return `#${fragment}`;
  const bare = text.trim().toLowerCase();
  if (INVITATION.test(bare)) return `#invitation/${bare}`;
  if (!fragment && ADDRESS.test(text)) {
    throw new Error(t("That link has no table's code. Ask for all of it."));
  }
  const code = readCode(fragment ?? text);
  if (await isPupilCode(code)) return `#class/${code}`;
  if (code.length !== CODE_LENGTH) {
    throw new Error(
      tn(
        "A code has {length} letters and digits, and that has only one.",
        "A code has {length} letters and digits, and that has {count}.",
        code.length,
        { length: CODE_LENGTH },
      ),
    );
  }
  const address = await addressOfCode(code);
  if (address) return address;
  throw new Error(
    t("No table has the code {code}. Is it mistyped?", {
      code: showCode(code),
    }),
  );
}

/** A site has nothing to join, so leads home. @param {{initial?: string}} _ */
export function JoinForm({ initial = "" }) {
  const [text, setText] = useState(initial);
  if (!HAS_SERVER) return html`<${ToGames} />`;
  /** @type {import("../../ui/write.js").Change} */
  const join = async (here) => here.go(await addressIn(text));
  return html`
    <${Form} class="inline" action=${t("Join")} onRun=${join}>
      <label class="field">
        ${t("Have a table code, or a link?")}
        <input class="code" value=${text} onInput=${typed(setText)} required
          placeholder=${t("ABCD-1234")} autocapitalize="characters"
          autocomplete="off" spellcheck=${false} />
      </label>
    <//>`;
}

// A link to pass on: as a QR code, as text and as a short code.
import { showCode } from "../codes.js";
import { get } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html, useRef, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";

const QUIET_ZONE = 3;
// This keeps a link's room, so that nothing moves under a finger when it comes.
const BLANK = { link: "", qr: [], shared: true };
export const UNSHARED = t(
  "Only this computer can open the link. For phones, start the server with " +
    "the command “parlour serve --lan”.",
);

/** A link to copy. @param {{link: string}} props */
export function LinkField({ link }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // Plain http has no clipboard. At worst the link is left selected.
      setCopied(document.execCommand("copy"));
    }
  }
  return html`
    <div class="inline">
      <input ref=${field} class="grow" aria-label=${t("Link")} value=${link}
        readonly />
      <button disabled=${!link} onClick=${copy}>
        ${copied ? t("Copied") : t("Copy")}
      </button>
    </div>`;
}

/** @param {{qr: string[]}} props */
export function QrCode({ qr }) {
  const side = qr.length + 2 * QUIET_ZONE;
  const dots = qr.flatMap((row, y) =>
    [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`
    <svg class="qr" role="img" aria-label=${t("QR code of the link")}
      viewBox="${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}">
      <path d=${dots.join("")} />
    </svg>`;
}

/** @param {{invite: Invite, code?: string}} props */
export function Link({ invite: { link, qr, shared }, code }) {
  return html`
    <${QrCode} qr=${qr} />
    ${code && html`<p class="big code">${showCode(code)}</p>`}
    <${LinkField} link=${link} />
    ${!shared && html`<p class="note">${UNSHARED}</p>`}`;
}

/** The link to a table. @param {{code: string, token?: string}} call */
export function TableLink(call) {
  const { code } = call;
  const { data } = useRead(() => get("tables/{code}/invite", call), [call]);
  return html`<${Link} invite=${data ?? BLANK} code=${code} />`;
}

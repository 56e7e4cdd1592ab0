// A link to pass on: as a QR code, as text and as a short code.
import { showCode } from "../codes.js";
import { call } from "../../net/api.js";
import { html, useEffect, useRef, useState } from "../../ui/html.js";

const QUIET_ZONE = 3;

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
      <input ref=${field} class="grow" aria-label="Link" value=${link}
        readonly />
      <button onClick=${copy}>${copied ? "Copied" : "Copy"}</button>
    </div>`;
}

/** @param {{invite: Invite, code?: string}} props */
export function Link({ invite: { link, qr, shared }, code }) {
  const side = qr.length + 2 * QUIET_ZONE;
  const dots = qr.flatMap((row, y) =>
    [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`
    <svg class="qr" role="img" aria-label="QR code of the link"
      viewBox="${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}">
      <path d=${dots.join("")} />
    </svg>
    ${code && html`
      <p class="big code">${showCode(code)}</p>`}
    <${LinkField} link=${link} />
    ${!shared && html`
      <p class="note">
        ${"Only this computer can open the link. For phones, start the server "}
        with <code>parlour serve --lan</code>.
      </p>`
    }`;
}

/** The link to a table. @param {{code: string, token: string | null}} props */
export function TableLink({ code, token }) {
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  useEffect(() => {
    call(code, "invite", token).then(setInvite, () => {});
  }, []);
  return invite
    ? html`<${Link} invite=${invite} code=${code} />`
    : html`<p class="big code">${code}</p>`;
}

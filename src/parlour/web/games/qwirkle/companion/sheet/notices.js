// What needs the reader's eye: changes that wait or were refused, and misfits.

import { HAS_SERVER } from "../../../../net/host.js";
import { discard, discardAt, resend } from "../../../../store/outbox.js";
import { fromHere } from "../../../../ui/address.js";
import { html, useState } from "../../../../ui/html.js";
import { IconButton } from "../../../../ui/icons.js";
import { ask } from "../../../../ui/question.js";
import { Dialog } from "../../../../ui/widgets.js";
import { t, tn } from "../../../../ui/words.js";
import { miniMove } from "../../tile.js";
import { inWords } from "../picker.js";
import { isAboutTheHand } from "./tile-tray.js";
import { misfitInWords, worthInWords } from "./turns.js";

/** @typedef {import("./writing.js").Change} Change */

/** @param {Change} change */
function entered({ path, call: { body }, note }) {
  const { move, names, index } = body;
  const number = index + 1;
  if (path.endsWith("undo")) return t("Undo");
  if (path.endsWith("redo")) return t("Redo");
  if (path.endsWith("first")) return t("Who goes first");
  if (names) return names.join(", ");
  if (!move) return t("Remove turn {number}", { number });
  if (move === "end") return t("End the game here");
  const points = note?.points ?? Number(move.split(" ")[1]);
  const worth = move.startsWith("place")
    ? miniMove(move)
    : worthInWords({ move, points });
  if (index === null) return worth;
  return html`${worth} <small>${t("Turn {number}", { number })}</small>`;
}

/**
 * Changes that the server does not have, each to be entered again or dropped.
 * @param {{changes: Change[], token: string, onRetake?(c: Change): void}} props
 */
export function Unsaved({ changes, token, onRetake }) {
  const rows = changes.map((change) => {
    const again = html`
      <button onClick=${() => onRetake?.(change)}>${t("Enter again")}</button>`;
    return html`
      <li key=${change.id}>
        <b class="grow">${entered(change)}</b>
        ${onRetake && again}
        <button onClick=${() => discard(token, change.id)}>
          ${t("Discard")}
        </button>
      </li>`;
  });
  return html`<ul class="list" aria-label=${t("Not saved")}>${rows}</ul>`;
}

/**
 * The ways on when the server refuses a sheet that was begun offline.
 * @param {{sheet: Sheet, opening: Change & {problem?: string}}} props
 */
function Unopened({ sheet: { state, token }, opening }) {
  const { id, address, path, call, problem = "" } = opening;
  function again() {
    // The names may have been the trouble, and been changed since.
    const body = { ...call.body, names: state.names };
    resend(token, { id, address, path, call: { body }, opens: true });
  }
  const drop = () =>
    ask({
      title: t("Discard this sheet?"),
      text: t("Its scores are on this device alone, and will be lost."),
      yes: t("Discard"),
      no: t("Keep"),
      onYes() {
        discardAt(token, address);
        fromHere().replace("#");
      },
    });
  return html`
    <div class="alerts row" role="alert">
      <p class="grow">
        ${t("This sheet is on this device alone. {reason}", { reason: problem })}
      </p>
      <button onClick=${again}>${t("Try again")}</button>
      <${IconButton} name="close" label=${t("Discard")} onClick=${drop} />
    </div>`;
}

/** Say how many changes wait. @param {number} count */
const waitsInWords = (count) =>
  HAS_SERVER
    ? tn(
        "{count} change will be sent when it is back.",
        "{count} changes will be sent when it is back.",
        count,
      )
    : tn(
        "{count} change waits to be saved.",
        "{count} changes wait to be saved.",
        count,
      );

/** @param {{sheet: Sheet, delay: string, onOpen(index: number): void}} _ */
export function Notices({ sheet, delay, onOpen }) {
  const { state, waiting, refused } = sheet;
  const [isListing, list] = useState(false);
  if (isListing && !refused.length) list(false);
  if (sheet.opening?.isRefused) {
    return html`<${Unopened} sheet=${sheet} opening=${sheet.opening} />`;
  }
  const misfits = state.turns.flatMap(({ problem }, n) => (problem ? [n] : []));
  const [first] = misfits;
  const why = inWords(refused[0]?.problem ?? "");

  let notice = "";
  let show = null;
  if (refused.length && !isAboutTheHand(sheet)) {
    const lost = tn(
      "{count} change was not saved.",
      "{count} changes were not saved.",
      refused.length,
    );
    notice = `${lost} ${why}`;
    show = () => list(true);
  } else if (delay) {
    const kept = waitsInWords(waiting.length);
    notice = waiting.length ? `${delay} ${kept}` : delay;
  } else if (misfits.length && sheet.draft.index === null) {
    const count = misfits.length - 1;
    const more = tn("{count} more after it.", "{count} more after it.", count);
    notice = `${misfitInWords(state, first)} ${count ? more : ""}`;
    show = () => onOpen(first);
  }
  const dialog = html`
    <${Dialog} title=${t("Not saved")} onClose=${() => list(false)}>
      <p>${why}</p>
      <${Unsaved} changes=${refused} token=${sheet.token}
        onRetake=${sheet.retake} />
    <//>`;
  return html`
    <div class="alerts row" role="alert">
      ${notice && html`<p class="grow">${notice}</p>`}
      ${show && html`<button onClick=${show}>${t("Show")}</button>`}
    </div>
    ${isListing && dialog}`;
}

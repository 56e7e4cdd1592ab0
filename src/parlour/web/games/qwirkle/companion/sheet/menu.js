// The sheet's menu: its seats, its link for watchers, and the rarer actions.
import { Link } from "../../../../app/screens/invite.js";
import { request } from "../../../../net/api.js";
import { html, useEffect, useState } from "../../../../ui/html.js";
import {
  Choice,
  Dialog,
  Problem,
  submitted,
  typed,
} from "../../../../ui/widgets.js";
import { useWrite } from "../../../../ui/write.js";
import { Claims } from "./claims.js";
import { FirstField } from "./setup.js";
import { analysisLink } from "./turns.js";

const TABS = ["Sheet", "Seats", "Invite"];
const KEEPER_TABS = [...TABS, "Names"];
const KEEP_FILE_MS = 60000;

/** @typedef {import("./following.js").Seen} Seen */

/** @param {Seen} seen */
async function saveFile({ state: { code }, token }) {
  const text = JSON.stringify(
    await request(`sheets/${code}/file`, token),
    null,
    1,
  );
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([text], { type: "application/json" }),
  );
  link.download = `qwirkle-sheet-${code}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

/** @param {Seen} props */
function Invitation({ state: { code }, token }) {
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  useEffect(() => {
    request(`sheets/${code}/invite`, token).then(setInvite, () => {});
  }, []);
  const plain = html`<p class="big code">${code}</p>`;
  return html`
    <p class="note">
      Anyone with this link or code can watch. They see no hand until the end.
    </p>
    ${invite ? html`<${Link} invite=${invite} code=${code} />` : plain}`;
}

/**
 * @param {{names: string[], disabled: boolean,
 *   onSave(names: string[]): void}} props
 */
function Names({ names: old, disabled, onSave }) {
  const [names, setNames] = useState(old);
  const fields = names.map(
    (name, seat) => html`
      <input value=${name} aria-label="Player ${seat + 1}" required
        maxlength="24" autocomplete="off"
        onInput=${typed((to) =>
          setNames(names.map((each, n) => (n === seat ? to : each))),
        )} />`,
  );
  return html`
    <form class="stack" onSubmit=${submitted(() => onSave(names))}>
      ${fields}
      <button class="primary" disabled=${disabled}>Save the names</button>
    </form>`;
}

/**
 * @param {Seen & {tab: string, take(seen: Seen): void, onClose(): void,
 *   writing: ReturnType<typeof import("./writing.js").useWriting>}} props
 */
export function Menu({ tab: firstTab, take, writing, onClose, ...seen }) {
  const { state } = seen;
  const [tab, setTab] = useState(firstTab);
  const { run, busy, problem } = useWrite();
  const tabs = state.keeper ? KEEPER_TABS : TABS;
  const isOver = state.status === "over";
  const canWrite = state.keeper && !writing.waiting;
  const isPlaying = canWrite && !isOver && writing.draft.index === null;
  const link = !isOver && analysisLink(state, null, writing.draft.hand);

  /** @param {boolean | string | null} shown @param {string} label */
  const action = (shown, label, /** @type {() => void} */ act) =>
    shown &&
    html`
      <button onClick=${() => {
        act();
        onClose();
      }}>${label}</button>`;
  /** @param {string[]} names */
  function rename(names) {
    writing.send("names", { names });
    onClose();
  }
  const first = html`
    <${FirstField} names=${state.names} first=${state.first}
      onChange=${(/** @type {number} */ to) =>
        writing.send("first", { first: to })} />
    ${
      state.turns.length > 0 &&
      html`
      <p class="note">Changing that gives every turn to another player.</p>`
    }`;
  const saving = html`
    <button disabled=${busy || writing.waiting > 0}
      onClick=${() => run(() => saveFile(seen))}>Save as a file</button>`;
  const inTiles = Boolean(state.counts) && !writing.draft.inPoints;
  const actions = html`
    ${state.keeper && first}
    ${action(isPlaying && inTiles, "Carry on in points", () =>
      writing.edit({ inPoints: true }),
    )}
    ${link && html`<a class="button" href=${link}>Analyse this position</a>`}
    ${(state.keeper || isOver) && saving}
    ${action(isPlaying && state.turns.length > 0, "End the game here", () =>
      writing.write("end"),
    )}
    <p class="note">${!state.keeper && "Only its keeper writes on it."}</p>
    <${Problem} message=${problem} />`;
  return html`
    <${Dialog} title="Score sheet" onClose=${onClose}>
      <div class="menu stack">
        <${Choice} legend="Show" value=${tab} onChange=${setTab}
          options=${tabs.map((value) => ({ value, label: value }))} />
        ${tab === "Sheet" && actions}
        ${tab === "Seats" && html`<${Claims} ...${seen} take=${take} />`}
        ${
          tab === "Names" &&
          html`
          <${Names} names=${state.names} disabled=${!canWrite}
            onSave=${rename} />`
        }
        ${tab === "Invite" && html`<${Invitation} ...${seen} />`}
      </div>
    <//>`;
}

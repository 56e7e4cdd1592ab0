// Starting a score sheet, or opening one that was saved.
import { prefer, preference } from "../../../../app/memory.js";
import { asPlayer, usualName } from "../../../../app/players.js";
import { Page } from "../../../../app/screens/frame.js";
import { request } from "../../../../net/api.js";
import { fromHere } from "../../../../ui/address.js";
import { html, reason, useRef, useState } from "../../../../ui/html.js";
import { Icon, IconButton } from "../../../../ui/icons.js";
import {
  Avatar,
  Choice,
  Problem,
  submitted,
  typed,
} from "../../../../ui/widgets.js";
import { useWrite } from "../../../../ui/write.js";
import { QWIRKLE } from "../../ui.js";

const LAST_SHEET = "last-sheet";
const MODES = [
  {
    value: "points",
    label: "Points",
    about: "Type each turn’s score. This is the quickest.",
  },
  {
    value: "tiles",
    label: "Tiles",
    about:
      "Tap in each tile. Parlour scores the turn, catches a wrong play, " +
      "counts the bag and can give advice.",
  },
];

/** @param {string[]} names @param {string} mode @param {number} first */
export function openSheet(names, mode, first) {
  return asPlayer(null, ({ token, name }) => {
    const own = names.findIndex((n) => n.toLowerCase() === name.toLowerCase());
    const seat = own < 0 ? null : own;
    return request("sheets", null, { names, mode, first, seat, player: token });
  });
}

/** @param {{names: string[], first: number, onChange(n: number): void}} _ */
export const FirstField = ({ names, first, onChange }) => html`
  <label class="field">
    Who goes first
    <select value=${first} onChange=${typed((to) => onChange(Number(to)))}>
      ${names.map((name, seat) => html`<option value=${seat}>${name}</option>`)}
    </select>
  </label>`;

export function NewSheet() {
  const last = preference(LAST_SHEET, {
    names: [usualName(), ""],
    mode: "points",
  });
  const [names, setNames] = useState(last.names);
  const [mode, setMode] = useState(last.mode);
  const [first, setFirst] = useState(0);
  const { run, busy, problem } = useWrite();
  const named = names.map((name, seat) => name.trim() || `Player ${seat + 1}`);

  async function start() {
    prefer(LAST_SHEET, { names, mode });
    const here = fromHere();
    here.replace(`#sheet/${(await openSheet(named, mode, first)).code}`);
  }

  /** @param {number} seat */
  function remove(seat) {
    setNames(names.filter((_, other) => other !== seat));
    setFirst(0);
  }

  const rows = names.map((name, seat) => {
    const rename = (/** @type {string} */ to) =>
      setNames(names.map((old, other) => (other === seat ? to : old)));
    const removal = html`
      <${IconButton} name="close" label="Remove player ${seat + 1}"
        onClick=${() => remove(seat)} />`;
    return html`
      <li>
        <${Avatar} player=${{ name: name.trim() || `${seat + 1}` }}
          seat=${seat} />
        <input class="grow" value=${name} onInput=${typed(rename)}
          aria-label="Player ${seat + 1}" placeholder="Player ${seat + 1}"
          maxlength="24" autocomplete="off" autocapitalize="words" />
        ${names.length > QWIRKLE.fewest && removal}
      </li>`;
  });
  const adding = html`
    <button type="button" onClick=${() => setNames([...names, ""])}>
      <${Icon} name="plus" />Add a player
    </button>`;
  return html`
    <${Page} title="Keep score">
      <form class="card stack" onSubmit=${submitted(() => run(start))}>
        <fieldset>
          <legend>The players, in turn order</legend>
          <ul class="list">${rows}</ul>
        </fieldset>
        ${names.length < QWIRKLE.most && adding}
        <${FirstField} names=${named} first=${first} onChange=${setFirst} />
        <${Choice} legend="What you enter" options=${MODES} value=${mode}
          onChange=${setMode} />
        <${Problem} message=${problem} />
        <button class="primary large" disabled=${busy}>Start the sheet</button>
      </form>
      <${SavedSheet} />
    <//>`;
}

/** Make a sheet of a saved one, and return its address. @param {File} file */
export const openSaved = (file) =>
  asPlayer(null, async ({ token }) => {
    return `#sheet/${(await request("sheets/file", token, file)).code}`;
  });

function SavedSheet() {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { run, busy, problem } = useWrite();
  async function send() {
    const file = picker.current?.files?.[0];
    if (!picker.current || !file) return;
    // So that the same file, once mended, can be chosen again.
    picker.current.value = "";
    const here = fromHere();
    const address = await openSaved(file).catch((error) => {
      throw new Error(`${file.name}: ${reason(error)}`);
    });
    here.replace(address);
  }
  return html`
    <button disabled=${busy} onClick=${() => picker.current?.click()}>
      Open a saved sheet
    </button>
    <input type="file" hidden ref=${picker} onChange=${() => run(send)} />
    <${Problem} message=${problem} />`;
}

// Starting a score sheet, or opening one that was saved.
import { activePlayer, asPlayer, usualName } from "../../../../app/players.js";
import { Offline, Page } from "../../../../app/screens/frame.js";
import { NOBODY } from "../../../../app/seats.js";
import {
  postOnce,
  statusOf,
  trouble,
  UNREACHABLE,
} from "../../../../net/client.js";
import { stored } from "../../../../store/stored.js";
import { FileButton } from "../../../../ui/file-button.js";
import { html, reason } from "../../../../ui/html.js";
import { Icon, IconButton } from "../../../../ui/icons.js";
import { Avatar, Choice, Problem, typed } from "../../../../ui/widgets.js";
import { listed, t } from "../../../../ui/words.js";
import { Form, useWrite } from "../../../../ui/write.js";
import { QWIRKLE } from "../../ui.js";
import { beginOffline, unfinishedSheets } from "./blank.js";

const MODES = [
  {
    value: "points",
    label: t("Points"),
    about: t("Type each turn’s score. This is the quickest."),
  },
  {
    value: "tiles",
    label: t("Tiles"),
    about: t(
      "Tap in each tile. Parlour scores the turn, catches a wrong play, " +
        "counts the bag and can give advice.",
    ),
  },
];

/** @param {number} seat */
const numbered = (seat) => t("Player {number}", { number: seat + 1 });

/**
 * @param {{names: string[], seat: number, required?: boolean,
 *   onChange(names: string[]): void}} props
 */
export function SeatName({ names, seat, required, onChange }) {
  const rename = typed((to) =>
    onChange(names.map((old, n) => (n === seat ? to : old))),
  );
  return html`
    <input class="grow" value=${names[seat]} required=${required} maxlength="24"
      aria-label=${numbered(seat)} placeholder=${numbered(seat)}
      autocomplete="off" autocapitalize="words" onInput=${rename} />`;
}

/** @param {{names: string[], first: number, onChange(n: number): void}} _ */
export const FirstField = ({ names, first, onChange }) => html`
  <label class="field">
    ${t("Who goes first")}
    <select value=${first} onChange=${typed((to) => onChange(Number(to)))}>
      ${names.map((name, seat) => html`<option value=${seat}>${name}</option>`)}
    </select>
  </label>`;

/** With no network the home screen lists no games, so the sheets are here. */
const Unfinished = () =>
  unfinishedSheets(activePlayer()?.token ?? NOBODY).map(
    ({ code, names }) => html`
      <div class="card row">
        <b class="grow">${listed(names)}</b>
        <a class="button primary" href="#sheet/${code}">${t("Carry on")}</a>
      </div>`,
  );

export function NewSheet() {
  const form = stored("last-sheet", {
    names: [usualName(), ""],
    mode: /** @type {SheetState["mode"]} */ ("points"),
    first: 0,
  });
  const { names, mode, first = 0 } = form.value;
  /** @param {Partial<typeof form.value>} changes */
  const change = (changes) => form.set({ ...form.value, ...changes });
  const named = names.map((name, seat) => name.trim() || numbered(seat));

  /** @param {{token: string, name: string}} [keeper] */
  function request(keeper) {
    const lower = named.map((name) => name.toLowerCase());
    const own = keeper ? lower.indexOf(keeper.name.toLowerCase()) : -1;
    const seat = own < 0 ? null : own;
    return { body: { names: named, mode, first, seat, player: keeper?.token } };
  }
  /** @param {import("../../../../ui/address.js").Here} here */
  async function start(here) {
    const offline = () => here.replace(beginOffline(request(activePlayer())));
    // Only the server can score tiles.
    if (mode === "points" && trouble.value) return offline();
    try {
      const { code } = await asPlayer(null, (keeper) =>
        postOnce("sheets", request(keeper)),
      );
      here.replace(`#sheet/${code}`);
    } catch (error) {
      if (mode !== "points" || statusOf(error) !== UNREACHABLE) throw error;
      offline();
    }
  }

  const opening = useWrite();
  /** @param {File[]} files */
  const open = ([file]) =>
    opening.run((here) =>
      openSaved(file).then(here.replace, (error) => {
        throw new Error(`${file.name}: ${reason(error)}`);
      }),
    );

  const rows = names.map((name, seat) => {
    const others = names.filter((_, other) => other !== seat);
    const removal = html`
      <${IconButton} name="close"
        label=${t("Remove player {number}", { number: seat + 1 })}
        onClick=${() => change({ names: others, first: 0 })} />`;
    // A row that moves up is a new one, which a double tap cannot remove.
    return html`
      <li key="${seat} ${names.length}">
        <${Avatar} player=${{ name: name.trim() || `${seat + 1}` }}
          seat=${seat} />
        <${SeatName} names=${names} seat=${seat}
          onChange=${(/** @type {string[]} */ names) => change({ names })} />
        ${names.length > QWIRKLE.fewest && removal}
      </li>`;
  });
  const adding = html`
    <button type="button" onClick=${() => change({ names: [...names, ""] })}>
      <${Icon} name="plus" />${t("Add a player")}
    </button>`;
  return html`
    <${Page} title=${t("Keep score")}>
      <${Offline} />
      ${trouble.value && html`<${Unfinished} />`}
      <${Form} class="card stack" onRun=${start} action=${t("Start the sheet")}>
        <fieldset>
          <legend>${t("The players, in turn order")}</legend>
          <ul class="list">${rows}</ul>
        </fieldset>
        ${names.length < QWIRKLE.most && adding}
        <${FirstField} names=${named} first=${first}
          onChange=${(/** @type {number} */ first) => change({ first })} />
        <${Choice} legend=${t("What you enter")} options=${MODES} value=${mode}
          onChange=${(/** @type {typeof mode} */ to) => change({ mode: to })} />
      <//>
      <${FileButton} disabled=${opening.busy} aria-busy=${opening.busy}
        onFiles=${open}>
        ${t("Open a saved sheet")}
      <//>
      <${Problem} message=${opening.problem} />
    <//>`;
}

/** Make a sheet of a saved one, and return its address. @param {File} body */
export const openSaved = (body) =>
  asPlayer(null, async ({ token }) => {
    return `#sheet/${(await postOnce("sheets/file", { token, body })).code}`;
  });

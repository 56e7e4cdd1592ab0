// The sheet's menu: its seats, its link for watchers, and the rarer actions.

import {
  asPlayer,
  mayMake,
  ownValue,
  usualName,
} from "../../../../app/players.js";
import { Link } from "../../../../app/screens/invite.js";
import { download, get, post } from "../../../../net/client.js";
import { HAS_SERVER } from "../../../../net/host.js";
import { useRead } from "../../../../net/read.js";
import { html } from "../../../../ui/html.js";
import { ask } from "../../../../ui/question.js";
import { Avatar, Choice, Dialog, Problem } from "../../../../ui/widgets.js";
import { t } from "../../../../ui/words.js";
import { Action, Form, useWrite } from "../../../../ui/write.js";
import { END_QUESTION } from "./ending.js";
import { FirstField, SeatName } from "./setup.js";
import { analysisLink } from "./turns.js";

const TABS = [
  { value: "sheet", label: t("Sheet"), Panel: Actions },
  { value: "seats", label: t("Seats"), Panel: Claims },
  ...(HAS_SERVER
    ? [{ value: "invite", label: t("Invite"), Panel: Invitation }]
    : []),
  { value: "names", label: t("Names"), Panel: Names },
];

/** @typedef {{sheet: Sheet, onTab(tab: string): void}} Props */

/** A claimed sheet joins one's own games. @param {Props} props */
function Claims({ sheet: { state, token } }) {
  const { run, busy, problem } = useWrite();
  const { code, seat, claimed } = state;

  const rows = state.names.map((name, number) => {
    const isOwn = number === seat;
    const call = { code, number, token };
    const free = () => post("sheets/{code}/seats/{number}/free", call);
    const claim = () =>
      asPlayer(usualName() ? null : name, ({ token }) =>
        post("sheets/{code}/seats/{number}/claim", { code, number, token }),
      );
    let control = null;
    if (isOwn || (claimed[number] && state.keeper)) {
      control = html`
        <button disabled=${busy} onClick=${() => run(free)}>
          ${isOwn ? t("Not me") : t("Free the seat")}
        </button>`;
    } else if (claimed[number]) control = html`<small>${t("Claimed")}</small>`;
    else if (seat === null && (token || mayMake())) {
      control = html`
        <button disabled=${busy} aria-label=${t("I am {name}", { name })}
          onClick=${() => run(claim)}>${t("That’s me")}</button>`;
    }
    return html`
      <li>
        <${Avatar} player=${{ name }} seat=${number} />
        <b class="grow">${isOwn ? t("{name} (you)", { name }) : name}</b>
        ${control}
      </li>`;
  });
  const note = t(
    "Say which player you are. The game is then listed with your own, and " +
      "on a sheet in tiles you can ask for advice on this phone.",
  );
  return html`
    <p class="note">${note}</p>
    <ul class="list">${rows}</ul>
    <${Problem} message=${problem} />`;
}

/** @param {Props} props */
function Invitation({ sheet: { state, token } }) {
  const { code } = state;
  const { data } = useRead(
    () => get("sheets/{code}/invite", { code, token }),
    [code],
  );
  const note = t(
    "Anyone with this link or code can watch. They see no hand until the end.",
  );
  const plain = html`<p class="big code">${code}</p>`;
  return html`
    <p class="note">${note}</p>
    ${data ? html`<${Link} invite=${data} code=${code} />` : plain}`;
}

/** @param {Props} props */
function Names({ sheet: { state, send }, onTab }) {
  const names = ownValue(`names.${state.code}`, state.names);
  function save() {
    send("sheets/{code}/names", { names: names.value });
    names.set(null);
    onTab("");
  }
  const fields = names.value.map(
    (_, seat) => html`
      <${SeatName} names=${names.value} seat=${seat} onChange=${names.set}
        required />`,
  );
  return html`
    <${Form} onRun=${save} action=${t("Save the names")}>${fields}<//>`;
}

/** @param {Props} props */
function Actions({ sheet: { state, token, draft, ...sheet }, onTab }) {
  const { code, keeper, turns } = state;
  const isOver = state.status === "over";
  const isPlaying = keeper && !isOver && draft.index === null;
  const link = !isOver && analysisLink(state, null, draft.hand);
  const name = `qwirkle-sheet-${code}.json`;
  const save = () => download(name, "sheets/{code}/file", { code, token });
  function toPoints() {
    sheet.edit({ inPoints: true });
    onTab("");
  }
  function end() {
    const body = { move: "end", index: null };
    const onYes = () => sheet.send("sheets/{code}/turns", body);
    onTab("");
    ask({ ...END_QUESTION, onYes });
  }

  const first = html`
    <${FirstField} names=${state.names} first=${state.first}
      onChange=${(/** @type {number} */ first) =>
        sheet.send("sheets/{code}/first", { first })} />
    <p class="note" hidden=${!turns.length}>
      ${t("Changing that gives every turn to another player.")}
    </p>`;
  const inPoints = html`
    <button onClick=${toPoints}>${t("Carry on in points")}</button>`;
  const analysing = html`
    <a class="button" href=${link}>${t("Analyse this position")}</a>`;
  const saving = html`
    <${Action} disabled=${sheet.isAhead} onRun=${save}>
      ${t("Save as a file")}
    <//>`;
  const ending = html`
    <button onClick=${end}>${t("End the game here")}</button>`;
  return html`
    ${keeper && first}
    ${isPlaying && state.counts && !draft.inPoints && inPoints}
    ${link && analysing}
    ${(keeper || isOver) && saving}
    ${isPlaying && turns.length > 0 && ending}
    <p class="note">${!keeper && t("Only its keeper writes on it.")}</p>`;
}

/** An empty tab closes the menu. @param {Props & {tab: string}} props */
export function Menu({ sheet, tab, onTab }) {
  // Until the server has the sheet, it has no link and no seats to claim.
  const tabs = TABS.filter(({ Panel }) =>
    Panel === Names ? sheet.state.keeper : Panel === Actions || !sheet.opening,
  );
  const { value, Panel } = tabs.find((each) => each.value === tab) ?? tabs[0];
  return html`
    <${Dialog} title=${t("Score sheet")} onClose=${() => onTab("")}>
      <div class="menu stack">
        <${Choice} legend=${t("Show")} options=${tabs} value=${value}
          onChange=${onTab} />
        <${Panel} sheet=${sheet} onTab=${onTab} />
      </div>
    <//>`;
}

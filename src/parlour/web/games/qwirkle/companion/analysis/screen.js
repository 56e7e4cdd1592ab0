// The analysis board: lay out a position, and see the expert's moves in it.

import { entryToken, ownValue } from "../../../../app/players.js";
import { post } from "../../../../net/client.js";
import { useRead } from "../../../../net/read.js";
import { html, useLayoutEffect, useState } from "../../../../ui/html.js";
import { IconButton } from "../../../../ui/icons.js";
import { Awaiting } from "../../../../ui/widgets.js";
import { t } from "../../../../ui/words.js";
import { Board } from "../../board.js";
import { boardSize } from "../../edge.js";
import { linkedPosition, positionLink, positionText } from "../../position.js";
import { readPlaced, TILES, tileName } from "../../tile.js";
import { HAND_SIZE } from "../../words.js";
import { TurnSoFar, useEntering } from "../entering.js";
import { Frame } from "../frame.js";
import { AnyTile, HandDialog, problemLine } from "../picker.js";
import { MoreDialog, ScoresDialog, TextDialog } from "./dialogs.js";
import { useEditing } from "./editing.js";
import { Verdict } from "./verdict.js";

// The expert is not asked while tiles are going down one after another.
const SETTLE_MS = 300;
const MOST_UNDOS = 50;
// The back arrow returns to these, whose positions have links to the board.
const REVIEW_OR_SHEET = /#(review|sheet)\/.+/;

/**
 * What has been entered at this address, which the browser keeps with it.
 * @typedef {object} Work
 * @property {Position[]} versions The last is the position on show.
 * @property {Placed[] | null} [staged] One's own move, while it is entered.
 * @property {string} [own] That move, once it is whole.
 */

/**
 * @param {{rest?: string, from: string}} props
 *   What follows "analyse/" in a link, and the address of the screen before.
 */
export function AnalysisBoard({ rest, from }) {
  // With no position in the address, the board opens as it was left.
  const left = ownValue("analysis", "");
  const pasted = ownValue("analysis-text", /** @type {string?} */ (null));
  const start = linkedPosition(rest ? location.hash : left.value);
  const [work, setWork] = useState(
    /** @type {Work} */ (history.state?.analysis ?? { versions: [start] }),
  );
  const { versions, staged = null, own = null } = work;
  const position = versions[versions.length - 1];
  const text = positionText(position);
  const [dialog, setDialog] = useState("");
  const [picked, pick] = useState(own ?? "");
  useLayoutEffect(
    () => history.replaceState({ analysis: work }, "", positionLink(position)),
    [work],
  );

  /** @param {Position[]} to */
  function goTo(to) {
    setWork({ versions: to.slice(-MOST_UNDOS) });
    left.set(positionLink(to[to.length - 1]));
    pasted.set(null);
    pick("");
  }
  const change = (/** @type {Position} */ to) => goTo([...versions, to]);
  /** @param {Placed[] | null} to */
  const setStaged = (to) => setWork({ ...work, staged: to });

  const token = entryToken();
  const read = useRead(
    () => post("positions/read", { token, body: { text } }),
    [text],
  );
  const found = read.data;
  const isSound = found !== null && !found.problem;
  const body = { text, move: own };
  const analysis = useRead(
    isSound &&
      dialog !== "hand" &&
      (() => post("positions/analyse", { token, body })),
    [body],
    { after: SETTLE_MS },
  );
  const choices = analysis.data?.choices;
  const shown = choices && (picked || choices[0].move);

  const tiles = position.board.filter(({ tile }) => TILES.includes(tile));
  const editing = useEditing(position, change, read);
  const entering = useEntering({
    path: "positions/preview",
    call: { token },
    body: staged && { text },
    lying: tiles,
    staged: staged ?? [],
    onChange: setStaged,
  });
  const ghosts = staged || editing.picker ? [] : readPlaced(shown ?? "");

  function compare() {
    setWork({ versions, own: entering.move });
    pick(entering.move);
  }
  const trying = html`
    <${TurnSoFar} entering=${entering}
      prompt=${t("Tap where your first tile goes.")} />
    <div class="buttons">
      <button onClick=${() => setStaged(null)}>${t("Cancel")}</button>
      <button class="primary" disabled=${!entering.preview?.points}
        onClick=${compare}>${t("Compare")}</button>
    </div>`;
  const verdict = html`
    <${Verdict} position=${position} choices=${choices} own=${own}
      trouble=${analysis.problem} shown=${shown} onShow=${pick}
      onTry=${() => setStaged([])} />`;
  const fault = html`
    <${Fault} found=${found} trouble=${read.problem} open=${setDialog} />`;

  const form = { position, onChange: change, onClose: () => setDialog("") };
  /** @type {Record<string, unknown>} */
  const dialogs = {
    hand: html`
      <${HandDialog} title=${t("The hand")} hand=${position.hand}
        size=${HAND_SIZE} fewest=${0} done=${t("Done")}
        onDone=${form.onClose} onClose=${form.onClose}
        copies=${(/** @type {string} */ kind) => read.latest?.left[kind] ?? 0}
        onChange=${(/** @type {string[]} */ hand) =>
          change({ ...position, hand })} />`,
    scores: html`
      <${ScoresDialog} ...${form}
        needsSizes=${found?.problem?.code === "no_hand_sizes"} />`,
    text: html`
      <${TextDialog} ...${form} text=${pasted.value} onText=${pasted.set} />`,
    more: html`<${MoreDialog} ...${form} onType=${() => setDialog("text")} />`,
  };
  const tools = html`
    <${IconButton} name="undo" label=${t("Undo")} disabled=${!versions[1]}
      onClick=${() => goTo(versions.slice(0, -1))} />
    <${IconButton} name="menu" label=${t("Link, paste or clear")}
      onClick=${() => setDialog("more")} />`;
  const bag = isSound ? found.bag_size : undefined;
  const hint = staged ? t("Your own move") : t("Tap to add or change a tile");
  return html`
    <${Frame} kind="analysing with-board" title=${t("Analysis")}
      back=${REVIEW_OR_SHEET.exec(from)?.[0]}
      tools=${tools}>
      <${Board} ...${entering.board ?? editing.board} tiles=${tiles} bag=${bag}
        ...${picked && ghosts.length > 0 && { closeUp: ghosts }}
        ghosts=${ghosts} size=${boardSize(position)}
        chips=${html`<p class="chip"><b>${hint}</b></p>`} />
      <div class="desk stack">
        <div class="panel-scroll stack">
          <${Given} position=${position} open=${setDialog} />
          ${!read.latest && !read.error && html`<${Awaiting} />`}
          ${found?.warnings.map((text) => html`<p class="note">${text}</p>`)}
          ${staged ? trying : isSound ? verdict : fault}
        </div>
        ${staged ? entering.picker : editing.picker}
      </div>
      ${dialogs[dialog]}
    <//>`;
}

/** @param {{position: Position, open(dialog: string): void}} props */
function Given({ position: { hand, scores }, open }) {
  const label = t("Hand: {tiles}", { tiles: hand.map(tileName).join(", ") });
  const tiles = hand.map(
    (tile) => html`<span class="mini"><${AnyTile} tile=${tile} /></span>`,
  );
  return html`
    <div class="given">
      <button class=${hand.length ? "" : "primary"}
        onClick=${() => open("hand")}
        aria-label=${hand.length ? label : undefined}>
        ${hand.length ? tiles : t("Enter the hand")}
      </button>
      <button class="tiered" onClick=${() => open("scores")}>
        <small>${t("Scores")}</small><span>${scores.join("–")}</span>
      </button>
    </div>`;
}

/**
 * Why there is no advice yet.
 * @param {{found: Schemas["PositionRead"] | null, trouble: string,
 *   open(dialog: string): void}} props
 */
function Fault({ found, trouble, open }) {
  const { code, error = trouble } = found?.problem ?? {};
  if (code === "no_hand") {
    const note = t(
      "Lay out the board and enter your hand, and the best moves appear here.",
    );
    return html`
      <p class="note">${note}</p>
      <button onClick=${() => open("text")}>
        ${t("Type or paste a position")}
      </button>`;
  }
  if (code === "no_hand_sizes") {
    return html`
      <p class="problem" role="alert">
        ${t("The bag is empty, so the sizes of the other hands are needed.")}
      </p>
      <button onClick=${() => open("scores")}>${t("Give them")}</button>`;
  }
  return error && problemLine(error);
}

// The analysis board: lay out a position, and see the expert's moves in it.
import { useAnswer } from "../../../../net/answer.js";
import { html, useLayoutEffect, useState } from "../../../../ui/html.js";
import { IconButton } from "../../../../ui/icons.js";
import { Board } from "../../board.js";
import { BagChip } from "../../chips.js";
import { boardSize } from "../../edge.js";
import { positionLink, positionText } from "../../position.js";
import { readPlaced, TILES, tileName } from "../../tile.js";
import { HAND_SIZE } from "../../words.js";
import { TurnSoFar, useEntering } from "../entering.js";
import { Frame } from "../frame.js";
import { AnyTile, HandDialog, inWords } from "../picker.js";
import { MoreDialog, ScoresDialog, TextDialog } from "./dialogs.js";
import { useEditing } from "./editing.js";
import { Verdict } from "./verdict.js";

// The expert is not asked while tiles are going down one after another.
const SETTLE_MS = 300;

/** @param {{linked: Position}} props */
export function AnalysisBoard({ linked }) {
  const [versions, setVersions] = useState([linked]);
  const position = versions[versions.length - 1];
  const text = positionText(position);
  const [dialog, setDialog] = useState("");
  const [pasted, setPasted] = useState(/** @type {string | null} */ (null));
  // The tiles of the user's own move while it is entered, and then the move.
  const [staged, setStaged] = useState(/** @type {Placed[] | null} */ (null));
  const [own, setOwn] = useState(/** @type {string | null} */ (null));
  const [picked, pick] = useState("");

  /** @param {Position[]} to */
  function goTo(to) {
    setVersions(to);
    setPasted(null);
    setStaged(null);
    setOwn(null);
    pick("");
  }
  const change = (/** @type {Position} */ to) => goTo([...versions, to]);
  useLayoutEffect(
    () => history.replaceState(null, "", positionLink(position)),
    [text],
  );

  const read = useAnswer("positions/read", { text });
  /** @type {Schemas["PositionRead"] | null} */
  const found = read.answer;
  const isSound = found !== null && !found.problem;
  const analysis = useAnswer(
    "positions/analyse",
    isSound && dialog !== "hand" ? { text, move: own } : null,
    { after: SETTLE_MS },
  );
  /** @type {AnalysedMove[] | undefined} */
  const choices = analysis.answer?.choices;
  const shown = choices && (picked || choices[0].move);

  const tiles = position.board.filter(({ tile }) => TILES.includes(tile));
  const editing = useEditing(position, change, read);
  const entering = useEntering({
    path: "positions/preview",
    body: staged && { text },
    lying: tiles,
    staged: staged ?? [],
    onChange: setStaged,
  });
  const ghosts = staged || editing.picker ? [] : readPlaced(shown ?? "");

  function compare() {
    setOwn(entering.move);
    pick(entering.move);
    setStaged(null);
  }
  const trying = html`
    <${TurnSoFar} entering=${entering}
      prompt="Tap where your first tile goes." />
    <div class="buttons">
      <button onClick=${() => setStaged(null)}>Cancel</button>
      <button class="primary" disabled=${!entering.preview?.points}
        onClick=${compare}>Compare</button>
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
      <${HandDialog} title="The hand" hand=${position.hand} size=${HAND_SIZE}
        fewest=${0} done="Done" onDone=${form.onClose} onClose=${form.onClose}
        copies=${(/** @type {string} */ kind) => read.latest?.left[kind] ?? 0}
        onChange=${(/** @type {string[]} */ hand) =>
          change({ ...position, hand })} />`,
    scores: html`
      <${ScoresDialog} ...${form}
        needsSizes=${found?.problem?.code === "no_hand_sizes"} />`,
    text: html`<${TextDialog} ...${form} text=${pasted} onText=${setPasted} />`,
    more: html`<${MoreDialog} ...${form} onType=${() => setDialog("text")} />`,
  };
  const tools = html`
    <${IconButton} name="undo" label="Undo" disabled=${versions.length === 1}
      onClick=${() => goTo(versions.slice(0, -1))} />
    <${IconButton} name="menu" label="Link, paste or clear"
      onClick=${() => setDialog("more")} />`;
  const bag = isSound && html`<${BagChip} view=${found} />`;
  const hint = staged ? "Your own move" : "Tap to add or change a tile";
  return html`
    <${Frame} kind="analysing with-board" title="Analysis" tools=${tools}>
      <${Board} ...${entering.board ?? editing.board} tiles=${tiles} bag=${bag}
        ...${picked && ghosts.length > 0 && { closeUp: ghosts }}
        ghosts=${ghosts} size=${boardSize(position)}
        chips=${html`<p class="chip"><b>${hint}</b></p>`} />
      <div class="desk">
        <div class="panel-scroll">
          <${Given} position=${position} open=${setDialog} />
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
  const names = hand.map((tile) =>
    TILES.includes(tile) ? tileName(tile) : tile,
  );
  const tiles = hand.map(
    (tile) => html`<span class="mini"><${AnyTile} tile=${tile} /></span>`,
  );
  return html`
    <div class="given">
      <button class=${hand.length ? "" : "primary"}
        onClick=${() => open("hand")}
        aria-label=${hand.length ? `Hand: ${names.join(", ")}` : undefined}>
        ${hand.length ? tiles : "Enter the hand"}
      </button>
      <button onClick=${() => open("scores")}>
        <small>Scores</small><span>${scores.join("–")}</span>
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
    return html`
      <p class="note">
        Lay out the board and enter your hand, and the best moves appear here.
      </p>
      <button onClick=${() => open("text")}>Type or paste a position</button>`;
  }
  if (code === "no_hand_sizes") {
    return html`
      <p class="problem" role="alert">
        The bag is empty, so the sizes of the other hands are needed.
      </p>
      <button onClick=${() => open("scores")}>Give them</button>`;
  }
  return error && html`<p class="problem" role="alert">${inWords(error)}</p>`;
}

// Entering the mover's hand, and seeing the expert's moves for it.
import { useAnswer } from "../../../../net/answer.js";
import { html, useEffect, useState } from "../../../../ui/html.js";
import { readPlaced } from "../../tile.js";
import { Advice, Thinking } from "../advice.js";
import { HandDialog, inWords } from "../picker.js";
import { before } from "./turns.js";

const SHOWN = 3;

/** The tiles that its player is known still to hold. @param {SheetTurn} _ */
function keptAfter({ hand, move }) {
  if (move.startsWith("replace")) return [];
  const kept = [...hand];
  for (const { tile } of readPlaced(move)) kept.splice(kept.indexOf(tile), 1);
  return kept;
}

/**
 * Return the parts of the screen that advice takes over, while it does.
 * @param {SheetState} state @param {string | null} token
 * @param {import("./writing.js").Draft} draft
 * @param {ReturnType<typeof import("./writing.js").useWriting>} writing
 */
export function useAdvising(state, token, { index, hand }, writing) {
  const onHand = (/** @type {string[]} */ hand) => writing.edit({ hand });
  const [stage, setStage] = useState(/** @type {"hand" | "moves" | ""} */ (""));
  const [picked, pick] = useState("");
  const { seat, counts, tiles, earlier } = before(state, index);
  const { answer, problem } = useAnswer(
    `sheets/${state.code}/advice`,
    stage === "moves" ? { hand, index } : null,
    { token, about: state.revision },
  );
  const close = () => setStage("");
  useEffect(close, [state.revision, index]);

  /** @type {AnalysedMove[]} */
  const choices = answer?.choices ?? [];
  const shown = (choices.find(({ move }) => move === picked) ?? choices[0])
    ?.move;
  const size = counts?.hand_sizes[seat] ?? 0;
  const down = (/** @type {string} */ kind) =>
    tiles.filter(({ tile }) => tile === kind).length;
  const keeping = html`
    <button disabled=${hand.length !== size} onClick=${close}>
      Keep it for the review, with no advice
    </button>`;
  const dialog = html`
    <${HandDialog} title="${state.names[seat]}’s hand" hand=${hand}
      size=${size} fewest=${size} done="Show the best moves" onChange=${onHand}
      copies=${(/** @type {string} */ kind) => state.copies - down(kind)}
      onDone=${() => setStage("moves")} onClose=${close}>
      ${state.keeper && keeping}
    <//>`;
  let list = html`<${Thinking} />`;
  if (problem)
    list = html`<p class="problem" role="alert">${inWords(problem)}</p>`;
  if (answer) {
    list = html`
      <${Advice} choices=${choices} most=${SHOWN} shown=${shown}
        onShow=${pick} />`;
  }
  const playing = html`
    <button class="primary" disabled=${!shown || writing.isBlocked}
      onClick=${() => writing.write(shown, hand)}>Played this</button>`;
  const tray = html`
    <div class="advising">
      ${list}
      <div class="buttons">
        <button onClick=${() => setStage("hand")}>The hand</button>
        <button aria-label="Hide the advice" onClick=${close}>Hide</button>
        ${state.keeper && playing}
      </div>
    </div>`;
  return {
    open() {
      const last = earlier.filter((turn) => turn.seat === seat).at(-1);
      if (!hand.length && last) onHand(keptAfter(last));
      setStage("hand");
    },
    /** The hand, if all of it was entered. */
    hand: hand.length === size ? hand : [],
    dialog: stage === "hand" && dialog,
    tray: stage === "moves" && tray,
    ghosts: readPlaced(shown ?? ""),
  };
}

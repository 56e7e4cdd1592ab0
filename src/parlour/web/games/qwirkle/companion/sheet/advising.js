// Entering the mover's hand, and seeing the expert's moves for it.
import { post } from "../../../../net/client.js";
import { useRead } from "../../../../net/read.js";
import { html, useEffect, useState } from "../../../../ui/html.js";
import { t } from "../../../../ui/words.js";
import { readPlaced } from "../../tile.js";
import { Advice } from "../advice.js";
import { HandDialog } from "../picker.js";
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
 * @param {Sheet} sheet
 */
export function useAdvising({ state, token, draft, isAhead, edit, write }) {
  const { code, revision } = state;
  const { index, hand } = draft;
  const onHand = (/** @type {string[]} */ hand) => edit({ hand });
  const [stage, setStage] = useState(/** @type {"hand" | "moves" | ""} */ (""));
  const [picked, pick] = useState("");
  const { seat, counts, tiles, earlier } = before(state, index);
  const body = { hand, index };
  const { data, problem } = useRead(
    stage === "moves" &&
      !isAhead &&
      (() => post("sheets/{code}/advice", { code, token, body })),
    [body, revision],
  );
  const close = () => setStage("");
  useEffect(close, [revision]);

  const choices = data?.choices ?? [];
  const shown = choices.find(({ move }) => move === picked) ?? choices[0];
  const size = counts?.hand_sizes[seat] ?? 0;
  const down = (/** @type {string} */ kind) =>
    tiles.filter(({ tile }) => tile === kind).length;
  const keeping = html`
    <button disabled=${hand.length !== size} onClick=${close}>
      ${t("Keep it for the review, with no advice")}
    </button>`;
  const dialog = html`
    <${HandDialog} title=${t("{name}’s hand", { name: state.names[seat] })}
      hand=${hand} size=${size} fewest=${size} onChange=${onHand}
      done=${t("Show the best moves")}
      copies=${(/** @type {string} */ kind) => state.copies - down(kind)}
      onDone=${() => setStage("moves")} onClose=${close}>
      ${state.keeper && keeping}
    <//>`;
  const playing = html`
    <button class="primary" disabled=${!shown}
      onClick=${() => write(shown.move, shown.points, hand)}>
      ${t("Played this")}
    </button>`;
  const tray = html`
    <div class="advising stack">
      <${Advice} choices=${data?.choices} trouble=${problem} most=${SHOWN}
        shown=${shown?.move} onShow=${pick} />
      <div class="buttons">
        <button onClick=${() => setStage("hand")}>${t("The hand")}</button>
        <button aria-label=${t("Hide the advice")} onClick=${close}>
          ${t("Hide")}
        </button>
        ${state.keeper && playing}
      </div>
    </div>`;
  return {
    open() {
      const last = earlier.filter((turn) => turn.seat === seat).at(-1);
      if (!hand.length && last) onHand(keptAfter(last));
      setStage("hand");
    },
    edit: () => setStage("hand"),
    /** The hand, if all of it was entered. */
    hand: hand.length === size ? hand : [],
    dialog: stage === "hand" && dialog,
    tray: stage === "moves" && tray,
    ghosts: readPlaced(shown?.move ?? ""),
  };
}

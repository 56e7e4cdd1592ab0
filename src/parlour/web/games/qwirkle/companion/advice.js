// The expert's moves, as a list to pick from; the picked one is on the board.

import { prospects } from "../../../app/review/figures.js";
import { PREPARING } from "../../../net/preparing.js";
import { html, useEffect, useState } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";
import { miniMove } from "../tile.js";
import { pointsInWords } from "./entering.js";
import { problemLine } from "./picker.js";

// Only compiling the engine takes longer than this.
const LONG_WAIT_MS = 4000;

function Thinking() {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), LONG_WAIT_MS);
    return () => clearTimeout(timer);
  }, []);
  const words = isLong ? PREPARING : t("The expert is thinking…");
  return html`<p class="note" role="status">${words}</p>`;
}

/**
 * @param {{choices?: AnalysedMove[], trouble: string, most: number,
 *   own?: string | null, shown?: string, onShow(move: string): void}} props
 */
export function Advice({ choices, trouble, most, own, shown, onShow }) {
  if (!choices) return trouble ? problemLine(trouble) : html`<${Thinking} />`;
  // The same tiles for the same points, turned round, are no real alternative.
  const kinds = choices.map(
    ({ move, points }) => `${points} ${move.match(/\b[A-Z]\d\b/g)?.sort()}`,
  );
  const distinct = choices.filter(
    ({ move }, n) => kinds.indexOf(kinds[n]) === n || move === own,
  );
  const rows = distinct.map(({ move, points, lead, chance }, rank) => {
    if (rank >= most && move !== own) return null;
    const place = rank ? `${rank + 1}.` : t("Best");
    return html`
      <li key=${move}>
        <button aria-pressed=${move === shown} data-move=${move}
          onClick=${() => onShow(move)}>
          <small>${move === own ? t("Yours") : place}</small>
          <span class="grow">${miniMove(move)}</span>
          <span class="worth">
            <b>${pointsInWords(points)}</b>
            <small>${prospects(choices[0].lead - lead, chance)}</small>
          </span>
        </button>
      </li>`;
  });
  return html`
    <ul class="moves" aria-label=${t("The expert’s moves")}>${rows}</ul>`;
}

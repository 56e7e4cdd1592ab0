// Entering a turn: tap where a tile went, and then which it was.
import { post } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html, useLayoutEffect, useState } from "../../../ui/html.js";
import { t, tn } from "../../../ui/words.js";
import { byPlace, cellKey, placedText, placeMove, readCell } from "../tile.js";
import { Picker, problemLine } from "./picker.js";

// As many cells as a turn that is begun can go on to.
const LINE_ENDS = 4;

/** @param {Schemas["CountedLine"][]} lines @returns {Outline[]} */
export const lineOutlines = (lines) =>
  lines.map(({ cells, points }) => ({
    cells: cells.map(readCell),
    kind: "line",
    label: `${points}`,
  }));

/** @param {Cell[]} cells @param {string} [label] @returns {Outline} */
export const fault = (cells, label) => ({ cells, kind: "fault", label });

/** @param {number} count */
export const pointsInWords = (count) =>
  tn("{count} point", "{count} points", count);

/**
 * "12 for a Qwirkle + line of 4 = 16 points".
 * @param {Schemas["CountedLine"][]} lines @param {number} total
 */
export function sumInWords(lines, total) {
  const parts = lines.map(({ cells, points }) =>
    points > cells.length
      ? t("{points} for a Qwirkle", { points })
      : t("Line of {points}", { points }),
  );
  const bonus = lines.reduce((rest, { points }) => rest - points, total);
  if (bonus > 0) parts.push(t("{bonus} for going out", { bonus }));
  if (parts.length === 1 && total > lines[0].cells.length) {
    return tn("A Qwirkle: {count} point", "A Qwirkle: {count} points", total);
  }
  return `${parts.join(" + ")} = ${pointsInWords(total)}`;
}

/**
 * Return what the board and the controls need while tiles are being entered.
 * @param {{path: "positions/preview" | "sheets/{code}/preview", call?: object,
 *   body: object | null, about?: unknown, waits?: boolean, lying: Placed[],
 *   staged: Placed[], onChange(staged: Placed[]): void}} turn
 *   The server is asked at `path`, unless the turn `waits` for an earlier one.
 *   With a null `body`, nothing is entered.
 */
export function useEntering(turn) {
  const { path, call, body, about, waits, lying, staged, onChange } = turn;
  const [chosen, choose] = useState(/** @type {Cell | null} */ (null));
  const question = { ...body, tiles: staged.map(placedText) };
  const ask = () => post(path, { ...call, body: question });
  const found = useRead(body && !waits && ask, [question, about]);
  const preview = found.data;
  useLayoutEffect(() => choose(null), [JSON.stringify([body, about])]);

  const taken = new Set([...lying, ...staged].map(cellKey));
  // The last answer's spots stay until the next, so that they do not flicker.
  const spots = Object.keys((body && found.latest?.spots) ?? {});
  const targets = spots.filter((key) => !taken.has(key)).map(readCell);

  /** @param {Cell} cell */
  function onCell(cell) {
    const rest = staged.filter((other) => cellKey(other) !== cellKey(cell));
    if (rest.length < staged.length) {
      onChange(rest);
      choose(null);
    } else if (taken.size === 0) choose(targets[0] ?? { row: 0, column: 0 });
    else if (!taken.has(cellKey(cell))) choose(cell);
  }

  /** @param {string} tile */
  function onPick(tile) {
    if (chosen) onChange([...staged, { ...chosen, tile }]);
    choose(null);
  }

  const picked = chosen ? [chosen] : [];
  const blamed = preview?.problem?.cell;
  const isLineBegun = staged.length > 0 && targets.length <= LINE_ENDS;
  const key = chosen ? cellKey(chosen) : "";
  const picker = html`
    <${Picker} key=${key} fitting=${preview && (preview.spots[key] ?? [])}
      all=${preview?.left ?? []} waiting=${found.problem} onPick=${onPick}
      onClose=${() => choose(null)} />`;
  return {
    preview,
    trouble: found.problem,
    move: placeMove([...staged].sort(byPlace)),
    board: body && {
      staged,
      targets,
      onCell,
      tapsAtOnce: true,
      closeUp: picked,
      frame: [...picked, ...(isLineBegun ? targets : [])],
      outlines: [
        ...lineOutlines(preview?.lines ?? []),
        ...(blamed ? [fault([readCell(blamed)], "!")] : []),
        ...picked.map((cell) => ({ cells: [cell], kind: "chosen" })),
      ],
    },
    picker: body && chosen && picker,
  };
}

/**
 * How the turn stands, in a line or two.
 * @param {{entering: ReturnType<typeof useEntering>, prompt: string}} props
 */
export function TurnSoFar({ entering: { preview, trouble }, prompt }) {
  const problem = trouble || preview?.problem?.error;
  if (problem) return problemLine(problem);
  const sum = preview?.points && sumInWords(preview.lines, preview.points);
  return html`<p class="so-far" role="status">${sum || prompt}</p>`;
}

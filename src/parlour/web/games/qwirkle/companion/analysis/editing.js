// Laying out a position by tapping: put a tile down, change it or remove it.

import { html, useState } from "../../../../ui/html.js";
import { cellKey, readCell, TILES } from "../../tile.js";
import { fault } from "../entering.js";
import { Picker } from "../picker.js";

/**
 * Return what the board and the picker need.
 * @param {Position} position @param {(position: Position) => void} onChange
 * @param {{data: Schemas["PositionRead"]?, latest: Schemas["PositionRead"]?,
 *   problem: string}} read
 */
export function useEditing(position, onChange, read) {
  const [chosen, choose] = useState(/** @type {Cell | null} */ (null));
  const taken = new Set(position.board.map(cellKey));
  const spots = Object.keys(read.latest?.spots ?? {});
  const targets = spots.filter((key) => !taken.has(key)).map(readCell);
  const key = chosen ? cellKey(chosen) : "";

  /** @param {string | null} tile */
  function put(tile) {
    const others = position.board.filter((placed) => cellKey(placed) !== key);
    const board = tile && chosen ? [...others, { ...chosen, tile }] : others;
    // The tiles in the other hands are no longer as many.
    const isSame = board.length === position.board.length;
    onChange({ ...position, board, others: isSame ? position.others : [] });
    choose(null);
  }

  const picked = chosen ? [chosen] : [];
  const unread = position.board.filter(({ tile }) => !TILES.includes(tile));
  const blamed = read.data?.problem?.cell;
  const faults = [
    ...unread.map((placed) => fault([placed], placed.tile)),
    ...(read.data?.marked ?? []).map((run) => fault(run.map(readCell))),
  ];
  if (blamed && !unread.map(cellKey).includes(blamed)) {
    faults.push(fault([readCell(blamed)], "!"));
  }
  const fitting = read.data && (read.data.spots[key] ?? []);
  return {
    board: {
      targets,
      tapsAtOnce: true,
      tilesTappable: true,
      closeUp: picked,
      frame: [...picked, ...unread],
      onCell: (/** @type {Cell} */ cell) =>
        choose(taken.size ? cell : (targets[0] ?? cell)),
      outlines: [
        ...faults,
        ...picked.map((cell) => ({ cells: [cell], kind: "chosen" })),
      ],
    },
    picker:
      chosen &&
      html`
        <${Picker} key=${key} all=${TILES} waiting=${read.problem}
          fitting=${taken.has(key) ? [] : fitting} onPick=${put}
          onRemove=${taken.has(key) ? () => put(null) : undefined}
          onClose=${() => choose(null)} />`,
  };
}

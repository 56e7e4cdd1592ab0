// What the active player has entered on a sheet: drafts, and unsent changes.
import { NOBODY } from "../../../../app/seats.js";
import { newId } from "../../../../net/client.js";
import {
  allChanges,
  discard,
  lastAnswer,
  openingAt,
  queue,
  unsentChanges,
} from "../../../../store/outbox.js";
import { storedFor } from "../../../../store/stored.js";
import { readPlaced } from "../../tile.js";
import { foreseen, isInPoints } from "./foresight.js";

/**
 * A turn that is being entered. With an `index` it corrects an earlier one,
 * or goes before it if `insert` is set.
 * @typedef {{index: number | null, staged: Placed[], digits: string,
 *   hand: string[], inPoints?: boolean, insert?: boolean, out?: boolean}} Draft
 * @typedef {import("../../../../store/outbox.js").Change} Change
 * @typedef {ReturnType<typeof openSheet>} Sheet
 */

/** @type {Draft} */
const EMPTY = { index: null, staged: [], digits: "", hand: [] };

/** A player's unsent changes. @param {string} code @param {string} token */
export const unsentTo = (code, token) =>
  unsentChanges(token).filter(({ address }) => address === `#sheet/${code}`);

/** The last sheet that a player had open as its keeper. @param {string} token */
export const keptSheet = (token) =>
  storedFor(token, "kept-sheet", /** @type {SheetState | null} */ (null));

/**
 * Return the sheets that a keeper can go on with when there is no network.
 * @param {string} token @returns {SheetState[]}
 */
export function sheetsAtHand(token) {
  // The outbox also gets answers while the sheet's screen is closed.
  const [kept, answer] = [keptSheet(token).value, lastAnswer(token).value];
  const sheets = [kept, answer].filter((sheet) => sheet?.keeper);
  if (kept?.code !== answer?.code) return sheets;
  return sheets.sort((a, b) => b.version - a.version).slice(0, 1);
}

/**
 * A new turn's draft is kept under the number of turns before it, so it
 * outlasts a correction, and after an undo it is no other player's.
 * @param {string} code @param {string} token
 */
export const draftsOn = (code, token) =>
  storedFor(
    token,
    `drafts.${code}`,
    /** @type {Record<string, Draft | undefined>} */ ({}),
  );

/**
 * Return a sheet as its reader has left it, and the ways to write on it.
 * @param {SheetState} known @param {string} token
 */
export function openSheet(known, token) {
  const { code } = known;
  const unsent = unsentTo(code, token);
  const waiting = unsent.filter(({ isRefused }) => !isRefused);
  const address = `#sheet/${code}`;
  const opening = openingAt(token, address);
  // A sheet that was begun offline is known only as a blank one.
  const ahead = opening
    ? allChanges(token).filter((c) => c.address === address && !c.isRefused)
    : waiting;
  const state = foreseen(known, ahead);
  const count = state.turns.length;

  // Such a sheet may gain its player while a score is being typed.
  const drafts = draftsOn(code, opening ? NOBODY : token);
  /** @param {number | null} index @param {Draft} [to] */
  const keep = (index, to) =>
    drafts.update((all) => ({
      ...all,
      [index === null ? count : "earlier"]: to,
    }));
  // Another screen may have undone the turn that was being corrected.
  const { earlier, [count]: present = EMPTY } = drafts.value;
  const draft = earlier && Number(earlier.index) < count ? earlier : present;

  /**
   * @param {Change["path"]} path @param {Record<string, unknown>} fields
   * @param {object} [note] What the page expects a turn to come to.
   */
  function send(path, fields = {}, note) {
    const call = { code, body: { ...fields, revision: state.revision } };
    const change = { id: newId(), address, path, call, note };
    queue(token, change);
    // The new turn's draft moves along when an earlier turn comes or goes.
    const after = foreseen(known, [...ahead, change]).turns;
    const isEarlier =
      typeof fields.index === "number" ||
      after.some(({ move }, n) => n < count && move !== state.turns[n].move);
    if (!isEarlier) return;
    drafts.update(({ [count]: own, ...all }) => ({
      ...all,
      [after.length]: own,
    }));
  }

  /** @param {Partial<Draft> & {move: string}} turn */
  function begin({ move, index = null, hand = [], insert, out }) {
    const [staged, inPoints] = [readPlaced(move), isInPoints({ move })];
    keep(index, { ...EMPTY, index, staged, hand, inPoints, insert, out });
  }

  return {
    state,
    token,
    draft,
    waiting,
    /** For a sheet that was begun offline, the change that opens it. */
    opening,
    refused: unsent.filter(({ isRefused, opens }) => isRefused && !opens),
    /** Whether the server has yet to judge what is shown. */
    isAhead: state !== known || Boolean(opening),
    send,
    /** @param {Partial<Draft>} changes */
    edit: (changes) => keep(draft.index, { ...draft, ...changes }),
    cancel: () => keep(draft.index),

    /** Write the draft's turn. @param {string} move @param {string[]} hand */
    write(move, points = 0, hand = []) {
      const { index, insert } = draft;
      const { counts, turn } = state;
      const isOut =
        index === null &&
        counts?.bag_size === 0 &&
        counts.hand_sizes[turn] === readPlaced(move).length;
      const note = isOut ? { points, isOut } : { points };
      send("sheets/{code}/turns", { move, hand, index, insert }, note);
      keep(index);
    },

    /** @param {number} index @param {"correct" | "insert" | "remove"} how */
    mend(index, how) {
      const turn = state.turns[index];
      const out = state.ending === "went_out" && index === count - 1;
      const [verb] = turn.move.split(" ");
      keep(index);
      if (how === "remove") send("sheets/{code}/remove", { index });
      else if (how === "insert") begin({ move: verb, index, insert: true });
      else begin({ ...turn, index, out });
    },

    /**
     * Send a refused change again, or if it is in tiles make it the draft.
     * @param {Change} change @param {Partial<Draft>} [mended]
     */
    retake({ id, path, call: { body }, note }, mended) {
      const isInTiles = body.move?.startsWith("place") || body.hand?.length;
      const index = body.index < count ? body.index : null;
      if (isInTiles) begin({ ...body, index, ...mended });
      else send(path, body, note);
      discard(token, id);
    },
  };
}

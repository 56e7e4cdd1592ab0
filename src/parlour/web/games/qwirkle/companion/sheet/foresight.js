// A sheet with the changes that are still on their way, added up as on paper
// until the server's answer replaces it.

const UNJUDGED = { lines: [], hand: [], problem: null, before: null };

/** @param {{move: string}} turn */
export const isInPoints = ({ move }) => move.startsWith("score");

/**
 * @param {SheetState} state
 * @param {import("../../../../store/outbox.js").Change[]} unsent
 * @returns {SheetState}
 */
export function foreseen(state, unsent) {
  // The socket can bring a change before its answer does.
  const waiting = unsent.filter((c) => c.call.body.revision >= state.revision);
  if (!waiting.length) return state;
  /** @param {Schemas["SheetStep"]} step */
  const paper = ({ names, first, kept, added }) => ({
    names,
    first,
    lines: [...state.turns.slice(0, kept), ...added],
  });
  const [undos, redos] = [state.undos.map(paper), state.redos.map(paper)];
  let now = paper({ ...state, kept: state.turns.length, added: [] });
  for (const { path, call, note } of waiting) {
    if (/(un|re)do$/.test(path)) {
      const isUndo = path.endsWith("undo");
      const [from, to] = isUndo ? [undos, redos] : [redos, undos];
      to.unshift(now);
      now = from.shift() ?? now;
      continue;
    }
    const { names = now.names, first = now.first, move, insert } = call.body;
    const lines = [...now.lines];
    const added = move ? [{ move, points: 0, ...note }] : [];
    lines.splice(call.body.index ?? lines.length, insert ? 0 : 1, ...added);
    undos.unshift(now);
    redos.length = 0;
    now = { names, first, lines };
  }

  const { names, first, lines } = now;
  const scores = names.map(() => 0);
  const turns = lines.map((line, index) => {
    const seat = (first + index) % names.length;
    scores[seat] += line.points;
    return { ...UNJUDGED, ...line, seat };
  });
  let ending = lines.at(-1) === state.turns.at(-1) ? state.ending : null;
  if (lines.at(-1)?.move === "end") ending = "stopped";
  if (lines.some((line) => "isOut" in line || / out$/.test(line.move))) {
    ending = "went_out";
  }
  const top = ending && Math.max(...scores);
  const counts = state.turns[turns.length]?.before ?? state.counts;
  return {
    ...state,
    names,
    first,
    turns,
    scores,
    ending,
    revision: waiting[waiting.length - 1].call.body.revision + 1,
    status: ending ? "over" : "playing",
    winners: scores.flatMap((score, seat) => (score === top ? [seat] : [])),
    turn: (first + turns.length) % names.length,
    counts: turns.some(isInPoints) ? null : counts,
    can_undo: undos.length > 0,
    can_redo: redos.length > 0,
  };
}
